"""What is read, at once or with an option."""

import csv

import pandas as pd
import pytest

from prf_lesson import ResultsError, Tally, read_results
from tests.helpers import ROOT

AB = Tally({"a": (5, 2, 1), "b": (3, 1, 2)})  # from [[5, 1], [2, 3]], truth in rows
NUMBERED = Tally({"0": (5, 2, 1), "1": (3, 1, 2)})
CODES = {"2.10": (1, 0, 0), "2.1": (1, 0, 0)}
ITEMS = pd.DataFrame({"true": [*"aaaaaabbbbb"], "pred": [*"aaaaabaabbb"]})
ROWS = "a,a\n" * 5 + "a,b\n" + "b,a\n" * 2 + "b,b\n" * 3
CSV = "true,pred\n" + ROWS
TAGS = "word\tgold\tpred\nNew\tB-LOC\tB-LOC\nYork\tI-LOC\tO\n\nAda\tI-PER\tI-PER\n\nBo\tI-PER\tO\n"


def read(content, **options):
    return read_results(content.encode(), **options)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Actual vs predicted, run 3\n" + CSV, AB),
        ("Ground Truth,PredictedClass\n" + ROWS, AB),
        (ITEMS.to_string(), AB),
        (ITEMS.to_json(), AB),
        (ITEMS.to_json(orient="records", lines=True), AB),
        ('{"label": [0, 0, 1], "pred": [0.0, 1.0, 1.0]}', {"0": (1, 0, 1), "1": (1, 1, 0)}),
        (CSV.replace("a,a", 'a,a,"one,\ntwo"').replace("pred", "pred,text"), AB),
        ("          Reference\nPrediction a b\n         a 5 2\n         b 1 3", AB),
        ("predicted \\ actual,a,b\na,5,2\nb,1,3", AB),
        (",,Predicted,\n,,a,b\nActual,a,5,1\n,b,2,3", AB),
        ("true,A,B\na,5E+00,1.0E+00\nb,2,3", AB),
        (",a,b\nActual,,\na,5,1\nb,2,3", AB),
        (",pred_a,pred_b\ntrue_a,5,1\ntrue_b,2,3", AB),
        ("true,a,b,Total\na,5,1,6\nb,2,3,5\nTotal,7,4,", AB),
        ("predicted,False,True\nFalse,5,2\nTrue,1,3", {"False": (5, 2, 1), "True": (3, 1, 2)}),
        ("true,0,1\n0,5,1\n1,2,3\n2,0,4", {"0": (5, 2, 1), "1": (3, 5, 2), "2": (0, 0, 4)}),
        ("true,a,b\na,5,\nb,,3", {"a": (5, 0, 0), "b": (3, 0, 0)}),
        ('"","Prediction","Reference","Freq"\n1,a,a,5\n2,b,a,1\n3,a,b,2\n4,b,b,3', AB),
        ("True positives (TP),FP,FN,class\n5,2,1,a\n3,1,2,b\n8,3,3,Total", AB),
        ('name,tp,fp,fn\na,"1,200",1,2', {"a": (1200, 1, 2)}),
        ("tp,fp,fn\n1,1,1\n4,3,3", {"1": (1, 1, 1), "2": (4, 3, 3)}),
        ("tp,fp,fn,note\n1,1,1,\n4,3,3,", {"1": (1, 1, 1), "2": (4, 3, 3)}),
        ("data set,tp,fp,fn\na,5,2,1\nb,3,1,2", AB),
        ("true,real_a,real_b\nreal_a,5,1\nreal_b,2,3", {"real_a": (5, 2, 1), "real_b": (3, 1, 2)}),
        ("true,pred\n250.0,250.0\n250.1,250.0", {"250.0": (1, 1, 0), "250.1": (0, 0, 1)}),
        ('[{"true": 2.10, "pred": 2.10}, {"true": 2.1, "pred": 2.1}]', CODES),
        ("true;pred\n[2.10, 2.1];[2.1, 2.10]\n[];[]", CODES),
        ("true;pred\n['a' 'b'];[np.str_('a')]\n[];('b',)", {"a": (1, 0, 0), "b": (0, 1, 1)}),
        ("true,pred\n3.5,3.5\n4,3.5\n4,4", {"3.5": (1, 1, 0), "4": (1, 0, 1)}),
        ("true,pred\n007,007\n1.10,1.10", {"007": (1, 0, 0), "1.10": (1, 0, 0)}),
        ("true;pred\n['a', 'b'];['a']\n[];['b']", {"a": (1, 0, 0), "b": (0, 1, 1)}),
    ],
)
def test_read_with_no_option(content, expected):
    assert read(content) == Tally(expected)


