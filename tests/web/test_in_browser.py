"""The page in Chromium, with Pyodide on loopback."""

import os
import re

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from sklearn.metrics import classification_report, precision_recall_fscore_support

from tests.browser.lab import CHROMIUM, chromium
from tests.web.hosting import NO_NPM, has_pyodide, hosted, new_tab, wait_until_live

pytestmark = pytest.mark.slow
PHONE = {"width": 360, "height": 640}
SCORES = ("Precision", "Recall", "F1")
PLACES = """() => [...document.querySelectorAll('h2, form, input, button, svg, summary')]
  .map(part => part.getBoundingClientRect()).map(box => [box.x, box.y, box.width, box.height])"""


@pytest.fixture(scope="module")
def site():
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    if not CHROMIUM:
        give_up("no Chromium on PATH or in $CHROMIUM")
    if not has_pyodide():
        give_up(NO_NPM)
    expect.set_options(timeout=20_000)
    with chromium() as browser, hosted() as url:
        yield browser, url


@pytest.fixture(scope="module")
def live(site):
    with new_tab(*site, has_touch=True) as page:
        page.goto(site[1])
        wait_until_live(page)
        yield page


@pytest.fixture
def page(live):
    """Python starts once, and each test finds the first examples."""
    live.set_viewport_size(PHONE)
    for reset in live.get_by_role("button", name="Reset").all():
        reset.click()
    expect(live).to_have_url(re.compile("#$"))
    return live


def go_to(page, address):
    page.evaluate(
        """address => new Promise(done => {
          addEventListener('hashchange', () => done(), {once: true})
          location.hash = address
        })""",
        address,
    )


def type_in(form, rows):
    for box, count in zip(form.get_by_role("spinbutton").all(), np.ravel(rows), strict=True):
        box.fill(str(count))


def pivots(form, score):
    form.get_by_role("radio", name=score).check()
    description = form.get_by_role("img").get_attribute("aria-label")
    return [float(figure) / 100 for figure in re.findall(r"([\d.]+)%", description)]


def by_scikit_learn(true, predicted, averages, labels=None):
    """Precision, recall and F1, each for all the averages."""
    options = {"labels": labels, "zero_division": 0}
    rows = [
        precision_recall_fscore_support(true, predicted, average=a, **options) for a in averages
    ]
    return np.array([row[:3] for row in rows]).T


def rounded(values):
    return pytest.approx(values, abs=0.0000501)


