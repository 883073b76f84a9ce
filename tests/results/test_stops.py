"""What is not scored, and what the message then says."""

import io
import json
import random
import zipfile

import pandas as pd
import pytest
from sklearn.metrics import classification_report

from prf_lesson import ResultsError, read_results
from prf_lesson.results.sheet import MOST_CELLS
from tests.results.files import as_workbook

REPORT = [0, 1, 1, 0], [0, 1, 0, 0]
REPORT_FRAME = pd.DataFrame(classification_report(*REPORT, output_dict=True))
ROWS = "a,a\n" * 9 + "b,b\n" * 7 + "c,c\n" * 5 + "a,b\nb,c\nc,a\n"  # rows 2 to 25
CSV = "true,pred\n" + ROWS
WITH_IDS = [f"{n},{row}\n" for n, row in enumerate(ROWS.split())]


def stop(content, **options):
    with pytest.raises(ResultsError) as stopped:
        read_results(content.encode() if isinstance(content, str) else content, **options)
    return stopped.value


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("true,pred\n", "no rows"),
        ("a\nb\nc", "one column"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "no text file"),
        (b"PK\3\4 broken", "cannot be read as xlsx"),
        (CSV + ",b\n", "Row 26 has a missing label in the column 'true'"),
        (pd.DataFrame({"true": [1, None, 2], "pred": [1, 2, 2]}), "Row 3 has a missing label"),
        (CSV + "window, float,a\n", "Row 26 has more cells"),
        (CSV + "b,#N/A\n", "Row 26 has '#N/A'"),
        (CSV + CSV, "Row 26 repeats the header"),
        ('true,pred,note\na,a,"5 inch\nb,b,x\nb,b,"a" b', "Row 2 has a quote"),
        ('word\tgold\tpred\n"\tO\tO\nLyon\tL\tL\n"\tO\tO\n', "Row 2 has a quote"),
        ("true pred\nbig cat big cat\ndog dog", "Row 2 has more cells"),
        ("true a b c\na 5 1 1\nb 2 3\nc 1 1 1", "Row 3 has fewer cells"),
        ("true;pred\n1;0,93\n0;0,12\n", "Row 2 has '0,93' in the column 'pred', which looks like"),
        ("true,pred\nB-PER O,O B-PER\nO O B-LOC,O O O", "Tally.from_spans"),
        ('{"gold": ["N", "V", "N"], "pred": ["V", "N", "V"]}\n' * 2, "Tally.from_spans"),
        ("true,pred\n[0. 1.],[1. 0.]\n[1. 0.],[1. 0.]", "0/1 indicators"),
        ("true,pred\n0;1;1,0;1;0\n1;0;0,1;0;0", "0/1 indicators"),
        ("a_true,a_pred,b_true,b_pred\n1,1,0,0\n1,0,1,1", "0/1 indicators"),
        ('[{"gold": "a", "output": {"label": "a"}}]', "json_normalize"),
        ('{"true": ["a", "b"], "pred": ["a"]}', "not one table"),
        ('{"true": "a", "pred": "a"}\n' * 2 + '{"true"', "broken in line 3"),
        (classification_report(*REPORT), "classification report"),
        (REPORT_FRAME.to_csv(), "classification report"),
        (REPORT_FRAME.T, "classification report"),
        (REPORT_FRAME.to_json(), "classification report"),
        ("true,versicolor,b\nversicolour,5,1\nb,2,3", "only the rows have 'versicolour'"),
        (",sick,well\nill,40,10\nfit,5,45", "need the same names"),
        ("true,a,b\na,0.9,0.1\nb,0.25,0.75", "Row 2 has '0.9'"),
        ("true,a,b\na,5,1\nb,2,3\na,1,1", "Row 4 has 'a' again"),
        ("a,true,b,c\n2,a,0,1\n1,b,3,1\n0,c,1,3", "Move the column 'a'"),
        (as_workbook([["true", "a", "b"], ["a", "=2+3", "1"]]), "B2 has a formula"),
        ("class;tp;fp;fn\na;1.000;2;3", "Row 2 has '1.000'"),
        ("class,tp,fp,fn\na,1,-2,3", "Row 2 has '-2'"),
        ("class,tp,fp,fn\na,1,2,3\na,1,2,3", "Row 3 has the name 'a' again"),
        ("class,tp,support\na,1,2", "one column each for TP, FP and FN"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_no_answer_is_offered_where_each_would_give_a_wrong_score(content, cause):
    error = stop(content)
    assert cause in str(error) and not error.questions


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        *((CSV + f"{sign},a\n" * 2, f"Row 26 has '{sign}'") for sign in ("N/A", "?", "-100")),
        (CSV + "a,None\n" * 2, "Row 26 has 'None'"),
        (CSV + "Total,24\n", "'Total' (row 26)"),
        (CSV + "a,aa\n" + ROWS, "'aa' (row 26)"),
        ("true,pred\n" + "0,1\n1,2\n2,3\n" * 9, "would agree on 27"),
        ("id,true,pred\n" + "".join(WITH_IDS + WITH_IDS[:1]), "Row 26 repeats the id '0'"),
        ("photo,true,pred\n" + "".join(WITH_IDS * 2), "Row 26 repeats the id '0'"),
        ("true,pred,n\na,a,5\na,b,1\nb,b,3\na,Summa,6\nb,Summa,3", "'Summa' add up"),
        ("true,a,b\na,90,10\nb,25,75", "percentages"),
        ("true,a,(blank)\na,5,\n(blank),,", "missing label"),
    ],
    ids=lambda value: repr(value)[-30:],
)
def test_a_doubt_stops_and_is_a_remark_once_it_is_answered(content, cause):
    error = stop(content)
    assert cause in str(error) and "as_written" in error.questions
    assert cause in " ".join(read_results(content.encode(), as_written=True).remarks)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("true,a,b\na,5,1\nbb,2,3", "only the rows have 'bb'"),
        (CSV + "b,#N/A\n" * 2, "error value"),
        ("true,pred\n" + "0,0.12\n1,0.93\n1,1\n" * 2, "probability"),
        ("true,pred\n" + "cat,0\ndog,1\n" * 2, "If one has codes and the other has names"),
        ("true,a,b\na,5,1\nb,2,3\nTotal,8,4", "do not add up: 'Total'"),
        ("true,a,b,Total\na,5,1,6\nb,2,3,9\nTotal,7,4,", "do not add up: 'Total'"),
        ("class,tp,fp,fn\na,5,2,1\nb,3,1,2\nTotal,9,3,3", "do not add up: 'Total'"),
    ],
)
def test_as_written_switches_off_no_refusal(content, cause):
    error = stop(content, as_written=True)
    assert cause in error.cause and "as_written" not in error.questions


