"""The web page: its size, the time until it is live, and a step beside a notebook's bare slider."""

import sys
from statistics import median

from tests.benchmarks.widgets import ARM, ARROWS, FLOOR, PRESSES, ROUNDS, SLIDER
from tests.browser.lab import chromium, running_lab
from tests.web.hosting import NO_NPM, has_pyodide, hosted, new_tab, wait_until_live

LOADS = 3
UP_AND_DOWN = ("ArrowUp", "ArrowDown")
CASES = {  # name: (the form, its number of classes, the control, the keys to press in turn)
    "page, growing a set": ("#sets", None, "[type=range]", ARROWS),
    "page, a count of a set": ("#sets", None, "[type=number]", UP_AND_DOWN),
    "page, matrix of 3 classes": ("#matrix", "3", "[type=number]", UP_AND_DOWN),
    "page, matrix of 6 classes": ("#matrix", "6", "[type=number]", UP_AND_DOWN),
}


def seconds_until_live(browser, url, slowdown):
    """With an empty cache, but from loopback: a real download comes on top of this."""
    with new_tab(browser, url) as page:
        processor = page.context.new_cdp_session(page)
        processor.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        page.goto(url)
        wait_until_live(page)
        return page.evaluate("performance.now()") / 1000


def steps(part, control, keys, watched):
    page = part.page
    part.evaluate("part => part.scrollIntoView()")
    part.locator(control).first.focus()
    page.wait_for_timeout(400)
    for press in range(PRESSES):
        part.evaluate(ARM, watched)
        page.keyboard.press(keys[press % len(keys)])
        yield page.evaluate("measured")
        page.wait_for_timeout(120)


def time_the_steps(browser, url):
    floor, times = [], {name: [] for name in CASES}
    with (
        running_lab(browser) as lab,
        lab.open(lab.write("bench.ipynb", "import ipywidgets as w" + FLOOR)) as notebook,
        new_tab(browser, url) as page,
    ):
        bare = notebook.run_cell("import ipywidgets")
        page.goto(url)
        wait_until_live(page)
        for _ in range(ROUNDS):
            floor += steps(bare, SLIDER, ARROWS, ".prf-view")
            for name, (form, classes, control, keys) in CASES.items():
                if classes:
                    page.select_option("select", classes)
                times[name] += steps(page.locator(form), control, keys, ".picture")
        print(f"index.html: {len(page.request.get(url).body()) / 1000:.0f} KB")
    print(f"{'median of ' + str(ROUNDS * PRESSES):36}     ms  x floor")
    for name, values in {"notebook, bare slider (the floor)": floor, **times}.items():
        print(f"{name:36} {median(values):6.1f} {median(values) / median(floor):8.2f}")


def main():
    if not has_pyodide():
        sys.exit(NO_NPM)
    with chromium() as browser, hosted() as url:
        time_the_steps(browser, url)
        for slowdown, speed in ((1, "full speed"), (4, "a quarter of the speed")):
            seconds = median(seconds_until_live(browser, url, slowdown) for _ in range(LOADS))
            print(f"live after {seconds:.1f} s at {speed} (median of {LOADS})")


if __name__ == "__main__":
    main()
