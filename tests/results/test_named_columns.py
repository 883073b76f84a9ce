import pytest

from prf_lesson import ResultsError, read_columns


@pytest.mark.parametrize(
    "content",
    [
        b"id,true,a,b\n1,red fox,ox,ox\n2,ox,red fox,ox\n3,ox,ox,red fox\n",
        "Run 3\r\n\r\nb;true;a\r\nox; red  fox ;ox\r\n;;\r\nox;ox;red fox\r\nred fox;ox;ox".encode(
            "utf-16"
        ),
        b"true\ta\tb\n1\tred fox\tox\tox\n2\tox\tred fox\tox\n3\tox\tox\tred fox\n",
    ],
)
def test_a_file_as_people_save_it(tmp_path, content):
    (tmp_path / "mine").write_bytes(content)
    columns = read_columns(tmp_path / "mine", "true", "a", "b")
    assert columns == [
        ["red fox", "ox", "ox"],
        ["ox", "red fox", "ox"],
        ["ox", "ox", "red fox"],
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("true,model\nx,x", "no column 'a'"),
        ("true,a\nx,x\ny,\nx,y", "Row 3 has a missing label in the column 'a'"),
        ("true,a\nx,#N/A", "Row 2 has '#N/A'"),
        ("true,a\nCat,cat", "ignore_case=True"),
        ("true,a\n" + "0,False\n1,True\n" * 2, "share no label"),
        ("true,a\n0,0.1\n1,0.8", "probability"),
        ("true,a\nx;y,x\ny,y", "list of labels"),
        ("true,a\nx,x\ny,x\ny,y\nx,x\nAccuracy,0.75", "Row 6 has '0.75'"),
    ],
)
def test_what_cannot_be_read_is_named(tmp_path, text, cause):
    (tmp_path / "mine.csv").write_text(text)
    with pytest.raises(ResultsError, match=cause):
        read_columns(tmp_path / "mine.csv", "true", "a")


def test_counts_a_footer_and_lists(tmp_path):
    (tmp_path / "mine.csv").write_text("true,a,b,n\nx,x,y,2\ny,y,y,1\ny,x,x,1\nall,0.75,0.25,4")
    columns = read_columns(tmp_path / "mine.csv", "true", "a", "b", last_row=4, count="n")
    assert columns == [[*"xxyy"], [*"xxyx"], [*"yyyx"]]
    (tmp_path / "mine.csv").write_text("true,a\nx;y,x\ny,y")
    with pytest.raises(ResultsError, match="one label in each cell"):
        read_columns(tmp_path / "mine.csv", "true", "a", label_separator=";")


def test_a_class_may_have_the_name_of_its_column():
    content = b"spam,a,b\nspam,spam,ham\nham,ham,ham\nspam,spam,ham\nham,spam,ham\n"
    true, a, _ = read_columns(content, "spam", "a", "b")
    assert (true, a) == (["spam", "ham", "spam", "ham"], ["spam", "ham", "spam", "spam"])


def test_groups_come_last_and_stay_with_their_rows():
    content = b"plot,set,true,a,n\n1,test,x,x,2\n2,train,x,y,5\n\n3.0,test,y,x,1\n4,test,y,y,0\n"
    columns = read_columns(content, "true", "a", groups="plot", only=("set", "test"), count="n")
    assert columns == [[*"xxy"], [*"xxx"], [*"113"]]
    assert "the group in 'plot'" in columns.how[1]


@pytest.mark.parametrize("names", [("n", "count"), ("model", "split"), ("0", "size")])
def test_a_model_is_never_taken_for_a_count_or_a_filter(names):
    content = f"true,{','.join(names)}\n1,1,2\n2,2,2\n2,3,1\n3,3,3\n".encode()
    assert read_columns(content, "true", *names) == [[*"1223"], [*"1233"], [*"2213"]]


def test_groups_are_never_taken_for_a_count_or_a_filter():
    content = b"true,a,n,model\nx,x,4,p\nx,y,7,p\ny,y,7,q\n"
    assert read_columns(content, "true", "a", groups="n", only=())[-1] == [*"477"]
    assert read_columns(content, "true", "a", groups="model", count="")[-1] == [*"ppq"]


def test_the_groups_are_checked_as_the_labels_are():
    content = "true,a,patient\nx,x,P001\nx,y,p001\ny,y,P002\ny,y,{}\n"
    with pytest.raises(ResultsError, match=r"'p001' .* 'P001' .* nearly alike"):
        read_columns(content.format("P003").encode(), "true", "a", groups="patient")
    options = {"groups": "patient", "ignore_case": True}
    *_, patients = read_columns(content.format("P003").encode(), "true", "a", **options)
    assert patients == ["P001", "P001", "P002", "P003"]
    with pytest.raises(ResultsError, match="Row 5 has 'NA' in the column 'patient'"):
        read_columns(content.format("NA").encode(), "true", "a", **options)


def test_every_model_is_checked_and_remarked_on():
    content = b"true,a,b\nx,x,x\nx,y,x\ny,y,y\n"
    [remark] = read_columns(content, "true", "a", "b").remarks
    assert remark.startswith("The column 'b' equals the true class")
    with pytest.raises(ResultsError, match="Row 5 has 'NULL' in the column 'b'"):
        read_columns(content + b"y,y,NULL", "true", "a", "b")


def test_all_the_models_share_one_spelling_and_one_footer():
    content = b"true,a,b\nx,x,x\ny,y,X\nx,x,y\nx,x,x\nscore,0.9,0.8"
    columns = read_columns(content, "true", "a", "b", last_row=5, ignore_case=True)
    assert columns == [[*"xyxx"], [*"xyxx"], [*"xxyx"]]


@pytest.mark.parametrize(
    ("models", "options", "cause"),
    [
        ((), {}, "at least one model"),
        (("true",), {}, "their own column"),
        (("aa",), {}, "no column 'aa'"),
        (("a",), {"groups": "site"}, "no column 'site'"),
        (("a",), {"groups": "plot", "count": ""}, "Row 3 has a missing label in the column 'plot'"),
        (("a",), {"count": "a"}, "their own column"),
        (("a",), {"count": "big"}, "add up to 100,000,000,001 items"),
        (("a",), {"leave_out": ["x"], "count": ""}, "'x' is a true class.*compare.*labels="),
        (("a",), {"shape": "matrix"}, "one label in each cell"),
    ],
)
def test_a_call_that_cannot_be_obeyed(models, options, cause):
    content = b"true,a,plot,big\nx,x,1,100000000000\ny,x,,1\n"
    with pytest.raises(ResultsError, match=cause):
        read_columns(content, "true", *models, **options)


@pytest.mark.parametrize("option", ["cuont", "predicted", "models"])
def test_an_unknown_option_is_refused(option):
    with pytest.raises(TypeError, match=option):
        read_columns(b"true,a\nx,x", "true", "a", **{option: "a"})
