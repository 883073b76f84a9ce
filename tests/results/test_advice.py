"""Each message's advice is followed where it is shown, and leads to the right score."""

import re
from fractions import Fraction

import pytest

from prf_lesson import ResultsError, compare, read_columns


def follow(call, most=5):
    """Paste the first option that each message shows into the options, as a learner does."""
    typed = {}
    for _ in range(most):
        try:
            return call(**eval(f"dict({''.join(typed.values())})"))
        except ResultsError as error:
            lines = error._render_traceback_()
            assert len(lines) > 2, f"no option is offered: {error}"
            typed[re.match(r" *(\w+)=", lines[2])[1]] = lines[2] + "\n"
    pytest.fail(f"the advice goes round in a circle: {typed}")


def two_models(classes, no_answers):
    """Model a is right on 20 items, and gives no answer on some more of the first class."""
    rows = [f"{name},{name},{name}\n" for name in classes * 10]
    rows += [f"{classes[0]},{sign},{classes[0]}\n" for sign in no_answers]
    return ("true,a,b\n" + "".join(rows)).encode()


@pytest.mark.parametrize("classes", [["0", "1"], ["yes", "no"]])
@pytest.mark.parametrize(
    "no_answers",
    [
        *([sign] * times for sign in ("N/A", "-1", "", "None", "nan") for times in (1, 3)),
        ["N/A", "-1", "", "", "null"],
        ["N/A", "n/a", ""],
        ["unsure"],
        ['"Sorry, I cannot say"', "", "N/A"],
        ["0.5"],
    ],
    ids=" ".join,
)
def test_no_answer_counts_as_wrong_when_two_models_are_compared(classes, no_answers):
    content = two_models(classes, no_answers)
    true, a, b = follow(lambda **options: read_columns(content, "true", "a", "b", **options))
    items = 20 + len(no_answers)
    assert len(true) == len(a) == len(b) == items
    result = compare(true, a, b, names=["a", "b"], draws=100)
    assert result.gap("micro", "recall").value == pytest.approx(len(no_answers) / items)
    first_f1 = Fraction(20, items)
    assert result.gap("macro", "f1").value == pytest.approx((1 - first_f1) / 2)
    listed = compare(true, a, b, names=["a", "b"], labels=classes, draws=100)
    assert listed.gap("macro", "f1").value == pytest.approx((1 - first_f1) / 2)


def test_both_models_may_have_their_own_sign_and_pandas_writes_their_classes_as_decimals():
    content = b"true,a,b\n" + b"0,0.0,0\n1,1.0,1\n0,,0\n1,1.0,-1\n" * 2
    columns = follow(lambda **options: read_columns(content, "true", "a", "b", **options))
    assert columns == [[*"0101"] * 2, ["0", "1", "(empty)", "1"] * 2, ["0", "1", "0", "-1"] * 2]


@pytest.mark.parametrize("rows", ["x;y,x\ny,y\n", "B-LOC,O\nO,O\n"])
def test_only_answers_that_can_be_compared_are_offered(rows):
    content = f"true,a\n{rows * 2}".encode()
    with pytest.raises(ResultsError) as asked:
        read_columns(content, "true", "a")
    [(option, answers)] = asked.value.questions.items()
    for value in answers.values():
        assert len(read_columns(content, "true", "a", **{option: value})[0]) == 4