def test_a_separator_that_cuts_through_brackets_is_refused():
    content = "true;pred\n" + "(0, 10];(0, 10]\n(10, 20];(0, 10]\n" * 2
    assert "'(0' in the column 'pred', which is not one whole" in str(
        stop(content, label_separator=",")
    )


def test_marks_inside_quotes_are_no_cells(monkeypatch):
    monkeypatch.setitem(MOST_CELLS, "text", 30)
    monkeypatch.setitem(MOST_CELLS, "JSON", 30)
    frame = pd.DataFrame({"text": 'so, "so",\n' * 20, "true": [*"aabb"], "pred": [*"abbb"]})
    for write in (frame.to_csv, frame.to_json):
        assert tuple(read_results(write().encode())["b"]) == (2, 1, 0)
    longer = pd.concat([frame] * 4, ignore_index=True)
    assert "30 cells" in str(stop(longer.to_csv())) and "30 cells" in str(stop(longer.to_json()))


def test_the_table_is_not_offered_an_end_that_would_lose_items():
    assert "last_row" not in stop(CSV + "a,aa\na,a\n").questions


def test_no_column_is_suggested_as_the_truth():
    error = stop("x,y,cover,pred\n1,1,0,0\n")
    assert error.questions == {"true": {"x": "x", "y": "y", "cover": "cover"}}
    assert error.cause.endswith("A file that has no true classes cannot be scored.")
    assert error._render_traceback_()[1:] == [
        "Add this option:",
        '    true="...",    # a column\'s name',
    ]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rows": "columns"}, "rows='columns' does not fit"),
        ({"header": 0}, "header=0 does not fit"),
        ({"header": 99}, "Row 99"),
        ({"only": "test"}, "only='test' does not fit"),
        ({"encoding": "klingon"}, "klingon"),
        ({"encoding": "ascii"}, "cannot be read as ascii"),
        ({"delimiter": ";"}, "one column"),
        ({"true": "animal"}, "There is no column 'animal'"),
        ({"true": "pred", "predicted": "pred"}, "their own column"),
        ({"only": ("true", "z")}, "No row has 'z'"),
        ({"leave_out": ["z"]}, "no 'z' to leave out"),
        ({"leave_out": [*"abcé"]}, "No class is left"),
        ({"tags": "entities"}, "Row 2 has 'a', which is not a BIO tag"),
        ({"shape": "counts"}, "TP, FP and FN"),
    ],
)
def test_an_option_that_does_not_fit(options, cause):
    assert cause in str(stop(CSV + "é,é\n" * 2, **options))


def test_an_unknown_option_is_not_ignored():
    with pytest.raises(TypeError, match="'totals'"):
        read_results(CSV.encode(), totals=[])


