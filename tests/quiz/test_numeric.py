from dataclasses import replace
from fractions import Fraction
from itertools import combinations

import pytest

from prf_lesson import Tally, grade
from prf_lesson.quiz.toml_bank import bank
from prf_lesson.quiz.variants import variant
from prf_lesson.scores import points

MICRO, MACRO, F1 = "two-sets-micro-precision", "two-sets-macro-recall", "two-sets-mean-of-f1s"
NUMERIC = [q for q in bank().values() if q.kind == "numeric"]
RIGHT = {
    MICRO: [
        "65.96",
        "65,96 %",
        "0.6596",
        ".66",
        "62/94",
        " 66% ",
        "65.957",
        "31 / 47",
        "62/94=0.66",
        str(62 / 94),
        str(62 / 94 * 100),
        f"np.float64({62 / 94})",
        "(12+50)/(21 + 73)",
    ],
    MACRO: [
        "82.37",
        "82.38",
        "82.375",
        "0.825",
        "82.4",
        "164.75/2",
        "(12/15+50/59)/2",
        "(80% + 84,75%) ÷ 2 =",
    ],
    "one-group-f1": [
        "2*9/(2*9+1+21)",
        "2 × 0.9 × 0.3 / [0.9 + 0.3]",
        "100 * (1 - 22/40)",
        "2x9/40",
        "2(9)/(2(9)+1+21)",
    ],
    F1: ["71.21", "71.2", "71.22", "0.715"],
}


@pytest.mark.parametrize(("id", "typed"), [(id, t) for id, texts in RIGHT.items() for t in texts])
def test_right_answers(id, typed):
    assert grade(id, typed).correct


@pytest.mark.parametrize(
    ("id", "typed", "mistake"),
    [
        (MICRO, "62,82 %", "macro-for-micro"),
        (MICRO, "0.625", "macro-for-micro"),
        (MICRO, "62/74", "recall-for-precision"),
        (MICRO, "65.97", "rounding"),
        (MICRO, "0.66%", None),
        (MICRO, "65.99", None),
        (MICRO, "6595/10000", "rounding"),
        (MICRO, "62.81", "macro-for-micro"),
        (MICRO, "(12/21+50/73)/2", "macro-for-micro"),
        ("lopsided-mean-of-f1s", "54", "rounding"),
        (MICRO, "2/3", None),
        (MICRO, "1", None),
        (MACRO, "82.25", "misprint"),
        (MACRO, "83.78", "micro-for-macro"),
        (MACRO, "1.6475", "sum-for-mean"),
        (MACRO, "164.75", "sum-for-mean"),
        (F1, "71.28", "other-macro-f1"),
        ("one-group-f1", "0.6", "arithmetic-for-harmonic"),
        ("one-group-f1", "60", "arithmetic-for-harmonic"),
        ("one-group-recall", "75", "precision-for-recall"),
        ("sites-macro-precision", "74.95", "weighted-for-macro"),
    ],
)
def test_wrong_answers_are_named(id, typed, mistake):
    verdict = grade(id, typed)
    assert (verdict.correct, verdict.mistake, verdict.is_attempt) == (False, mistake, True)


@pytest.mark.parametrize(
    ("id", "typed"),
    [
        (MACRO, "83"),
        (MACRO, "0.83"),
        (MICRO, "65"),
        (F1, "71"),
        (F1, ".71"),
        (MACRO, "82"),
        (MACRO, "82.3"),
        (MICRO, ".7"),
    ],
)
def test_too_few_digits(id, typed):
    verdict = grade(id, typed)
    assert not verdict.is_attempt
    assert "more digits" in verdict.message


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "about half",
        "1/0",
        "nan",
        "1e999999",
        "9**9**9",
        "62//94",
        "65 96",
        "(1+2",
        "1.2.3",
        "exit()",
        "6" * 10**6,
    ],
    ids=len,
)
def test_unreadable_text_is_no_attempt(typed):
    verdict = grade(MICRO, typed)
    assert (verdict.correct, verdict.is_attempt) == (False, False)


def test_a_mistake_that_gives_the_right_value_is_dropped():
    twins = replace(bank()[MICRO], tally=Tally({"a": (3, 1, 5), "b": (3, 1, 5)}))
    assert "macro-for-micro" not in [slip.name for slip in twins.slips]
    assert twins.grade("75").correct


