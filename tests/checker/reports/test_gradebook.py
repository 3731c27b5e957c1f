import csv
import io

import pytest

from checker.check.comparison import Verdict
from checker.csv_editor import Sheet
from checker.grade.result import Result
from checker.reports.gradebook import Gradebook
from reference.formats import InputError
from tests.helpers.commands import replace_checked
from tests.helpers.downloads import SHEETS

# What becomes of each sheet when Student One scores 62.5 of 100.
CHANGES = {
    "moodle": ("Submitted,,", "Submitted,12.50,"),
    "moodle in German": ("abgegeben,,", 'abgegeben,"12,50",'),
    "canvas": ("one,A,,", "one,A,12.50,"),
    "blackboard": ('"Needs Grading"', '"12.50"'),
}


def make_result(id, score, student="Student"):
    return Result(
        f"{student}_{id}_assignsubmission_file", student, "", Verdict.WA, 8, id=id, score=score
    )


RESULTS = [
    make_result("101", 62.5),
    make_result("ONE", 62.5),
    make_result("102", None),
    make_result("two", None),
]


def fill_gradebook(content, results=RESULTS, column=None, out_of=None, written=None, force=False):
    sheet = Sheet(content.encode() if isinstance(content, str) else content)
    gradebook = Gradebook(sheet, column, out_of)
    gradebook.written = written or {}
    summary = gradebook.fill(results, force)
    return sheet.to_bytes(), "\n".join(summary)


def rewrite_csv(text, **dialect):
    saved = io.StringIO()
    csv.writer(saved, **dialect).writerows(csv.reader(io.StringIO(text.removeprefix("\ufeff"))))
    return saved.getvalue()


FILE_VARIANTS = {
    "as it came": str.encode,
    "BOM and CRLF": lambda text: rewrite_csv(text).encode("utf-8-sig"),
    "CR": lambda text: rewrite_csv(text, lineterminator="\r\n").replace("\r\n", "\r").encode(),
    "no last line break": lambda text: text.rstrip().encode(),
    "semicolons": lambda text: rewrite_csv(text, delimiter=";").encode(),
    "decimal commas": lambda text: (
        rewrite_csv(text, delimiter=";").replace(".", ",").encode("cp1252")
    ),
    "UTF-16 with tabs": lambda text: rewrite_csv(text, delimiter="\t").encode("utf-16"),
    "all quoted": lambda text: rewrite_csv(text, quoting=csv.QUOTE_ALL).encode(),
    "title and blank rows": lambda text: f"Marks, week 3\n\n{rewrite_csv(text)},,,\n\n".encode(),
    "upper case": lambda text: text.upper().encode(),
    "ids with a point": lambda text: text.replace(",101,", ",101.0,").encode(),
    "Excel's hint": lambda text: f"sep=;\n{rewrite_csv(text, delimiter=';')}".encode(),
}


@pytest.mark.parametrize("variant", FILE_VARIANTS)
@pytest.mark.parametrize("platform", SHEETS)
def test_only_one_cell_changes_in_any_file_variant(platform, variant):
    save, sheet = FILE_VARIANTS[variant], SHEETS[platform]
    assert fill_gradebook(save(sheet))[0] == save(replace_checked(sheet, *CHANGES[platform]))


def test_gradebook_lists_unmatched_students():
    _, summary = fill_gradebook(
        SHEETS["canvas"], [make_result("101", None), make_result("999", 50, "Stranger")]
    )
    assert "0 filled in" in summary and "not graded: One, Student (101)" in summary
    assert "no submission: Two, Student (102)" in summary and "gradebook: Stranger (999)" in summary


def test_ambiguous_column_is_refused():
    sheet = replace_checked(SHEETS["canvas"], "Current Score", "Essay (556)")
    with pytest.raises(InputError, match=r"--column, among 'K-means \(555\)', 'Essay \(556\)'"):
        fill_gradebook(sheet)
    with pytest.raises(InputError, match="no columns are named 'K'"):
        fill_gradebook(sheet, column="K")
    with pytest.raises(InputError, match="--out-of"):
        fill_gradebook(sheet, column="Essay")
    assert b"one,A,,5.00" in fill_gradebook(sheet, column="556", out_of=8, force=True)[0]
    assert b"one,A,12.50," in fill_gradebook(sheet, column="k-means")[0]