@pytest.mark.parametrize(
    ("content", "answers", "expected"),
    [
        ("y,pred\n" + ROWS, {"true": "y"}, AB),
        ("label,pred,gold\n" + ROWS.replace("\n", ",b\n"), {"true": "label"}, AB),
        (",b,a\na,1,5\nb,3,2", {"rows": "true"}, AB),
        ("Predicted →,a,b\na,5,1\nb,2,3", {"rows": "true"}, AB),
        ("Predictions\n,a,b\na,5,1\nb,2,3", {"rows": "true"}, AB),
        ("a,b\n5,2\n1,3", {"rows": "predicted"}, AB),
        ("[[5, 1], [2, 3]]", {"rows": "true"}, NUMBERED),
        ("0,1\n5,1\n2,3", {"rows": "true"}, NUMBERED),
        ("5.0e+00 1.0e+00\n2.0e+00 3.0e+00", {"rows": "true"}, NUMBERED),
        (",a,b\n0,5,1\n1,2,3", {"rows": "true"}, AB),
        (CSV.replace("b,a", "b,A"), {"ignore_case": True}, AB),
        ("true,a,b,% right\na,5,1,83\nb,2,3,60", {"leave_out": ["% right"]}, AB),
        ("true,a,b,Summe\na,5,1,6\nb,2,3,5\nSumme,7,4,11", {"leave_out": ["Summe"]}, AB),
        ("class,tp,fp,fn\na,5,2,1\nb,3,1,2\nmacro,4,1.5,1.5", {"leave_out": ["macro"]}, AB),
        ("true,pred,k\na,a,5\na,b,1\nb,a,2\nb,b,3", {"count": "k"}, AB),
        ("true,a,b\na,5,1\nb,2,3\nchecked by me", {"last_row": 3}, AB),
        (CSV + "Total,11\n", {"last_row": 12}, AB),
        (CSV + "c,a\n", {"as_written": True}, {"a": (5, 3, 1), "b": (3, 1, 2), "c": (0, 0, 1)}),
        ("true,pred\na;b,a\nb;a,\n", {"label_separator": ";"}, {"a": (1, 0, 1), "b": (0, 0, 2)}),
        ("true,pred\na b,a\nb,a\nb,b", {"label_separator": " "}, {"a": (1, 1, 0), "b": (1, 0, 2)}),
        ("true,pred\na/b,a\nb,b\na,a", {"label_separator": "/"}, {"a": (2, 0, 0), "b": (1, 0, 1)}),
        (
            "true,pred\n[7 8],[7]\n[8],[8]\n[7],[7]",
            {"label_separator": " "},
            {"7": (2, 0, 0), "8": (1, 0, 1)},
        ),
        ("true;pred\n1,0;1,0\n2,0;1,0", {"label_separator": ""}, {"1": (1, 1, 0), "2": (0, 0, 1)}),
        ("true,pred\n4,4.0\n3.5,3.5", {"ignore_case": True}, {"4": (1, 0, 0), "3.5": (1, 0, 0)}),
        ("Model,TN,FP,FN,TP\nm,50,2,1,5\nn,40,1,2,3", {"only": {"Model": "n"}}, {"n": (3, 1, 2)}),
        (
            "threshold,TP,FP,FN\n.3,5,2,1\n.5,3,1,2",
            {"only": {"threshold": ".5"}},
            {".5": (3, 1, 2)},
        ),
        ("true,ALL,b\nALL,5,1\nb,2,3", {"as_written": True}, {"ALL": (5, 2, 1), "b": (3, 1, 2)}),
        (TAGS, {"tags": "entities"}, {"LOC": (0, 1, 1), "PER": (1, 0, 1)}),
        ("true,pred,TP\n" + ROWS.replace("\n", ",1\n"), {"shape": "predictions"}, AB),
    ],
)
def test_the_right_answer_is_offered_and_obeyed(content, answers, expected):
    with pytest.raises(ResultsError) as asked:
        read(content)
    assert all(value in asked.value.questions[o].values() for o, value in answers.items())
    assert read(content, **answers) == Tally(expected)