@pytest.mark.parametrize("question", NUMERIC, ids=lambda q: q.id)
def test_each_question_and_its_variants_tell_their_mistakes_apart(question):
    variants = [variant(question, seed) for seed in range(12)]
    assert variant(question, 3) == variants[3]
    assert len({repr(v.tally) for v in variants}) > 9
    for q in [question, *variants]:
        assert q.grade(points(q.value)).correct
        assert [q.grade(points(slip.value)).mistake for slip in q.slips] == list(q.mistakes)
    for q in variants:
        values = [q.value, *(slip.value for slip in q.slips)]
        assert all(abs(a - b) > 0.01 for a, b in combinations(values, 2))


@pytest.mark.parametrize(
    ("id", "typed", "remark"),
    [
        (MICRO, "65.96", ""),
        (MACRO, "82.4", ""),
        (MACRO, "82.38", "you rounded before the last step"),
        (MACRO, "82.5", "you rounded before the last step"),
        (MICRO, "65.95", "You left out the last digits"),
        (MICRO, "0.659", "You left out the last digits"),
    ],
)
def test_a_right_answer_says_which_allowance_it_needed(id, typed, remark):
    verdict = grade(id, typed)
    assert verdict.correct
    assert remark in verdict.message and ("You" in verdict.message) == bool(remark)


def by_hand(question, asks):
    """The score in plain Fractions, then what rounding its steps to 2 or 4 decimals leaves."""
    groups = [tuple(question.tally[g]) for g in question.tally if question.group in (None, g)]
    if "micro" in asks:
        groups = [tuple(map(sum, zip(*groups, strict=True)))]
    weights = [tp + fn if "weighted" in asks else 1 for tp, _, fn in groups]

    def mean(values):
        return sum(w * v for w, v in zip(weights, values, strict=True)) / sum(weights)

    def f1(p, r):
        return 2 * p * r / (p + r)

    def work_out(first, second):
        ps = [first(Fraction(tp, tp + fp)) for tp, fp, _ in groups]
        rs = [first(Fraction(tp, tp + fn)) for tp, _, fn in groups]
        if asks == "F1 of the means":
            return f1(second(mean(ps)), second(mean(rs)))
        if "F1" in asks and len(groups) == 1:
            return f1(ps[0], rs[0])
        own = map(f1, ps, rs) if "F1" in asks else ps if "precision" in asks else rs
        return mean([second(value) for value in own])

    def noting(decimals):
        return lambda value: Fraction(int(value * 10**decimals + Fraction(1, 2)), 10**decimals)

    ways = [way for n in map(noting, (2, 4)) for way in [(n, n), (Fraction, n)]]
    return work_out(Fraction, Fraction), {work_out(*way) for way in ways}


@pytest.mark.parametrize("base", NUMERIC, ids=lambda q: q.id)
def test_every_answer_of_two_or_three_digits(base):
    for question in (base, variant(base, 1), variant(base, 2)):
        value, from_steps = by_hand(question, str(question.method))
        mistakes = [slip.value for slip in question.slips]
        for digits, n in [(2, n) for n in range(10, 100)] + [(3, n) for n in range(100, 1000)]:
            share, unit = Fraction(n, 10**digits), Fraction(1, 10**digits)
            is_rounded = abs(share - value) <= unit / 2
            is_cut = digits == 3 and 0 < value - share < unit
            looks_wrong = any(abs(share - mistake) <= unit / 2 for mistake in mistakes)
            is_cut_mistake = any(0 < mistake - share < unit for mistake in mistakes)
            correct = question.grade(f"{n / 10 ** (digits - 2):.{digits - 2}f}").correct
            if share == value or (is_rounded and not looks_wrong):
                assert correct, share
            elif looks_wrong or is_cut_mistake or not (is_cut or share in from_steps):
                assert not correct, share
            if digits == 2 or correct:
                assert question.grade(f"0.{n}").correct == correct


@pytest.mark.parametrize(
    "typed",
    [
        "62/62+32",
        "2*9/2*9+1+21",
        "80+84.75/2",
        "80% + 84.75%/2",
        "0.3+0.4/2",
        "12+50/94",
        "12/21+50/73/2",
        "(12/12+9 + 50/50+23)/2",
    ],
)
def test_a_sum_without_brackets_is_a_slip_of_typing(typed):
    verdict = grade(MICRO, typed)
    assert not verdict.is_attempt and "brackets" in verdict.message


