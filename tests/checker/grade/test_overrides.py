import json
import zipfile
from pathlib import Path

import openpyxl
import pytest

from checker.check.comparison import Verdict
from checker.grade.overrides import load_overrides
from checker.grade.result import Result
from checker.grade.score import Override, add_score
from reference.formats import InputError
from tests.helpers.commands import MODEL, write_file
from tests.helpers.downloads import SHEETS, make_moodle_upload, write_files
from tests.helpers.marks import (
    WRONG,
    create_marks,
    read_table,
    update_expecting_error,
    update_marks,
)

HEADER = "student,id,score,adjustment,comment\n"
RESULTS = {
    path: Result(path, student, "", Verdict.AC, 1, id=id, feedback=f"{path}.html")
    for path, student, id in [
        ("a", "José Ruiz", "00123"),
        ("x/alex", "alex", ""),
        ("y/alex", "alex", ""),
    ]
}


def test_override_reaches_every_output_and_outlasts_a_resubmission():
    files = make_moodle_upload("One", 101, {"a.pdf": ""}) | make_moodle_upload(
        "Two", 102, {"a.py": WRONG}
    )
    sheet = write_file("book.csv", SHEETS["moodle"].replace("7.00", ""))
    create_marks(write_files("class", files), "--gradebook", sheet)
    assert Path("marks/overrides.csv").read_text("utf-8-sig") == HEADER
    overrides = HEADER + 'One,,70,,"By hand, <b>well</b> done"\n,102,,-10,A day late\n'
    write_file("marks/overrides.csv", overrides)

    stderr = update_marks().stderr
    assert "One (101): no mark -> 70" in stderr and "Two (102): 50 -> 40" in stderr
    rows = [(row["score"], row["computed_score"], row["comment"][:7]) for row in read_table()]
    assert rows == [("70", "", "By hand"), ("40.0", "50.0", "A day l")]
    assert [row["Grade"] for row in read_table("marks/gradebook.csv")] == ["14.00", "8.00"]
    header, *cells = openpyxl.load_workbook("marks/marks.xlsx").active.values
    assert [row[header.index("score")] for row in cells] == [70, 40]
    page = Path("marks/feedback/One_101.html").read_text()
    assert "<b>70</b>" in page and "&lt;b&gt;well" in page and "not a mark" not in page
    assert "A day late" not in page and "A day late" in Path("marks/report.html").read_text()
    with zipfile.ZipFile("marks/feedback.zip") as archive:
        assert archive.read("One_101_assignsubmission_file/feedback.html").decode() == page

    process = update_marks(
        write_files("late", make_moodle_upload("Two", 102, {"a.py": MODEL})), "--json"
    )
    result = json.loads(process.stdout)
    assert (result["score"], result["computed_score"], result["comment"]) == (90, 100, "A day late")
    assert "Two (102) handed in something new" in process.stderr
    assert Path("marks/overrides.csv").read_text() == overrides

    write_file("marks/overrides.csv", HEADER + "\nNobody,,1,,\n")
    assert "overrides.csv: line 3: student 'Nobody' matches 0" in update_expecting_error("late")


@pytest.mark.parametrize(
    "content",
    [
        HEADER + ",00123,12.5,-2,Bien\n",
        HEADER + ",123.0,12.5,-2,Bien\n",
        HEADER + "jose\u0301  RUIZ,,12.5,−2,Bien",
        "\ufeffStudent;ID;Score;Adjustment;Comment\r\n;;;;\r\nJosé Ruiz;123;12,5;-2;Bien\r\n",
        "Week 3\ncomment\tid\tstudent\tadjustment\tscore\tnote\nBien\t123\t\t-2\t12.50\tx\n".encode(
            "utf-16"
        ),
    ],
)
def test_file_variants_give_the_same_override(content):
    assert load_overrides(str(write_file("o.csv", content)), RESULTS) == {"a": (12.5, -2, "Bien")}


def test_namesake_is_named_by_page():
    assert list(load_overrides(str(write_file("o.csv", HEADER + "y/alex.html,,1")), RESULTS)) == [
        "y/alex"
    ]


@pytest.mark.parametrize(
    "lines, error",
    [
        ("alex,,1,,", "line 2: student 'alex' matches 2 students.*x/alex.html, y/alex.html"),
        (',123,,,"a\nb"\n,9,1,,', "line 4: id '9' matches 0"),
        ("alex,123,1,,", "line 2: id '123' belongs to José Ruiz"),
        (",,1,,", "line 2: student '' matches 0"),
        (",123,1,,\nJosé Ruiz,,,-5,", "line 3: .* already has a line"),
        (",123,101,,", "line 2: score must be a number from 0 to 100, not '101'"),
        (",123,nan,,", "line 2: score must be"),
        (",123,,-10%,", "line 2: adjustment must be"),
        (",123,12,5,,late", "line 2: more cells than the header"),
        (",123,,,\udce9", "line 2: not UTF-8"),
    ],
)
def test_invalid_line_is_refused_with_its_number(lines, error):
    write_file("o.csv", (HEADER + lines).encode(errors="surrogateescape"))
    with pytest.raises(InputError, match=f"^o.csv: {error}"):
        load_overrides("o.csv", RESULTS)


@pytest.mark.parametrize(
    "verdict, override, expected",
    [
        (Verdict.AC, Override(adjustment=5), 100),
        (Verdict.CE, Override(adjustment=-5), 0),
        (Verdict.NG, Override(adjustment=5), None),
        (Verdict.NG, Override(0), 0),
        (Verdict.AC, Override(80, -10), 70),
    ],
)
def test_final_score_stays_within_bounds(verdict, override, expected):
    assert add_score(Result("a", "a", "", verdict, 1), "tests", override).score == expected