def test_a_reject_column_is_misses():
    content = "true,a,b,Unclassified\na,40,7,3\nb,4,12,4"
    with pytest.raises(ResultsError, match="no answer, which counts as wrong"):
        read(content)
    results = read(content, leave_out=["Unclassified"])
    assert results == Tally({"a": (40, 4, 10), "b": (12, 7, 8)})
    assert results.unscored == ["Unclassified"]
    with pytest.raises(ValueError, match="needs every class"):
        _ = results.matrix


def test_each_column_of_parts_is_asked_about():
    parts = [ITEMS.assign(model=model, split=split) for model in "mn" for split in ("dev", "test")]
    frame = pd.concat(parts, ignore_index=True)
    with pytest.raises(ResultsError, match="'split' divides") as asked:
        read_results(frame, only=("model", "m"))
    answers = asked.value.questions["only"]
    assert read_results(frame, only=answers["only 'test'"]) == AB
    assert read_results(frame, only=answers["all of them together"]).item_count == 22
    assert read_results(frame, only=()).item_count == 44


def test_a_first_item_is_not_taken_for_a_header():
    content = "b,a\n" + ROWS.replace("b,a\n", "", 1)
    with pytest.raises(ResultsError, match="header=False"):
        read(content, true="b", predicted="a")
    assert read(content, header=False, true=1, predicted=2) == AB


def test_one_answer_never_hides_another_doubt():
    content = CSV + "NA,NA\n" * 2 + "Total,13\n"
    with pytest.raises(ResultsError, match=r"Row 13 has 'NA'.*'Total' \(row 15\)"):
        read(content)
    assert "'Total' (row 15)" in " ".join(read(content, as_written=True).remarks)


def test_a_long_tail_of_rare_classes_raises_no_question_but_its_total_does():
    content = CSV + ROWS * 9 + "".join(f"rare {n},a\n" for n in range(20))
    assert len(read(content)) == 22
    with pytest.raises(ResultsError, match="'Total'"):
        read(content + "Total,130\n")


def test_predictions_that_are_no_better_than_guesses_get_a_remark():
    [remark] = read("true,pred\n" + "a,a\na,b\nb,a\nb,b\n" * 20).remarks
    assert "as often as guessing" in remark
    assert read(CSV + ROWS * 9).remarks == ()


def test_how_accounts_for_the_rows_and_the_columns():
    content = "Run 3\nid;set;gold;guess\n1;x;é;é\n\n2;x;é;b\n3;x;b;b\n4;y;b;b\nthe end"
    assert read(content, last_row=7, only=("set", "x"), rows="true").how == (
        "The source is text in utf-8, with ';' between cells.",
        "3 items, with the truth in 'gold', the prediction in 'guess'.",
        "Above the header: 'Run 3'.",
        "Empty rows, not used: 1.",
        "Any rows after row 7 were not used.",
        "Only the 3 of 4 rows where 'set' is 'x'.",
        "Columns not used: 'id'.",
        "Options that do not apply to this table: rows.",
    )


@pytest.mark.parametrize(
    ("encoding", "labels"),
    [("cp1251", ["кошка", "собака"]), ("cp932", ["スポーツ", "政治"]), ("cp1252", ["niña", "no"])],
)
def test_an_old_encoding_is_guessed_and_shown(encoding, labels):
    a, b = labels
    results = read_results(f"true,pred\n{a},{b}\n{b},{b}\n{a},{a}".encode(encoding))
    assert results == Tally({a: (1, 0, 1), b: (1, 1, 0)})
    assert encoding in results.how[0] and "encoding is a guess" in results.remarks[0]


def test_the_encoding_can_be_given():
    content = "true,pred\nkočka,pes\npes,kočka".encode("cp1250")
    assert list(read_results(content, encoding="cp1250")) == ["kočka", "pes"]