def test_group_id_is_not_taken_for_a_participant_id():
    sheet = "Identifier,Full name,Group,Grade,Maximum grade\nParticipant 1,One,Team B,{},10\n"
    sheet += "Participant 2,Two,Team_A,{},10\nParticipant 3,Three,Team_A,{},10\n"
    results = [make_result("1", 50, "Team A"), make_result("2", 100, "Renamed")]
    content, _ = fill_gradebook(sheet.format("", "", ""), results)
    assert content.decode() == sheet.format("", "5.00", "5.00")


def test_unpadded_id_matches_and_duplicate_id_does_not():
    results = [make_result("00101", 50), make_result("102", 50), make_result("102", 100)]
    assert fill_gradebook(SHEETS["canvas"], results)[0].decode() == replace_checked(
        SHEETS["canvas"], "A,,", "A,10.00,"
    )


@pytest.mark.parametrize(
    "content, cause",
    [
        ("", "not a gradebook"),
        ("name,mark\nOne,1\n", "not a gradebook"),
        (b"PK\x03\x04", "save it as CSV"),
        (b"\xff\xfea", "UTF-16"),
        ('Student,ID\n"One,101\n', "line 2: a quotation mark"),
    ],
)
def test_other_files_are_refused(content, cause):
    with pytest.raises(InputError, match=cause):
        fill_gradebook(content)


def fill_worksheet(title, cells, results):
    """Return the grades and the summary of a worksheet with `cells` in a column named `title`."""
    rows = [f"Participant {id},Name {id},{cell},,100" for id, cell in enumerate(cells, 1)]
    sheet = "\n".join([f"Identifier,Full name,{title},Grade,Maximum grade", *rows])
    content, summary = fill_gradebook(sheet, results)
    return [line.split(",")[3] for line in content.decode().splitlines()[1:]], summary


def test_marker_who_handed_in_gives_nobody_else_a_mark():
    results = [make_result("1", 100, "Name 1"), make_result("2", 50, "Name 2")]
    assert fill_worksheet("Marker", ["Name 1"] * 3, results)[0] == ["100.00", "50.00", ""]
    assert fill_worksheet("Marker", ["Tutor"] * 2, [make_result("9", 100, "Tutor")])[0] == ["", ""]


@pytest.mark.parametrize("title", ["Group", "Gruppe", "グループ"])
def test_group_names_are_compared_as_moodle_cleans_them(title):
    results = [make_result("7", 100, "Team 1.1"), make_result("8", 50, "AB C")]
    grades, _ = fill_worksheet(title, ["Team 1.1", "Team 11", "A/B_C", "team 1.1"], results)
    assert grades == ["100.00", "", "50.00", ""]


def test_group_that_is_not_in_the_worksheet_fills_no_participant():
    assert fill_worksheet("Group", ["Blue", "Blue"], [make_result("1", 100, "Red")])[0] == ["", ""]
    results = [make_result("1", 100, "Blue-Name 1"), make_result("2", 50, "Name 2")]
    assert fill_worksheet("Group", ["Blue", "Blue"], results)[0] == ["100.00", "50.00"]


def test_colliding_groups_are_listed_and_not_filled():
    grades, summary = fill_worksheet("Group", ["A/B", "A:B"], [make_result("1", 100, "AB")])
    assert grades == ["", ""] and "AB (1)" in summary


def test_group_under_an_unknown_title_does_not_fill_the_participant_with_its_id():
    results = [make_result("1", 100, "Team A")]
    assert fill_worksheet("Hópur", ["Team B", "Team A"], results)[0] == ["", ""]


@pytest.mark.parametrize("cell", ["EX", "N/A", "17"])
def test_foreign_cell_is_kept_and_listed_unless_forced(cell):
    sheet = replace_checked(SHEETS["canvas"], "one,A,,", f"one,A,{cell},")
    content, summary = fill_gradebook(sheet, written={"102": ["17.00"]})
    assert content.decode() == sheet and f"(101) has {cell}, not 12.50" in summary
    content, summary = fill_gradebook(sheet, force=True)
    assert b"one,A,12.50," in content and f"replaced: One, Student (101) {cell} -> 12.50" in summary


def test_own_earlier_value_is_replaced_or_withdrawn():
    written = {"102": ["7.00"]}
    assert (
        b"two,A,10.00,"
        in fill_gradebook(SHEETS["canvas"], [make_result("102", 50)], written=written)[0]
    )
    assert (
        b"two,A,,"
        in fill_gradebook(SHEETS["canvas"], [make_result("102", None)], written={"102": ["7.00"]})[
            0
        ]
    )