def test_a_path_with_no_file(tmp_path):
    assert "no file to read" in str(stop(tmp_path / "results.csv"))


def test_several_sheets(tmp_path):
    with pd.ExcelWriter(tmp_path / "r.xlsx") as book:
        for name in ("old", "new"):
            pd.DataFrame({"true": [name], "pred": [name]}).to_excel(book, sheet_name=name)
    assert list(stop(tmp_path / "r.xlsx").questions["sheet"].values()) == ["old", "new"]
    assert list(read_results(tmp_path / "r.xlsx", sheet="new")) == ["new"]


def test_limits(tmp_path):
    with (tmp_path / "large.csv").open("wb") as file:
        file.truncate(100_000_001)
    assert "100 MB" in str(stop(tmp_path / "large.csv"))
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(50_000_001))
    assert "50 MB" in str(stop(packed.getvalue()))
    assert "2,000,000 lines" in str(stop("true,pred\n" + "a,a\n" * 2_000_000))
    assert "6,000,000 cells" in str(stop("a,b,c,d,e,f,g,h,i,j,k\n" * 1_000_000))
    assert "2,000,000 labels" in str(
        stop("true,pred\n" + f"{'a|' * 999}a,a\n" * 2001, label_separator="|")
    )
    assert "2,500 columns" in str(stop("a," * 2500 + "a"))
    assert "3,000,000 cells" in str(stop(json.dumps([{n: 0} for n in range(2000)])))
    assert "3,000,000 cells" in str(stop('[{"a": [' + "1," * 3_000_000 + "1]}]"))
    assert "50,000 classes" in str(stop(pd.DataFrame({"true": range(50_001), "pred": 0})))
    with pytest.raises(ValueError, match="up to 2,000 classes"):
        _ = read_results(pd.DataFrame({"true": range(2001), "pred": range(2001)})).matrix


def test_a_column_called_label_is_the_truth_only_beside_a_known_prediction():
    assert set(stop("sentiment,label\n" + ROWS).questions) == {"true", "predicted"}
    assert read_results(("label,pred\n" + ROWS).encode()).roles["label"] == "truth"


@pytest.mark.parametrize(
    ("true", "options"), [("\"['cat', 'dog']\"", {}), ("cat;dog", {"label_separator": ";"})]
)
def test_lists_that_are_written_in_two_ways(true, options):
    error = stop("true,pred\n" + f'{true},"cat, dog"\n' * 3, **options)
    assert "Row 2 has 'cat, dog'" in str(error) and error.questions == {}


def test_columns_that_share_no_label_are_offered_no_answer():
    error = stop("true,pred\n" + "1,True\n0,False\n" * 5)
    assert "'true' has '1', '0', but 'pred' has 'True', 'False'" in str(error)
    assert error.questions == {}


def test_a_last_row_that_has_a_known_class_is_not_offered_for_cutting():
    assert set(stop(CSV + "bird,a\n").questions) == {"as_written"}
    assert set(stop(CSV + "Total,24\n").questions) == {"as_written", "last_row"}


def test_following_the_advice_on_a_missing_answer_counts_it_as_a_miss():
    error = stop(CSV + "b,\n", as_written=True)
    assert "Row 26 has a missing label in the column 'pred'" in str(error)
    assert list(error.questions) == ["leave_out"] and 'leave_out=[""]' in str(error)
    assert tuple(read_results(f"{CSV}b,\n".encode(), leave_out=[""])["b"]) == (7, 1, 2)
    content = (CSV + "b,no answer\n" * 2).encode()
    assert "never the true class: 'no answer'" in read_results(content).remarks[0]
    results = read_results(content, leave_out=["no answer"])
    assert (list(results), tuple(results["b"]), results.remarks) == ([*"abc"], (7, 1, 3), ())


def test_an_entity_does_not_run_on_into_the_next_numbered_sentence():
    rows = "1,O,O\n1,B-LOC,B-LOC\n2,O,I-LOC\n2,B-PER,B-PER\n"
    results = read_results(f"sentence_id,true,pred\n{rows}".encode(), tags="entities")
    assert tuple(results["LOC"]) == (1, 1, 0)


def test_sentences_of_other_tags_than_bio_are_not_scored_as_sets():
    draw = random.Random(0)
    tags = ["DET", "NOUN", "VERB", "ADJ"]
    rows = [[" ".join(draw.choices(tags, k=3 + n % 5)) for _ in "tp"] for n in range(12)]
    frame = pd.DataFrame(rows, columns=["true", "pred"])
    assert "label_separator" in stop(frame).questions
    assert "sentence of tags" in str(stop(frame, label_separator=" "))
