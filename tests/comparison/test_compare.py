import warnings
from itertools import combinations_with_replacement

import numpy as np
import pandas as pd
import pytest
from scipy.stats import bootstrap
from sklearn.metrics import f1_score

from prf_lesson import Tally, compare
from prf_lesson.comparison.gaps import Gap
from tests.comparison.populations import AVERAGES, SCORES, their_gaps
from tests.helpers import ROOT, text

ANIMALS = pd.read_csv(ROOT / "data/rodent_predictions.csv")
RODENTS = compare(ANIMALS.species, ANIMALS.plain, ANIMALS.balanced, ("plain", "balanced"))


def made_up(items, shares, seed=0):
    draw = np.random.default_rng(seed)
    true = draw.choice(len(shares), items, p=shares)
    guesses = draw.integers(len(shares), size=(2, items))
    return true, *np.where(draw.random((2, items)) < [[0.7], [0.8]], true, guesses)


def every_gap(comparison):
    return [comparison.gap(average, score) for average in AVERAGES for score in SCORES]


def awkward_test_sets(number):
    """Tiny ones, with stray labels, a single class, equal models, listed classes and groups."""
    draw = np.random.default_rng(0)
    for _ in range(number):
        items, classes = draw.integers(1, 14), draw.integers(1, 4)
        true = draw.integers(classes, size=items)
        guesses = draw.integers(3, size=(2, items))
        a, b = np.where(draw.random((2, items)) < draw.choice([0.5, 1]), true, guesses)
        options = [{}, {"labels": true[:1]}, {"labels": set(b)}, {"groups": np.arange(items) // 2}]
        yield true, a, b, {"draws": int(draw.choice([100, 101])), **draw.choice(options)}


def test_the_intervals_are_scipys_where_every_class_is_common():
    columns = made_up(300, [0.6, 0.3, 0.1])

    def f1s(true, predicted):
        matrix = np.bincount(3 * true + predicted, minlength=9).reshape(3, 3)
        by_class = 2 * matrix.diagonal() / (matrix.sum(axis=0) + matrix.sum(axis=1))
        return np.array([np.mean(true == predicted), by_class.mean()])

    def gaps(true, a, b):
        return f1s(true, b) - f1s(true, a)

    options = {"paired": True, "vectorized": False, "method": "percentile", "n_resamples": 3000}
    theirs = bootstrap(columns, gaps, rng=0, **options)
    ours = compare(*columns, draws=20_000)
    for i, average in enumerate(AVERAGES[:2]):
        gap, (low, high) = ours.gap(average), np.array(theirs.confidence_interval)[:, i]
        # The ends of a 90% interval would lie 0.32 standard errors further in.
        assert (gap.low, gap.high) == pytest.approx((low, high), abs=theirs.standard_error[i] / 4)


@pytest.mark.parametrize("labels", [None, [2, 1], [0, 1, 2, 3]])
def test_each_draw_scores_as_scikit_learn_does_even_when_it_lacks_a_class(labels):
    """Four items allow only 35 different draws, so all of them can be scored."""
    columns = np.array([[0, 0, 1, 2], [0, 1, 1, 3], [0, 0, 2, 2]])
    draws = combinations_with_replacement(range(4), 4)
    possible = {tuple(their_gaps(*columns[:, list(d)], labels).round(9).flat) for d in draws}
    c = compare(*columns, labels=labels, draws=5000)
    gaps = [c.gap(average, score) for average in AVERAGES for score in SCORES]
    assert set(map(tuple, np.array([gap.draws for gap in gaps]).T.round(9))) == possible
    assert [gap.value for gap in gaps] == pytest.approx(their_gaps(*columns, labels).ravel())


def test_the_interval_for_all_the_rodents_is_at_most_a_quarter_wider_than_the_plain_one():
    gap = RODENTS.gap()
    low, high = np.quantile(gap.draws, (0.025, 0.975))
    assert high - low <= gap.high - gap.low <= 1.25 * (high - low)


def test_swapping_the_models_mirrors_every_figure_and_no_interval_has_zero_width():
    for true, a, b, options in awkward_test_sets(100):
        there, back = compare(true, a, b, **options), compare(true, b, a, **options)
        for gap, mirror in zip(every_gap(there), every_gap(back), strict=True):
            assert (gap.value, gap.low, gap.high) == (-mirror.value, -mirror.high, -mirror.low)
            assert gap.is_clear == mirror.is_clear
            if not gap.has_interval:
                continue
            low, high = map(float, gap.interval.split(" to "))
            assert -100 <= low < high <= 100 and gap.low <= gap.value <= gap.high
            assert (low > 0 or high < 0) == (gap.low > 0 or gap.high < 0)


def test_a_tie_in_a_draw_is_exactly_zero():
    """The recalls are thirds, fifths and sevenths, whose sums differ in the last binary digit."""
    draws = compare(*made_up(24, [0.25] * 4), draws=5000).gap("macro", "recall").draws
    near_zero = draws[abs(draws) < 1e-9]
    assert len(near_zero) > 10 and not near_zero.any()


@pytest.mark.parametrize(
    ("low", "high", "draws", "written"),
    [
        (-0.08812, -0.06349, 2000, "-8.8 to -6.3"),
        (-0.08812, -0.06349, 200_000, "-8.81 to -6.35"),
        (-0.12212, -0.03049, 2000, "-12 to -3"),
        (0.0031, 0.1249, 2000, "0.3 to 12"),
        (0.00002, 0.1249, 2000, "0.002 to 12"),
        (-0.0031, 0.1249, 2000, "0 to 12"),
        (-0.00002, 0.00003, 2000, "-0.0020 to 0.0030"),
    ],
)
def test_the_ends_have_only_the_decimals_that_the_draws_support(low, high, draws, written):
    assert Gap((low + high) / 2, low, high, np.zeros(draws)).interval == written


def test_another_seed_hardly_changes_the_last_printed_digit():
    columns = made_up(3000, [0.6, 0.3, 0.1])
    lows = [compare(*columns, seed=seed).gap().interval.split()[0] for seed in range(20)]
    assert np.std([int(low.replace(".", "")) for low in lows]) < 1


def test_copies_of_an_item_in_one_group_add_no_evidence():
    columns = np.array(made_up(200, [0.5, 0.3, 0.2]))
    once = compare(*columns).gap()
    copied = compare(*columns.repeat(10, axis=1), groups=np.arange(200).repeat(10))
    assert (copied.gap().low, copied.gap().high) == pytest.approx((once.low, once.high), abs=0.015)
    assert "of 200 whole groups" in copied.sentence() and "200 whole" in copied._repr_html_()


@pytest.mark.parametrize("groups", [1, 2, 9, 10])
def test_a_handful_of_groups_gives_no_clear_gap(groups):
    true = np.tile([0, 1], 450)
    c = compare(true, np.zeros(900), true, groups=np.arange(900) * groups // 900)
    assert c.gap().is_clear == ("clearly ahead" in c.sentence()) == (groups == 10)
    assert ("too few" in c.sentence()) == (groups < 10)
    assert ("contains 0" in c.sentence()) == (c.gap().low <= 0 <= c.gap().high)


@pytest.mark.parametrize(("in_first", "is_said"), [(5, False), (12, False), (50, True)])
def test_uneven_differences_are_named_as_the_cause_of_a_wide_interval(in_first, is_said):
    """Eleven groups of one size. The models differ on 5 items in each but the first."""
    true = np.tile([0, 1], 550)
    differs = np.concatenate([np.arange(100) < n for n in [in_first] + [5] * 10])
    c = compare(true, true ^ differs, true, groups=np.arange(11).repeat(100))
    assert ("spread unevenly" in c.warning()) == is_said
    assert ("the 11 groups count as only 3.6" in c.sentence("micro")) == is_said  # 100² / 2,750


def test_a_large_group_on_which_the_models_agree_does_not_count_as_an_uneven_one():
    true, a, b = made_up(2400, [0.5, 0.5])
    b[400:] = a[400:]
    assert compare(true, a, b, groups=np.minimum(np.arange(2400) // 20, 20)).warning() == ""


def test_differences_in_four_of_many_groups_are_the_evidence_of_four_groups():
    true = np.tile([0, 1], 2000)
    a = true ^ (np.arange(4000) < 80)
    assert compare(true, a, true).gap().is_clear
    assert not compare(true, a, true, groups=np.arange(4000) // 20).gap().is_clear


@pytest.mark.parametrize("disputed", [0, 1, 2, 3, 10])
def test_groups_of_one_item_give_the_interval_of_no_groups(disputed):
    true = np.tile([0, 1], 200)
    a = true ^ (np.arange(400) < disputed)
    alone, grouped = (compare(true, a, true, groups=g).gap() for g in (None, np.arange(400)))
    assert (grouped.low, grouped.high) == pytest.approx((alone.low, alone.high), abs=0.003)


def test_with_groups_the_sentence_says_which_groups_the_interval_holds_for():
    columns = made_up(200, [0.5, 0.5])
    assert "only for groups like these" in compare(*columns, groups=range(200)).sentence()
    assert "groups" not in compare(*columns).sentence()


def test_the_verdict_is_the_first_line():
    assert [RODENTS.sentence(average).splitlines()[0] for average in ("micro", "macro")] == [
        "On micro F1, plain is clearly ahead of balanced: the gap's interval excludes 0.",
        "On macro F1, balanced is clearly ahead of plain: the gap's interval excludes 0.",
    ]
    assert RODENTS.sentence("macro", "precision").splitlines()[0] == (
        "On macro precision, this test set cannot tell whether plain or balanced is better."
    )


@pytest.mark.parametrize("labels", [[0, 1], ["0", "1"], np.arange(2), {1, 0}, [0, "1"]])
@pytest.mark.parametrize("kind", [int, str])
def test_a_listed_number_is_the_class_that_is_written_the_same(kind, labels):
    columns = np.array(made_up(100, [0.4, 0.4, 0.2]))
    c = compare(*columns.astype(kind), labels=labels, draws=100)
    assert c.classes == [kind(0), kind(1)]
    assert [gap.value for gap in every_gap(c)] == pytest.approx(
        their_gaps(*columns, [0, 1]).ravel()
    )


def test_the_seed_alone_decides_the_figures():
    true, a, b = made_up(200, [0.5, 0.5])
    gap = compare(true, a, b).gap()
    assert compare(list(true[::-1]), pd.Series(a[::-1]), b[::-1] * 1.0).gap() == gap
    assert compare(true, a, b, seed=1).gap() != gap


@pytest.mark.parametrize("average", AVERAGES)
@pytest.mark.parametrize("score", SCORES)
def test_the_classes_parts_add_up_to_the_gap(average, score):
    columns = [0, 0, 1, 2, 2], [0, 1, 1, 3, 2], [0, 0, 2, 2, 4]
    expected = their_gaps(*columns)[AVERAGES.index(average), SCORES.index(score)]
    assert sum(compare(*columns).by_class(average, score).values()) == pytest.approx(expected)


def test_the_rodents_sentence_figure_and_tables():
    sentence = RODENTS.sentence()
    assert "61.70% for plain and 66.83% for balanced." in sentence
    assert "The gap, balanced minus plain, was 5.13 percentage points" in sentence
    assert "limited" not in sentence
    assert "bootstrap of the items, with 2,000 draws" in sentence and "independent" in sentence
    assert all(species in sentence for species in set(ANIMALS.species))
    assert "“How the interval is made”" in sentence
    assert "### How the interval is made" in (ROOT / "docs/reference.md").read_text("utf-8")
    for said in ("95% confidence interval", "0/0 counts as 0", "leaves out the luck of training"):
        assert said in sentence
    assert list(RODENTS.by_class())[:2] == ["cactus mouse", "Ord's kangaroo rat"]
    assert "cactus mouse adds 3.27 to macro F1" in text(RODENTS.plot()._repr_html_())
    assert "macro F1 & 61.70 & 66.83 & 5.13 & " in RODENTS.latex()
    assert "micro F1 86.59 79.05 -7.54" in text(RODENTS._repr_html_())


def test_a_gap_is_called_only_when_its_interval_excludes_zero():
    verdicts = set()
    for seed in range(40):
        c = compare(*made_up(150, [0.5, 0.5], seed), draws=200)
        holds_zero = c.gap().low <= 0 <= c.gap().high
        assert ("cannot tell" in c.sentence()) == holds_zero != ("clearly ahead" in c.sentence())
        verdicts.add(holds_zero)
    assert verdicts == {True, False}
    true, a, _ = made_up(150, [0.5, 0.5])
    assert "cannot tell" in compare(true, a, a).sentence()


@pytest.mark.parametrize(("rare", "is_warned"), [(19, True), (20, False)])
def test_few_cases_of_a_class_are_warned_of(rare, is_warned):
    true = ["rat"] * 100 + ["mouse"] * rare
    c = compare(true, true, true[::-1])
    assert (f"real cases of mouse ({rare})" in c.sentence()) == is_warned
    assert "limited" not in c.sentence("micro")


def test_a_mistyped_true_label_is_named_as_a_class_with_one_case():
    true = ["rat", "mouse"] * 50
    assert "real cases of rta (1)" in repr(compare(["rta", *true[1:]], true, true, draws=100))


@pytest.mark.parametrize(("classes", "end"), [(12, "10 and 11."), (14, "10, 11 and 2 more.")])
def test_the_sentence_lists_up_to_twelve_classes(classes, end):
    true = list(range(classes)) * 20
    assert f"labels: 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, {end}" in compare(true, true, true).sentence()


@pytest.mark.parametrize("average", ["macro", "weighted"])
@pytest.mark.parametrize("times", [0, 4, 5])
def test_a_precision_from_under_five_predictions_gets_no_interval(average, times):
    true = ["vole"] * 100 + ["rat", "mouse"] * 200
    shy = true[:times] + ["rat"] * (300 - times) + true[300:]
    for c in compare(true, shy, true, ("shy", "B")), compare(true, true, shy, ("A", "shy")):
        gap = c.gap(average, "precision")
        assert gap.has_interval == (times == 5) == (gap.interval != "none")
        assert ("shy predicts vole fewer than 5 times" in c.warning(average)) == (times < 5)
        assert c.gap(average, "f1").is_clear and c.gap("micro", "precision").is_clear
        assert "no interval" not in c.sentence(average, "f1")
        if times < 5:
            assert (gap.low, gap.high, gap.is_clear) == (-1, 1, False)
            said = c.sentence(average, "precision")
            assert "cannot tell" in said and "vole" in said and "95%" not in said


def test_micro_precision_gets_no_interval_if_the_listed_classes_together_are_seldom_predicted():
    true = ["vole"] * 30 + ["mouse"] * 30 + ["rat"] * 30
    shy = ["vole"] * 3 + ["rat"] * 27 + ["mouse"] * 3 + ["rat"] * 57
    alone = compare(true, shy, true, labels=["vole"])
    assert "Micro precision has no interval" in alone.sentence("micro", "precision")
    assert compare(true, shy, true, labels=["vole", "mouse"]).gap("micro", "precision").has_interval


def test_precision_gets_no_interval_where_no_item_could_be_a_false_alarm():
    true = ["rat"] * 100
    c = compare(true, ["mouse"] * 10 + true[10:], true)
    assert not c.gap("macro", "precision").has_interval and "same true class" in c.warning()
    assert c.gap("micro", "precision").is_clear and c.gap("macro", "recall").is_clear


def test_a_gap_with_no_interval_is_drawn_and_tabled_as_such():
    left, _ = RODENTS.plot("macro", "precision").axes
    assert [label.get_text() for label in left.texts].count("no interval") == 2
    assert "macro precision 74.09 65.88 -8.20 none" in text(RODENTS._repr_html_())
    assert "plain predicts cactus mouse and hispid cotton rat" in text(RODENTS._repr_html_())


def test_one_unsure_answer_from_each_model_leaves_the_interval_as_it_was():
    true, a, b = made_up(20_000, [0.6, 0.3, 0.1])
    before = compare(true, a, b).gap()
    a[0] = b[1] = 99
    after = compare(true, a, b).gap()
    assert (after.low, after.high) == pytest.approx((before.low, before.high), abs=0.002)
    listed = compare(true, a, b, labels=[0, 1, 2, 99])
    assert listed.gap().value == pytest.approx(after.value * 3 / 4)
    assert not listed.gap().is_clear and "any score in a class with no real" in listed.sentence()


@pytest.mark.parametrize(("disputed", "is_warned"), [(4, True), (19, True), (20, False)])
def test_few_disputed_items_are_warned_of(disputed, is_warned):
    true = [0, 1] * 500
    a = [1 - label for label in true[:disputed]] + true[disputed:]
    assert ("differ on under 20 items" in compare(true, a, true).sentence()) == is_warned


def test_names_stay_text():
    true = ["$x^$", "<b>"] * 20 + [f"class {k}" for k in range(20)]
    c = compare(true, true, true[::-1], names=("<i>a_1", "$b^$ & 5%"))
    assert "<i>" not in c._repr_html_() and "<b>" not in c._repr_html_()
    assert r"\$b\textasciicircum{}\$ \& 5\%" in c.latex()
    with warnings.catch_warnings(action="error"):
        assert "11 others" in c.plot()._repr_html_()


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"b": [0, 1]}, "scoring B: .*3 items against 2"),
        ({"a": [0, None, 1]}, r"scoring A: predicted\[1\] is missing"),
        ({"true": [0, float("nan"), 1]}, r"true\[1\] is missing"),
        ({"b": ["0", "1", "1"]}, "scoring B: .*text and numbers"),
        ({"a": "plain"}, "a must be a list"),
        ({"true": [], "a": [], "b": []}, "empty|no items"),
        ({"names": ("A", "A")}, "two different names"),
        ({"labels": [0, 2]}, "lists “2”, which no item has .* have “0” and “1”"),
        ({"labels": ["cat"]}, "lists “cat”, which no item has"),
        ({"labels": [0, "0"]}, "0 is listed 2 times"),
        ({"labels": "01"}, "labels must be a list"),
        ({"labels": []}, "at least one"),
        ({"draws": 5}, "100 or more"),
        ({"names": 5}, "two different names"),
        ({"groups": "plot"}, "a column with each item's group. must be a list"),
        ({"groups": [1, 2]}, "each of the 3 items, but it has 2"),
        ({"groups": [1, None, 2]}, r"groups\[1\] is missing"),
        ({"groups": ["x", "y", " "]}, r"groups\[2\] is missing"),
    ],
)
def test_bad_input_is_named(changes, cause):
    with pytest.raises(ValueError, match=cause):
        compare(**{"true": [0, 1, 1], "a": [0, 1, 0], "b": [1, 1, 1]} | changes)


@pytest.mark.parametrize("method", ["gap", "sentence", "by_class", "plot", "warning"])
def test_capitals_are_accepted_and_an_unknown_average_or_score_is_named(method):
    call = getattr(RODENTS, method)
    assert repr(call("Macro", "F1")) == repr(call("macro", "f1"))
    for arguments, cause in [(["Mean"], "not 'Mean'"), (["macro", 2], "not 2")]:
        with pytest.raises(ValueError, match=cause):
            call(*arguments)


def test_the_rules_that_lesson_09_reads_a_papers_f1_by():
    draw = np.random.default_rng(0)
    for _ in range(500):
        matrix = draw.integers(9, size=(3, 3)) * draw.integers(2, size=(3, 3)) + np.diag([1, 0, 0])
        tally = Tally.from_confusion(matrix, "true")
        micro = tally.micro()
        assert micro.precision == micro.recall == micro.f1 == micro.f1_of_means
        for average in (tally.macro(), tally.weighted()):
            p, r = average.precision, average.recall
            assert average.f1 <= 2 * p * r / (p + r)
        balanced_errors = Tally.from_confusion(matrix + matrix.T, "true")
        for average in (balanced_errors.macro(), balanced_errors.weighted()):
            assert average.precision == average.recall == average.f1


@pytest.mark.parametrize(("cases", "is_warned"), [(19, True), (20, False)])
def test_micro_is_warned_of_when_all_the_scored_classes_together_have_few_cases(cases, is_warned):
    true = ["mouse"] * cases + ["rat"] * 100
    c = compare(true, true, true[::-1], labels=["mouse"])
    assert (f"under 20 real cases of mouse ({cases})" in c.warning("micro")) == is_warned


@pytest.mark.parametrize(("items", "strays"), [(60, 1), (600, 1), (600, 12)])
def test_a_stray_label_is_an_error_but_no_class(items, strays):
    true = ["spam", "ham"] * (items // 2)
    a = ["unsure"] * strays + true[strays:]
    c = compare(true, a, true)
    assert c.gap().value == pytest.approx(1 - f1_score(true, a, labels=true[:2], average="macro"))
    assert c.gap("micro").value == pytest.approx(strays / items)
    assert c.gap().high - c.gap().low < 0.15
    for said in ("in 2 classes", "true labels: ham and spam.", "never true (“unsure”)"):
        assert said in c.sentence()


def test_series_in_different_orders_are_refused_and_the_advice_works():
    true, a, b = (pd.Series(column) for column in made_up(50, [0.5, 0.5]))
    shuffled = b.sample(frac=1, random_state=0)
    for columns, options in [
        ((true, a, shuffled), {}),
        ((list(true), a, shuffled), {}),
        ((true, a, b), {"groups": shuffled}),
    ]:
        with pytest.raises(ValueError, match="same index in different orders"):
            compare(*columns, **options)
    for kind in (int, str):
        with pytest.raises(ValueError, match=r"predicted.loc\[true.index\]"):
            Tally.from_labels(true.astype(kind), shuffled.astype(kind))
    expected = compare(true, a, b).gap()
    assert compare(true, a, shuffled.loc[true.index]).gap() == expected
    assert compare(true.set_axis(range(100, 150)), a, b).gap() == expected


@pytest.mark.parametrize("tags", ["B-PER I-PER O", "I-LOC O", "B I O", "B_x I_x", "U-ORG O"])
def test_tags_are_scored_as_words_only_when_the_user_says_so(tags):
    words = tags.split() * 5
    with pytest.raises(ValueError, match="from_spans"):
        compare(words, words, words)
    assert "not scores for entities" in compare(words, words, words, labels=words[:1]).sentence()


@pytest.mark.parametrize("names", ["B-cell T-cell", "A B O", "S-size L-size", "B- O", "B E S"])
def test_classes_that_only_look_like_tags_are_scored(names):
    true = names.split() * 5
    assert "entities" not in compare(true, true, true).sentence()


def test_a_third_model_gets_a_short_error_that_points_to_table():
    with pytest.raises(ValueError, match=r"table\(") as error:
        compare(*[list(ANIMALS.species)] * 4)
    assert len(str(error.value)) < 300


def test_a_model_with_other_names_for_the_classes_is_refused():
    with pytest.raises(ValueError, match="B shares no label"):
        compare([*"0101"], [*"0111"], ["False", "True"] * 2)