def findings(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    run = "async () => (await axe.run({rules: {'target-size': {enabled: true}}})).violations"
    return [(v["id"], node["html"][:200]) for v in page.evaluate(run) for node in v["nodes"]]


@pytest.mark.parametrize(
    "sets", [[(12, 9, 3), (50, 23, 9)], [(1, 0, 7), (300, 411, 2)], [(0, 0, 4), (5, 1, 0)]]
)
def test_the_two_sets_agree_with_scikit_learn(page, sets):
    # Each set is one label of a multi-label task, on items of its own.
    true, predicted = [], []
    for label, (tp, fp, fn) in zip(np.eye(2, dtype=int), sets, strict=True):
        true += [label] * tp + [0 * label] * fp + [label] * fn
        predicted += [label] * tp + [label] * fp + [0 * label] * fn
    expected = by_scikit_learn(np.array(true), np.array(predicted), ("micro", "macro"))
    form = page.locator("#sets")
    type_in(form, sets)
    for score, values in zip(SCORES, expected, strict=True):
        assert pivots(form, score) == rounded(values)
        results = form.locator(".figures b", has_text="%").all_inner_texts()
        assert [float(result[:-1]) / 100 for result in results] == rounded(values)


@pytest.mark.parametrize("size", [2, 3, 6])
def test_the_matrix_agrees_with_scikit_learn(page, size):
    matrix = np.random.default_rng(size).integers(0, 40, (size, size))
    matrix[:, 2:3] = 0  # a class that is never predicted
    true, predicted = (np.repeat(i.ravel(), matrix.ravel()) for i in np.indices(matrix.shape))
    expected = by_scikit_learn(true, predicted, ("micro", "macro", "weighted"), range(size))
    form = page.locator("#matrix")
    form.get_by_label("Number of classes").select_option(str(size))
    type_in(form, matrix)
    for score, values in zip(SCORES, expected, strict=True):
        assert pivots(form, score) == rounded(values)

    report = classification_report(true, predicted, output_dict=True, zero_division=0)
    report["accuracy"] = dict.fromkeys(("precision", "recall", "f1-score"), report["accuracy"])
    lines = page.locator(".names td:last-child").all_inner_texts()
    for line, row in zip(lines, form.locator("tfoot tr").all(), strict=True):
        shown = [float(figure) / 100 for figure in row.locator("b").all_inner_texts()]
        assert shown == rounded([report[line][s] for s in ("precision", "recall", "f1-score")])


def test_a_set_grows_by_keyboard_and_by_touch_and_the_address_keeps_it(page):
    form = page.locator("#sets")
    form.get_by_label("set 2 FN").focus()
    for key in ["Tab", *["ArrowRight"] * 9]:
        page.keyboard.press(key)
    expect(form.get_by_label("set 1 TP")).to_have_value("120")
    expect(form.locator(".picture")).to_contain_text("60.07%")  # 170 / 283
    for key in ("Tab", "Tab", "ArrowRight"):
        page.keyboard.press(key)
    page.get_by_role("link", name="For teachers").click()
    expect(page).to_have_url(re.compile("#sets=120,90,30;50,23,9;recall$"))
    form.get_by_label("Grow set 2").tap()
    expect(form.get_by_label("set 2 TP")).to_have_value(re.compile("500|550"))
    assert page.evaluate("localStorage.length + sessionStorage.length + document.cookie") == "0"


@pytest.mark.parametrize("typed", ["-3", "2.5", "99999999"])
def test_a_bad_count_is_named_and_changes_nothing(page, typed):
    form = page.locator("#sets")
    box = form.get_by_role("spinbutton").first
    box.select_text()
    page.keyboard.type(typed)
    page.keyboard.press("Enter")
    expect(form.locator(".message")).to_have_text(
        f"Set 1 TP must be a whole number from 0 to 1,000,000, not {typed}. It stays 12."
    )
    expect(box).to_have_value("12")
    expect(form.locator(".picture")).to_contain_text("65.96%")


def test_a_tap_and_a_digit_replace_a_count(page):
    box = page.get_by_label("true fox, predicted fox")
    box.tap()
    page.keyboard.type("0")
    expect(box).to_have_value("0")
    expect(page.locator("#matrix .picture")).to_contain_text("53.33%")  # (90 + 70 + 0) / 3


def test_a_damaged_address_gives_the_worked_example_and_stays_text(page):
    go_to(page, "sets=1,1,1;3,1,1;precision")
    expect(page.locator("#sets .picture")).to_contain_text("62.50%")
    go_to(page, "sets=<b id=odd>,1,1;3,1,1;precision")
    expect(page.locator("#status")).to_contain_text("damaged")
    expect(page.locator("#sets .picture")).to_contain_text("65.96%")
    expect(page.get_by_label("set 1 TP")).to_have_value("12")
    assert "odd" not in page.locator("main").inner_html()


def test_a_scenario_gives_the_banks_feedback(page):
    form = page.locator("#which-languages")
    form.get_by_role("button", name="Micro").tap()
    expect(form.locator(".verdict")).to_contain_text(re.compile("Not yet.*would get 80%"))
    form.get_by_role("button", name="Macro").press("Enter")
    expect(form.locator(".verdict")).to_contain_text("Right. You answered “Macro”")


def test_a_calculation_names_the_mistake_and_then_has_new_counts(page):
    form = page.locator("#calculation")

    def answer(typed):
        form.get_by_label("Your answer").fill(typed)
        page.keyboard.press("Enter")
        return form.locator(".verdict").inner_text()

    def counts():
        return np.array(form.locator("tbody td").all_inner_texts(), int).reshape(2, 3).T

    tp, fp, fn = counts()
    assert "is the macro average" in answer(f"{np.mean(tp / (tp + fp)):.2%}")
    assert answer("<b>x</b>").startswith("That is not one number")
    assert answer(f"{tp.sum()}/({tp.sum()}+{fp.sum()})").startswith("Right.")
    form.get_by_role("button", name="New question").click()
    expect(form.get_by_label("Your answer")).to_have_value("")
    expect(form).to_contain_text("macro recall")
    tp, fp, fn = counts()
    assert answer(f"{np.mean(tp / (tp + fn)):.4%}").startswith("Right.")


@pytest.mark.parametrize(("width", "height"), [(360, 640), (768, 1024), (1366, 650)])
def test_it_fits_the_screen_and_passes_axe(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    go_to(page, "sets=1000000,999999,5;7,1000000,9;f1&matrix=" + "900,0,5,70,1,1;" * 6 + "f1")
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == width
    for form in page.locator(".panel").all():
        boxes = [form.locator(part).bounding_box() for part in (".controls", ".picture")]
        assert max(box["y"] + box["height"] for box in boxes) - boxes[0]["y"] <= height
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        assert findings(page) == []


def test_nothing_moves_when_it_becomes_live_and_a_shared_address_opens(site):
    with new_tab(*site, viewport=PHONE) as page:
        held = []
        page.route("**/pyodide.mjs", lambda route: held.append(route))
        with page.expect_request("**/pyodide.mjs"):
            page.goto(site[1] + "#sets=20,20,3;50,23,9;precision", wait_until="commit")
        expect(page.locator("#status")).to_contain_text("The controls are starting")
        expect(page.locator(":is(input, button, select):enabled")).to_have_count(0)
        assert findings(page) == []
        before = page.evaluate(PLACES)
        held[0].continue_()
        wait_until_live(page)
        assert page.evaluate(PLACES) == before
        expect(page.locator("#sets .picture")).to_contain_text("61.95%")  # 70 / 113


@pytest.mark.parametrize("missing", ["pyodide.mjs", "pyodide.asm.wasm"])
def test_it_says_when_the_controls_cannot_start(site, missing):
    with new_tab(*site) as page:
        page.route(f"**/{missing}", lambda route: route.fulfill(status=404))
        page.goto(site[1])
        expect(page.locator("#status")).to_contain_text("could not start")
        expect(page.locator("#sets .picture")).to_contain_text("65.96%")


def test_it_can_be_read_with_scripts_off(site):
    with new_tab(*site, java_script_enabled=False) as page:
        page.goto(site[1])
        assert "JavaScript is off" in page.locator("#status").inner_text()
        expect(page.locator("#sets svg")).to_be_visible()
        page.locator("#which-parcels summary").click()
        expect(page.get_by_text("micro recall is accuracy")).to_be_visible()
