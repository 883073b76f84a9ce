import re
import sys

import pytest
from sklearn.metrics import average_precision_score

from prf_lesson import Counts, Tally, check
from prf_lesson.quiz import code_checks
from prf_lesson.quiz.answers import AnswersFile
from prf_lesson.quiz.exercises import EXERCISES
from tests.helpers import text

POOLED = "sum(g[0] for g in groups) / sum(g[0] + g[1] for g in groups)"


def checked(body, name="micro_precision"):
    scope = {"Counts": Counts, "Tally": Tally}
    exec(f"def {name}({', '.join(EXERCISES[name].parameters)}):\n    {body}", scope)
    return check(scope[name])


@pytest.mark.parametrize("exercise", EXERCISES.values(), ids=list(EXERCISES))
def test_the_solution_as_shown_passes_and_each_known_mistake_is_named(exercise):
    scope = {}
    exec(exercise.solution, scope)
    assert check(scope[exercise.name]).correct
    for name, (wrong_way, _) in exercise.mistakes.items():

        def attempt(*arguments, wrong_way=wrong_way):
            return wrong_way(*arguments)

        attempt.__name__ = exercise.name
        is_twin = (exercise.name, name) == ("macro_recall", "weighted-for-macro")  # equals micro
        is_right = (exercise.name, name) == ("micro_recall", "weighted-for-micro")
        expected = None if is_right else "micro-for-macro" if is_twin else name
        assert check(attempt).mistake == expected


@pytest.mark.parametrize(
    ("body", "mistake", "says"),
    [
        ("return sum(a / (a + b) for a, b, c in groups) / len(groups)", "macro-for-micro", "macro"),
        (f"print({POOLED})", "print-for-return", "return"),
        (f"score = {POOLED}", "no-return", "returns nothing"),
        (f"return 100 * {POOLED}", "percentage", "0 to 1"),
        (f"return round({POOLED}, 2)", "rounding", "Do not round"),
        (f"return str({POOLED})", "wrong-type", "text"),
        ("return 62 / 94", "hard-coded", "same result"),
        ("return groups[1][0]", "exception", "IndexError"),
        ("raise SystemExit", "exception", "SystemExit"),
        ("groups.clear(); return float('nan')", "hard-coded", "groups=[(1, 2, 4)]"),
    ],
)
def test_each_failure_has_its_own_message(body, mistake, says, capsys):
    verdict = checked(body)
    assert (verdict.correct, verdict.mistake) == (False, mistake)
    assert says in verdict.message
    assert capsys.readouterr() == ("", "")


def test_the_smallest_failing_input_is_shown():
    verdict = checked("return sum(a / (a + b) for a, b, c in groups) / len(groups)")
    assert "groups=[(1, 1, 0), (3, 1, 4)])` gave `0.625`; expected `0.666667`" in verdict.message


@pytest.mark.parametrize("body", ["return ...", "...", "pass", "raise NotImplementedError"])
def test_a_stub_is_no_attempt_and_offers_a_hint_then_the_solution(body, answers_path):
    verdict = checked(body)
    assert not verdict.is_attempt
    assert not answers_path.exists()
    before, hint, solution = verdict._repr_html_().split("<details>")
    assert "Your turn" in before and "add tp to the first total" in hint
    assert "return hits / predictions" in text(solution)


def test_attempts_are_saved_without_the_code():
    checked("return 0.5")
    checked(f"return {POOLED}")
    saved = [(a.id, a.correct, a.answer) for a in AnswersFile().read().attempts]
    assert saved == [("micro_precision", False, ""), ("micro_precision", True, "")]


@pytest.mark.parametrize("given", [0.5, lambda groups: 1])
def test_something_else_than_an_exercise(given):
    assert "micro_precision" in check(given).message


def test_running_an_unchanged_function_again_saves_nothing_more():
    for _ in range(3):
        checked("return 0.5")
        checked(f"return {POOLED}")
    assert len(AnswersFile().read().attempts) == 2


