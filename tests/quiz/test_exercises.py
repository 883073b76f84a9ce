import pytest

from prf_lesson import check
from prf_lesson.quiz.answers import AnswersFile
from prf_lesson.quiz.exercises import EXERCISES
from tests.helpers import text

POOLED = "sum(g[0] for g in groups) / sum(g[0] + g[1] for g in groups)"


def checked(body, name="micro_precision"):
    scope = {}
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
        (f"return round({POOLED}, 2)", "rounding", "do not round"),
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
    assert "Your turn" in before and "Add up all the tp" in hint
    assert "return hits / predictions" in text(solution)


def test_attempts_are_saved_without_the_code():
    checked("return 0.5")
    checked(f"return {POOLED}")
    saved = [(a.id, a.correct, a.answer) for a in AnswersFile().read().attempts]
    assert saved == [("micro_precision", False, ""), ("micro_precision", True, "")]


@pytest.mark.parametrize("given", [0.5, lambda groups: 1])
def test_something_else_than_an_exercise(given):
    assert "micro_precision" in check(given).message