def test_rows_far_below_the_sample_are_read_and_checked_too():
    content = "id,true,pred\n" + "".join(f"{n},{n % 2},{n % 2}\n" for n in range(70_000))
    assert list(read(content + "a,é,é\nb,é,0")) == ["0", "1", "é"]
    for last, cause in {
        "x,1,1,1": "more cells",
        "x,1,1,1,1,1": "more cells",
        "x,1": "miss",
    }.items():
        with pytest.raises(ResultsError, match=f"Row 70002 has.* {cause}"):
            read(content + last)


def test_a_workbook_that_libreoffice_saved_with_formulas():
    assert read_results(ROOT / "tests/results/libreoffice.xlsx", sheet="matrix") == AB


@pytest.mark.parametrize(
    "frame",
    [
        ITEMS.astype("category").sample(frac=1, random_state=0),
        ITEMS.assign(text="x" * 200_000, p=0.5),
        ITEMS.value_counts(),
        pd.crosstab(ITEMS.true, ITEMS.pred, margins=True),
        pd.DataFrame({"TP": [5, 3], "FP": [2, 1], "FN": [1, 2]}, index=["a", "b"]),
    ],
)
def test_a_data_frame_and_its_csv(frame):
    assert read_results(frame) == read(frame.to_csv()) == AB


def test_lists_in_a_data_frame_are_label_sets_and_each_item_is_kept():
    true, predicted = [["a", "b"]] * 2 + [["b"], []], [{"a", "b"}] * 2 + [{"a"}, set()]
    frame = pd.DataFrame({"true": true, "pred": predicted})
    results = read_results(frame)
    assert results == Tally({"a": (2, 1, 0), "b": (2, 0, 1)})
    assert sorted(map(tuple, results.by_item().values())) == [
        (0, 0, 0),
        (0, 1, 1),
        *[(2, 0, 0)] * 2,
    ]
    without_a = read_results(frame, leave_out="a").by_item()
    assert sorted(map(tuple, without_a.values())) == [(0, 0, 0), (0, 0, 1), *[(1, 0, 0)] * 2]
    with pytest.raises(ValueError, match="no confusion matrix"):
        _ = results.matrix


@pytest.mark.parametrize(
    ("content", "order", "matrix"),
    [
        ("pred\\true,a,b\nb,1,3\na,5,2", ["b", "a"], [[3, 2], [1, 5]]),
        ("true,pred\n10,2\n2,2\n10,2\n10,10", ["2", "10"], [[1, 0], [2, 1]]),
        ("true,pred,n\na,b,4\nb,b,7", ["a", "b"], [[0, 4], [0, 7]]),
    ],
)
def test_the_matrix_has_the_truth_in_rows(content, order, matrix):
    results = read(content)
    assert (list(results), results.matrix) == (order, matrix)
    with pytest.raises(ValueError, match="several labels"):
        results.by_item()


def test_a_long_cell_is_read_and_the_csv_module_keeps_its_own_limit(tmp_path):
    path = tmp_path / "essays.csv"
    path.write_text("text,true,predicted\n" + f'"{"word " * 40_000}",a,a\nshort,b,b\n' * 2)
    assert read_results(path)["a"].tp == 2
    assert csv.field_size_limit() == 131_072  # Python's default


def test_the_most_common_spelling_is_used_in_any_order_of_rows_and_how_names_the_change():
    rows = ["Cat,cat", "cat,cat", "cat,dog", "dog,dog"]
    for order in (rows, rows[::-1]):
        results = read("\n".join(["true,pred", *order]), ignore_case=True)
        assert results == Tally({"cat": (2, 0, 1), "dog": (1, 1, 0)})
        assert "Spelt in another way: 'Cat', as 'cat'." in results.how


def test_a_few_training_rows_among_many_are_found():
    frame = pd.concat([ITEMS] * 300, ignore_index=True).assign(part="test")
    frame.loc[1501, "part"] = "train"
    with pytest.raises(ResultsError, match="'part' divides"):
        read_results(frame)


def test_the_intervals_of_pandas_are_classes():
    true, predicted = (pd.cut(ages, [0, 10, 20]) for ages in ([5, 5, 15, 15], [15, 15, 5, 5]))
    results = read_results(pd.DataFrame({"true": true, "pred": predicted}), label_separator="")
    assert results == Tally({"(0, 10]": (0, 2, 2), "(10, 20]": (0, 2, 2)})