@pytest.mark.parametrize(
    "body",
    [
        "while True: pass",
        "while True:\n        try: groups.append(1); groups.pop()\n        except Exception: pass",
        "return sum(1 for _ in iter(int, 1))",
    ],
)
def test_an_endless_loop_is_stopped(body, monkeypatch):
    monkeypatch.setattr(code_checks, "SECONDS", 0.1)
    tracer, verdict = sys.gettrace(), checked(body)
    assert (verdict.mistake, sys.gettrace()) == ("endless-loop", tracer)


def test_what_the_function_printed_is_shown_as_text_and_cut_short(monkeypatch):
    shown = text(checked("print('<b>', len(groups)); return groups[0][0] / 3")._repr_html_())
    assert "groups=[(1, 1, 0), (3, 1, 4)]" in shown and "printed: <b> 2 Hint" in shown
    monkeypatch.setattr(code_checks, "SECONDS", 0.1)
    assert checked("while True: print('again')").printed == "again\n" * 8 + "…"


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("precision", "import numpy; return numpy.float32(tp) / numpy.float32(tp + fp)"),
        ("precision", "return tp / (tp + fp + 1e-7)"),
        ("f1", "p, r = tp / (tp + fp + 1e-7), tp / (tp + fn); return 2 * p * r / (p + r + 1e-7)"),
        (
            "item_counts",
            "t, p = true, predicted; return Counts(len(t & p), len(p - t), len(t - p))",
        ),
        ("class_counts", "return Tally.from_confusion(matrix, 'true')[k]"),
    ],
)
def test_other_right_ways(name, body):
    assert checked(body, name).correct


ROW_AND_COLUMN = "row, column = matrix[k], [r[k] for r in matrix]; "


@pytest.mark.parametrize(
    ("name", "body"),
    [
        (
            "class_counts",
            ROW_AND_COLUMN + "tp = max(column); return tp, sum(column) - tp, sum(row) - tp",
        ),
        (
            "class_counts",
            ROW_AND_COLUMN
            + "return row[k], *(sum(n for n in x if n != row[k]) for x in (column, row))",
        ),
        ("distance", "return 0 if a == b else sum(a) + sum(b)"),
        (
            "item_counts",
            "t, p = true, predicted; return len(t & p), min(len(p - t), 1), len(t - p)",
        ),
        ("vote", "return [w for w in set(winners) if winners.count(w) >= len(set(winners)) - 2]"),
        ("precision", "return round(tp / (tp + fp), 4)"),
    ],
)
def test_near_misses_fail(name, body):
    verdict = checked(body, name)
    assert verdict.is_attempt and not verdict.correct and "expected" in verdict.message


@pytest.mark.parametrize(
    ("name", "body", "mistake"),
    [
        ("precision", "return tp / tp + fp", "no-brackets"),
        ("recall", "return tp / tp + fn", "no-brackets"),
        ("precision", "return (tp + fp) / tp", "upside-down"),
        ("recall", "return 100 * (tp + fn) / tp", "upside-down"),
        (
            "f1",
            "p, r = tp / (tp + fp), tp / (tp + fn); return (p + r) / (2 * p * r)",
            "upside-down",
        ),
        ("micro_precision", f"return 1 / ({POOLED})", "upside-down"),
        (
            "macro_recall",
            "return len(groups) / sum(a / (a + c) for a, b, c in groups)",
            "upside-down",
        ),
        ("macro_recall", "return sum(a / (a + c) for a, b, c in groups) / 2", "divided-by-two"),
        ("macro_recall", "a, b, c = groups[0]; return a / (a + c)", "first-group-only"),
        ("micro_recall", "a, b, c = groups[-1]; return 100 * a / (a + c)", "last-group-only"),
        ("precision", "return tp / (tp + fp), fn", "wrong-type"),
        ("vote", "return len(winners)", "wrong-type"),
        (
            "vote",
            "return [w for w in {*winners} if winners.count(w) > len(winners) / 2]",
            "majority",
        ),
        ("f1", "return 2 * precision * recall / (precision + recall)", "not-called"),
        ("f1", "precision = recall = lambda: 1; return 2 * precision * recall", "not-called"),
        (
            "item_counts",
            "return true & predicted, predicted - true, true - predicted",
            "sets-for-counts",
        ),
        ("item_counts", "return {len(true & predicted), len(predicted - true)}", "sets-for-counts"),
    ],
)
def test_slips_of_python_are_named(name, body, mistake):
    assert checked(body, name).mistake == mistake


