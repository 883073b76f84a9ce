"""Each message's advice is followed where it is shown, and leads to the right score."""

import re
from fractions import Fraction

import pytest

from prf_lesson import ResultsError, compare, read_columns, read_results, score_file
from tests.helpers import text
from tests.results.files import as_workbook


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


CSV = "true,pred\n" + "a,a\n" * 5 + "a,b\n" + "b,a\n" * 2 + "b,b\n" * 3
AB = {"a": (5, 2, 1), "b": (3, 1, 2)}
THREE_MORE_MISSES = {"a": (5, 2, 4), "b": (3, 1, 2)}
AUTO_SUM = [
    ["true", "a", "b", ""],
    ["a", "5", "1", "6"],
    ["b", "2", "3", "5"],
    ["", "7", "4", "11"],
]
FIRST_ANSWER_IS_RIGHT = [
    (CSV + "a,N/A\n" * 3, THREE_MORE_MISSES),
    (CSV + "a,-1\n" * 3, THREE_MORE_MISSES),
    (CSV + "a,\n" * 3, THREE_MORE_MISSES),
    (CSV + "a,\na,N/A\na,-1\n", THREE_MORE_MISSES),
    (CSV + "Total,11\n", AB),
    (CSV + ",checked on Friday\n", AB),
    (CSV.replace("b,a", "b,A"), AB),
    ("true,pred,k\na,a,5\na,b,1\nb,a,2\nb,b,3", AB),
    ("true,a,b\na,5,1\nb,2,3\nchecked on Friday", AB),
    ("true,a,b,Total\na,5,1,60\nb,2,3,50", AB),
    ("true,a,b,Unclassified\na,5,1,3\nb,2,3,0", THREE_MORE_MISSES),
    (as_workbook(AUTO_SUM), AB),
    ("class,tp,fp,fn\na,5,2,1\nb,3,1,2\nmicro,8,3,3", AB),
    ("model,digit,tp,fp,fn\nm,0,5,2,1\nn,0,1,1,1", {"0": (5, 2, 1)}),
    ("depth,class,tp,fp,fn\n2,a,5,2,1\n2,b,3,1,2\n5,a,1,1,1\n5,b,1,1,1", AB),
    ("true,pred\n" + "a|b,a\nb,none\n" * 2, {"a": (2, 0, 0), "b": (0, 0, 4)}),
]
each_file = pytest.mark.parametrize(
    ("content", "counts"), FIRST_ANSWER_IS_RIGHT, ids=range(len(FIRST_ANSWER_IS_RIGHT))
)


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


@each_file
def test_the_advice_works_in_a_call(content, counts):
    results = follow(lambda **options: read_results(as_bytes(content), **options))
    assert {name: tuple(c) for name, c in results.items()} == counts


@each_file
def test_the_advice_works_on_the_page_and_names_its_lists(content, counts, monkeypatch):
    monkeypatch.setattr("prf_lesson.results.page.confusion", lambda results: "")  # it is slow
    desk = score_file(as_bytes(content))
    for _ in range(3):
        assert not re.search(r"\w=", text(desk.message) + text(desk.how))
        if desk.results is None:
            name = re.search("Answer below, at “(.*?)”", text(desk.message))[1]
            [control] = [c for c in desk.choices.asked.children if c.description == name]
            control.index += 1
    assert {name: tuple(c) for name, c in desk.results.items()} == counts


def test_a_remark_on_the_page_names_a_list_that_is_in_sight():
    desk = score_file((CSV + "a,unsure\n" * 3).encode())
    assert "leave it out in the list “Leave out” above" in text(desk.how)
    [control] = desk.choices.asked.children
    control.index = 1
    assert {name: tuple(c) for name, c in desk.results.items()} == THREE_MORE_MISSES
