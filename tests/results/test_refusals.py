import zipfile

import pandas as pd
import pytest
from sklearn.metrics import classification_report

from prf_lesson import ResultsError, read_results

REPORT = [0, 1, 1, 0], [0, 1, 0, 0]
REPORT_FRAME = pd.DataFrame(classification_report(*REPORT, output_dict=True))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("\n , \n", "empty"),
        ("true,pred\n", "no rows"),
        ("a\nb\nc", "one column"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "binary"),
        ("true,pred\na,a\n\nb,\n", "Row 4 has a missing label"),
        ("id,true,pred\n1,a,a\n2,,\n", "Row 3 has a missing label"),
        ("true,pred\na,a\nwindow, float,a\n", "Row 3 has 3 cells"),
        ('true,pred,note\na,a,"5 inch\nb,b,x\n', "Row 2 has a stray or unclosed quot"),
        ("true,pred\ncat,cat\nCat,dog\n", "'Cat' in row 3 and 'cat' in row 2.*ignore_case="),
        ("true,pred\n1,0.93\n0,0.12\n", "Row 2 has '0.93'.*probabilit"),
        ("true;pred\n1;0,93\n0;0,12\n", "probabilit"),
        ("true,pred\ncat,0\ndog,1\n", "share no label"),
        ("true,pred\na;b,a\nb,\n", 'label_separator=";"'),
        ('true,pred\n"a, b",a\nb,b\n', 'label_separator=","'),
        ("first,second\na,a\n", "'first', 'second'.*true= and predicted="),
        ("gold,label,pred\na,a,a\n", "true= and predicted="),
        ("Predictions\n,a,b\na,5,1\nb,2,3", "rows="),
        ("true;pred\n('a', 'b');('a',)", "label_separator="),
        ("true,pred\na,a\nb,a\nTotal,2", "Row 4, 'Total'"),
        (",a,b\nTP,1,2\nFP,3,4\nFN,5,6", "Transpose"),
        ("tp,fp,fn\n5,2,1\n6,4,3\n4,1,3\n15,7,7", "Row 5 is the exact sum"),
        ("true,a,b\na,#DIV/0!,1\nb,2,3", "Row 2 has '#DIV/0!'"),
        (",a,b\na,5,1\nb,2,3", "rows="),
        ("true,a,b\na,0.9,0.1\nb,0.25,0.75", "Row 2.*normalised"),
        ("true,a,b\na,90%,10%\nb,25%,75%", "normalised"),
        ("true,a,b,Total\na,5,1,7\nb,2,3,5", "not the sum"),
        (classification_report(*REPORT), "classification report"),
        (REPORT_FRAME.to_csv(), "classification report"),
        (REPORT_FRAME.T.to_csv(), "classification report"),
        ("class,tp,fp,fn\na,1,-2,3", "Row 2 has '-2'"),
        ("class,tp,fp,fn\na,1,,3", "Row 2 has ''"),
        ("class;tp;fp;fn\na;1.000;2;3", "thousands"),
        ("class,tp,fp,fn\na,1,2,3\na,1,2,3", "Rows 2 and 3"),
        ("class,tp,fp,fn\na,1,2,3\nb,1,1,1\nTotal,9,9,9", "Row 4.*not the sum"),
    ],
)
def test_the_cause_is_named(tmp_path, content, cause):
    path = tmp_path / "results.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    with pytest.raises(ResultsError, match=cause):
        read_results(path)


def test_a_first_item_is_not_taken_for_a_header(tmp_path):
    (tmp_path / "r.csv").write_text("cat,dog\ncat,cat\ndog,dog\n")
    with pytest.raises(ResultsError, match="Add a header"):
        read_results(tmp_path / "r.csv", true="cat", predicted="dog")


def test_indicator_rows_are_not_labels(tmp_path):
    (tmp_path / "r.csv").write_text("true;pred\n[1, 0, 1];[1, 0, 0]")
    with pytest.raises(ResultsError, match="indicators"):
        read_results(tmp_path / "r.csv", label_separator=",")


def test_several_sheets(tmp_path):
    with pd.ExcelWriter(tmp_path / "r.xlsx") as book:
        for name in ("old", "new"):
            pd.DataFrame({"true": [name], "pred": [name]}).to_excel(book, sheet_name=name)
    with pytest.raises(ResultsError, match=r"'old', 'new'.*sheet="):
        read_results(tmp_path / "r.xlsx")
    assert list(read_results(tmp_path / "r.xlsx", sheet="new")) == ["new"]


def test_limits(tmp_path):
    with (tmp_path / "large.csv").open("wb") as file:
        file.truncate(200_000_001)
    with zipfile.ZipFile(tmp_path / "packed.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as z:
        z.write(tmp_path / "large.csv", "xl/worksheets/sheet1.xml")
    for name in ("large.csv", "packed.xlsx"):
        with pytest.raises(ResultsError, match="limit is 200 MB"):
            read_results(tmp_path / name)

    ids = tmp_path / "ids.csv"
    ids.write_text("true,pred\n" + "".join(f"{k},{k}\n" for k in range(50_000)))
    assert len(read_results(ids)) == 50_000
    ids.write_text(ids.read_text() + "x,x\n")
    with pytest.raises(ResultsError, match="50,000 classes"):
        read_results(ids)