@pytest.mark.parametrize("typed", ["(12/21+50/73)/3", "12/21+50/73", "94/(50+12)", "0.5*10+0.5*20"])
def test_a_wrong_sum_with_all_its_brackets_is_an_attempt(typed):
    verdict = grade(MICRO, typed)
    assert verdict.is_attempt and not verdict.correct and "brackets" not in verdict.message


@pytest.mark.parametrize(
    ("id", "working"),
    [
        (MICRO, "62 / (62 + 32) = 65.96%"),
        (MACRO, "(80.00 + 84.75) / 2 = 82.37% (82.38% if you round the scores first)"),
        ("one-group-f1", "2 × 9 / (2 × 9 + 1 + 21) = 45.00%"),
        ("one-group-recall", "18 / (18 + 14) = 56.25%"),
        ("lopsided-f1-of-means", "2 × 50.00 × 80.00 / (50.00 + 80.00) = 61.54%"),
        ("matrix-weighted-precision", "(80 × 96.15 + 20 × 37.50) / 100 = 84.42%"),
        ("matrix-macro-precision", "(93.75 + 50.00 + 50.00) / 3 = 64.58%"),
    ],
)
def test_the_working(id, working):
    assert bank()[id].working == working


@pytest.mark.parametrize(
    ("id", "typed", "mistake"),
    [
        (MICRO, "62/106", "divided-by-all-counts"),
        (MACRO, "(12/24 + 50/82) / 2", "divided-by-all-counts"),
        ("lopsided-f1-of-means", "65", "arithmetic-for-harmonic"),
        (F1, "71.27", "other-macro-f1"),
    ],
)
def test_each_mistake_gives_what_a_learner_would_get(id, typed, mistake):
    assert grade(id, typed).mistake == mistake


def test_the_misprint_explains_itself():
    assert "if 84.75 is read as 84.50" in grade(MACRO, "82.25").message


@pytest.mark.parametrize(
    ("id", "typed"),
    [
        (MICRO, "94/62"),
        (MICRO, "(21+73) / (12+50)"),
        (MICRO, "100 * 94/62"),
        (MICRO, "1.52"),
        (MICRO, "151.61%"),
        (MICRO, "74/62"),  # recall for precision as well
        (MACRO, "2 / (80 + 84.75)"),
        ("one-group-f1", "(0.9 + 0.3) / (2 * 0.9 * 0.3)"),
        ("one-group-f1", "(90 + 30) / (2 * 90 * 30)"),
    ],
)
def test_a_division_that_is_upside_down_is_named(id, typed):
    verdict = grade(id, typed)
    assert (verdict.correct, verdict.mistake, verdict.is_attempt) == (False, "upside-down", True)
    assert "upside down" in verdict.message


@pytest.mark.parametrize("base", NUMERIC, ids=lambda q: q.id)
def test_it_is_named_with_any_counts(base):
    for question in (base, *(variant(base, seed) for seed in range(5))):
        value, _ = by_hand(question, str(question.method))
        assert question.grade(f"{value.denominator}/{value.numerator}").mistake == "upside-down"


def test_a_score_of_ten_percent_is_not_confirmed_from_its_division_upside_down():
    question = replace(bank()[MICRO], tally=Tally({"a": (1, 19, 4), "b": (2, 8, 1)}))
    verdict = question.grade("30/3")
    assert not verdict.correct and not verdict.is_attempt
    assert all(question.grade(typed).correct for typed in ("3/30", "10", "10%", "0.1"))


@pytest.mark.parametrize(
    ("typed", "is_asked"),
    [("90/62", True), ("(21/12 + 73/50) / 2", True), ("140/2", False), ("3", False)],
)
def test_another_calculation_that_may_be_upside_down_gets_a_question(typed, is_asked):
    verdict = grade(MICRO, typed)
    assert verdict.mistake is None and ("upside down" in verdict.message) == is_asked


@pytest.mark.parametrize("typed", ["", "  "])
def test_an_empty_box_asks_for_an_answer(typed):
    assert grade(MICRO, typed).message == "Type your answer in the box first."