@pytest.mark.parametrize(
    ("name", "body", "is_asked"),
    [
        ("macro_recall", "return sum((a + c) / a for a, b, c in groups) / len(groups)", True),
        ("precision", "return (tp + fn) / tp", True),
        ("precision", "return fp / (tp + fp)", False),
        ("distance", "return len(a)", False),
    ],
)
def test_another_score_above_1_gets_a_question(name, body, is_asked):
    verdict = checked(body, name)
    assert verdict.mistake is None and ("upside down" in verdict.message) == is_asked


def test_average_precision_is_scikit_learns():
    exercise = EXERCISES["average_precision"]
    for (ranked,) in exercise.cases:
        falling = range(len(ranked), 0, -1)
        assert exercise.expected(ranked) == pytest.approx(average_precision_score(ranked, falling))


AT_HITS = "[sum(ranked[: i + 1]) / (i + 1) for i in range(len(ranked)) if ranked[i]]"


@pytest.mark.parametrize(
    ("body", "says"),
    [
        (f"return sum({AT_HITS}) / len(ranked)", "divide by the number of items"),
        (f"return sum({AT_HITS})", "sum of the precisions"),
        (f"return {AT_HITS}[0]", "only the first"),
        (f"return {AT_HITS}[-1]", "only the last"),
        (f"return sum({AT_HITS.replace(' if ranked[i]', '')}) / len(ranked)", "at every item"),
        (f"return sum({AT_HITS.replace(': i + 1', ':i')}) / sum(ranked)", "newest hit"),
        (f"return sum({AT_HITS.replace('(i + 1)', 'i')}) / sum(ranked)", "from 0"),
        (f"return sum({AT_HITS.replace('(i + 1)', 'sum(ranked)')}) / sum(ranked)", "gives recall"),
        ("return sum(ranked) / len(ranked)", "whole list"),
        (f"return sum(1 / p for p in {AT_HITS}) / sum(ranked)", "upside down"),
        (f"return sum(ranked) / sum({AT_HITS})", "upside down"),
    ],
)
def test_the_usual_slips_in_average_precision_are_named(body, says):
    verdict = checked(body, "average_precision")
    assert not verdict.correct and says in verdict.message


SWAPS = {
    "+": "- *",
    "-": "+",
    "*": "+ /",
    "/": "* //",
    "&": "| ^",
    "==": "!= <",
    "!=": "== < >",
    "max": "min",
    "sum": "max len",
    "2": "1 3",
    "k": "0 -1",
    "i": "0 -1",
    "tp": "fp fn 1",
    "fp": "tp fn 0 min(fp,1)",
    "fn": "tp fp 0 min(fn,1)",
    "true": "predicted",
    "predicted": "true",
    "groups": "groups[1:] groups[:2] groups[:4] set(groups)",
    "scores": "set(scores) scores[:3]",
    "winners": "winners[1:] winners[:-1]",
    "a": "b a[1:]",
    "b": "a b[::-1]",
    "p": "r",
    "r": "p",
}


@pytest.mark.parametrize("exercise", EXERCISES.values(), ids=list(EXERCISES))
def test_every_small_change_to_a_solution_fails(exercise):
    body = exercise.solution.partition("\n    ")[2]
    # These change nothing: a loop's own names, a list in which names recur, and an equal length.
    harmless = [
        range(*m.span()) for m in re.finditer(r"for name in winners|len\(a\)|for .*? in ", body)
    ]
    mutants = [
        body[: token.start()] + other + body[token.end() :]
        for token in re.finditer(r"\w+|[=!]=|[-+*/&]", body)
        for other in SWAPS.get(token[0], "").split()
        if not any(token.start() in span for span in harmless)
        and not re.match(r"(, \w+)? = ", body[token.end() :])
    ]
    assert len(mutants) > 5
    assert [mutant for mutant in mutants if checked(mutant, exercise.name).correct] == []
