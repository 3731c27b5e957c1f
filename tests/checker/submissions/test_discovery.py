"""Each entry of a class is in exactly one row, or is reported as skipped."""

import os
import tempfile
import unicodedata
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from checker.submissions.discovery import Discovery
from reference.formats import InputError
from tests.helpers.commands import (
    MODEL,
    grade,
    run_expecting_error,
    run_lloyd,
    write_file,
    write_test_cases,
)
from tests.helpers.downloads import (
    OTHER_MODEL,
    PLATFORMS,
    TWO_FILES,
    create_notebook,
    create_zip,
    make_blackboard_upload,
    make_brightspace_upload,
    make_canvas_upload,
    make_git_upload,
    make_moodle_upload,
    write_files,
)

ONE = {"main.py": MODEL}


def discover_rows(*paths, **options):
    submissions = [
        s.shortlist_programs(None) for s in Discovery(map(str, paths), **options).submissions
    ]
    return sorted((s.student, s.id, " ".join(p.name for p in s.programs)) for s in submissions)


def discover_in_zip_and_directory(files):
    """Return the rows of `files`, which must be the same in a zip and in a directory."""
    from_zip = discover_rows(write_file("class.zip", create_zip(files)))
    assert discover_rows(write_files("class", files)) == from_zip
    return from_zip


@pytest.mark.parametrize("enclosing", ["", "Course/", "Course/Week 3/"])
@pytest.mark.parametrize("platform", PLATFORMS)
def test_enclosing_directories_and_ignored_files_change_nothing(platform, enclosing):
    files = platform("one", 101, ONE) | platform("two", 102, TWO_FILES)
    files = {enclosing + name: text for name, text in files.items()}
    files |= {"__MACOSX/Course/._main.py": "", ".DS_Store": ""}
    ids = ("", "") if platform is make_git_upload else ("101", "102")
    assert [row[:2] for row in discover_in_zip_and_directory(files)] == [
        ("one", ids[0]),
        ("two", ids[1]),
    ]


@pytest.mark.parametrize(
    "name, student, id",
    [
        ("Student One_7_assignsubmission_file_/main.py", "Student One", "7"),
        ("Student One_7_assignsubmission_file_a_1_assignsubmission_file_b.py", "Student One", "7"),
        ("Default group_assignsubmission_file/main.py", "Default group", ""),
        ("Group 1_7_assignsubmission_file/main.py", "Group 1", "7"),
        ("onestudent_LATE_123_4567_main.py", "onestudent", "123"),
        ("onestudent_123_4567_20261234_hw_1_2_main.py", "onestudent", "123"),
        ("team_1_123_4567_main.py", "team_1", "123"),
        ("élève_7_4567_main.py", "élève", "7"),
        ("LATE_anon_aB3x9_4567_main.py", "anon", "aB3x9"),
        ("HW_one_attempt_2026-10-02-09-15-00_main.py", "one", "one"),
        ("HW_1_one_attempt_2026-10-02-09-15-00_main.py", "HW_1_one", ""),  # or is it 1_one?
        ("शर्माराहुल_123_4567_main.py", "शर्माराहुल", "123"),
        ("สมศักดิ์ใจดี_LATE_123_4567_main.py", "สมศักดิ์ใจดี", "123"),
        ("00123-45 - One - Two - Sep 20, 2026 1035 AM - my - main.py", "One - Two", "00123"),
        ("kmeans_1_2_final.py", "kmeans_1_2_final", ""),
    ],
)
def test_upload_name_gives_student_and_id(name, student, id):
    ((*owner, entry),) = discover_in_zip_and_directory({name: MODEL})
    assert owner == [student, id] and entry.endswith(".py")


@pytest.mark.parametrize(
    "stems", [["one_2026_100_kmeans", "two_2026_100_kmeans"], ["hw_100_200_final", "two"]]
)
def test_names_resembling_canvas_are_plain_files(stems):
    assert discover_in_zip_and_directory({f"{stem}.py": MODEL for stem in stems}) == [
        (s, "", f"{s}.py") for s in stems
    ]


@pytest.mark.parametrize("platform", PLATFORMS[:-1])
def test_namesakes_get_separate_rows(platform):
    files = platform("twin", 101, ONE) | platform("twin", 102, ONE)
    assert discover_in_zip_and_directory(files) == [
        ("twin", "101", "main.py"),
        ("twin", "102", "main.py"),
    ]


def test_last_attempt_counts():
    files = make_brightspace_upload("One", 1, {"a.py": MODEL}, "Sep 30, 2026 1159 PM")
    files |= make_brightspace_upload("One", 1, {"b.py": MODEL}, "Oct 2, 2026 105 PM")
    files |= make_brightspace_upload("One", 1, {"c.py": MODEL}, "Oct 2, 2026 1259 PM")
    files |= make_brightspace_upload("One", 1, {"d.py": MODEL}, "Oct 2, 2026 959 AM")
    assert discover_in_zip_and_directory(files) == [("One", "1", "b.py")]


def test_blackboard_username_may_contain_underscores():
    files = make_blackboard_upload("One (Jr)", "s_01", {"a.py": MODEL}, "2026-10-02-09-15-00")
    files |= make_blackboard_upload("One (Jr)", "s_01", {"b.py": MODEL}, "2026-10-11-08-00-00")
    files |= make_blackboard_upload("Two", "s_02", {})
    files |= {"K_means_s_03_attempt_2026-10-02-09-15-00_c.py": MODEL}
    assert discover_in_zip_and_directory(files) == [
        ("One (Jr)", "s_01", "b.py"),
        ("Two", "s_02", ""),
        ("s_03", "s_03", "c.py"),
    ]


def test_online_text_belongs_to_its_student():
    files = make_moodle_upload("One", 1, ONE)
    for owner in "One_1", "Two_2":
        files[f"{owner}_assignsubmission_onlinetext/onlinetext.html"] = "<p>See my file</p>"
    assert discover_in_zip_and_directory(files) == [("One", "1", "main.py"), ("Two", "2", "")]
    files = make_canvas_upload("one", 101, ONE) | {
        "one_101_text.html": "",
        "two_LATE_102_link.html": "",
    }
    assert discover_rows(write_files("canvas", files)) == [
        ("one", "101", "main.py"),
        ("two", "102", ""),
    ]


def test_repeated_canvas_upload_replaces_the_first():
    files = make_canvas_upload("one", 101, {"main.py": MODEL, "main-1.py": OTHER_MODEL})
    files |= make_canvas_upload("two", 102, {"part-1.py": MODEL, "part-2.py": OTHER_MODEL})
    assert discover_in_zip_and_directory(files) == [
        ("one", "101", "main-1.py"),
        ("two", "102", "part-1.py part-2.py"),
    ]


def test_upload_named_alone_is_one_student():
    write_files(
        ".", make_moodle_upload("One", 1, TWO_FILES) | make_canvas_upload("two", 102, TWO_FILES)
    )
    assert [row[:2] for row in discover_rows("One_1_assignsubmission_file/")] == [("One", "1")]
    assert [row[:2] for row in discover_rows(*(n for n in os.listdir() if "two" in n))] == [
        ("two", "102")
    ]


def test_plain_directory_is_a_class_unless_it_is_one_program():
    files = {"main.py": MODEL, "one.py": MODEL, "one.pdf": "", "two.pdf": ""}
    assert discover_in_zip_and_directory(files) == [
        ("main", "", "main.py"),
        ("one", "", "one.py"),
        ("two", "", ""),
    ]
    assert [row[0] for row in discover_rows(write_files("project", TWO_FILES))] == ["project"]


def test_lone_subdirectory_is_one_student():
    assert discover_rows(write_files("class", {"one/a.py": MODEL, "one/b.py": OTHER_MODEL})) == [
        ("one", "", "a.py b.py")
    ]


def test_enclosing_zip_is_expanded():
    write_file("here/class.zip", create_zip({"class/one.py": MODEL, "class/two.py": MODEL}))
    assert (
        discover_rows("here/class.zip")
        == discover_rows("here")
        == [("one", "", "one.py"), ("two", "", "two.py")]
    )


def test_class_named_like_a_canvas_upload_is_a_class():
    files, name = {"one.py": MODEL, "two.py": MODEL}, "cs_101_2026_all"
    assert (
        len(discover_rows(write_files(name, files)))
        == len(discover_rows(write_file(f"{name}.zip", create_zip(files))))
        == 2
    )
    assert discover_rows(write_file("one_101_2026_work.zip", create_zip(ONE)))[0][:2] == (
        "one",
        "101",
    )


def test_tests_reports_and_tools_get_no_row():
    others = "tests/1.in", "tests/1.ans", "2.in", "marks.csv", "report.html", "README.md"
    others += "out/results.jsonl", "out/marks.csv", "out/feedback/one.html", "env/pyvenv.cfg"
    files = dict.fromkeys(others, "") | {"env/bin/a.py": MODEL, "one.py": MODEL}
    assert discover_in_zip_and_directory(files | {"two/Main.kt": "", "two/1.in": ""}) == [
        ("one", "", "one.py"),
        ("two", "", ""),
    ]


def test_empty_class_is_refused():
    with pytest.raises(InputError, match=r"^class\.zip: no submission"):
        discover_rows(write_file("class.zip", create_zip({"index.html": ""})))


@pytest.mark.parametrize(
    "files",
    [
        {"main.py": MODEL, "report.pdf": "", "plot.py": "import matplotlib"},
        {"src/a.py": MODEL, "README.md": ""},
        {"hw3.py": MODEL, "test_hw3.py": "", "notes.md": "", ".git/HEAD": ""},
        TWO_FILES | {"plot.py": "import matplotlib"},
    ],
)
def test_project_named_alone_gets_its_row_in_the_class(files):
    write_files("class/one", files)
    assert discover_rows("class/one") == discover_rows("class")


def test_class_under_git_is_a_class():
    files = {"one.py": MODEL, "two.py": "(", "three.pdf": "", ".git/HEAD": ""}
    assert [row[0] for row in discover_rows(write_files("class", files))] == ["one", "three", "two"]


def test_blackboard_file_named_alone_finds_its_receipt():
    start = "Week_3_s_one_attempt_2026-10-02-09-15-00"
    write_file(f"{start}.txt", "Name: Student One (s_one)\n")
    assert discover_rows(write_file(f"{start}_main.py", MODEL)) == [
        ("Student One", "s_one", "main.py")
    ]


def test_notebook_may_end_in_txt():
    write_files("class", {"one.ipynb.txt": create_notebook(MODEL), "two.py": MODEL})
    assert discover_rows("class") == [("one", "", "one.ipynb.txt"), ("two", "", "two.py")]


def test_student_named_like_a_library_keeps_their_row():
    files = {"zed.py": f"import random\n{MODEL}", "random.py": OTHER_MODEL}
    assert discover_in_zip_and_directory(files) == [
        ("random", "", "random.py"),
        ("zed", "", "zed.py"),
    ]


def list_students(*paths, **options):
    return [student for student, _, _ in discover_rows(*paths, **options)]


def create_moodle_zip(**ids):
    files = {}
    for name, id in ids.items():
        files |= make_moodle_upload(name, id, ONE)
    return create_zip(files)


@pytest.mark.parametrize("directory", ["", "week 3/section/"])
def test_several_downloads_in_one_directory_give_a_row_per_student(directory):
    files = {"a.zip": create_moodle_zip(A=1, B=2), f"{directory}b.zip": create_moodle_zip(C=3, D=4)}
    rows = discover_in_zip_and_directory(files | {"late.c": "int main() { getchar(); }"})
    assert [row[:2] for row in rows] == [*zip("ABCD", "1234"), ("late", "")]


def test_plain_zip_with_siblings_is_a_class_only_if_it_has_several_solutions():
    files = {
        "section.zip": create_zip({"one.py": MODEL, "two.py": MODEL}),
        "three.zip": create_zip({"hw.py": MODEL, "hw_old.py": OTHER_MODEL, "plot.py": "input()"}),
        "five.zip": create_zip({"kmeans.py": MODEL, "kmeans_numpy.py": OTHER_MODEL}),
        "four/a.py": MODEL,
        "four/b.py": OTHER_MODEL,
    }
    assert list_students(write_files("class", files)) == ["five", "four", "one", "three", "two"]
    assert "class/four is graded as one student's: a.py, b.py" in Discovery(["class"]).notices


def test_canvas_upload_beside_plain_files_keeps_its_id():
    files = {"one_LATE_102_6002_main.py": MODEL, "two.py": MODEL}
    assert [row[:2] for row in discover_in_zip_and_directory(files)] == [
        ("one", "102"),
        ("two", ""),
    ]


def test_uploads_of_different_platforms_share_a_directory():
    files = make_moodle_upload("A", 1, ONE) | make_brightspace_upload("B", 2, ONE)
    assert [row[:2] for row in discover_in_zip_and_directory(files)] == [("A", "1"), ("B", "2")]


def test_data_files_resembling_canvas_do_not_split_a_student():
    data = {f"one/data/points_{n}_2000_k3.txt": "" for n in (100, 1000)}
    rows = discover_in_zip_and_directory({"one/a.py": MODEL, "two/a.py": MODEL} | data)
    assert rows == [("one", "", "a.py"), ("two", "", "a.py")]


def test_files_resembling_canvas_do_not_merge_two_subdirectories():
    files = {"one/hw_100_200_final.py": MODEL, "two/hw_100_200_final.py": OTHER_MODEL}
    assert [row[:2] for row in discover_in_zip_and_directory(files)] == [("one", ""), ("two", "")]


@pytest.mark.parametrize(
    "files",
    [
        {"smith.py": MODEL, "benchley.py": MODEL, ".git/HEAD": ""},
        {"lloyd.py": MODEL, "plotkin.py": MODEL},
        {"lloyd.py": MODEL, "plotkin.py": "print(open('input.txt').read())"},
        {"main.py": MODEL, "plot.py": MODEL},
        {"ab.py": f"import numpy as np\n{MODEL}", "np.py": MODEL},
        {"ab.py": f"from scipy.spatial import distance\n{MODEL}", "distance.py": MODEL},
        {
            "Ann.java": "class Ann { void main() { new Point(System.in); } }",
            "Bob.java": "class Bob { class Point {} void main() { f(System.in); } }",
        },
    ],
)
def test_names_alone_do_not_merge_two_programs(files):
    expected = sorted(name for name in files if not name.startswith("."))
    assert [row[2] for row in discover_in_zip_and_directory(files)] == expected


@pytest.mark.parametrize("name", ["tests", "README", "testdata", "feedback"])
def test_student_directory_may_have_any_name(name):
    files = {f"{name}/a.py": MODEL, "one.py": MODEL, "two/results.csv": ""}
    assert {row[0] for row in discover_in_zip_and_directory(files)} == {name, "one", "two"}


def test_shift_jis_names_stay_apart_and_are_decoded_on_request():
    names, content = (
        ["五十嵐太郎", "五十嵐花子"],
        create_zip({"x" * 10 + ".py": MODEL, "y" * 10 + ".py": MODEL}),
    )
    for placeholder, name in zip((b"x", b"y"), names):
        content = content.replace(placeholder * 10, name.encode("shift_jis"))
    arguments = write_file("class.zip", content), "--tests", write_test_cases("A"), "--out", "marks"
    assert len(grade(*arguments)) == 2
    for options in ["--zip-encoding", "shift_jis"], []:  # the directory remembers it
        assert sorted(r["student"] for r in grade(*arguments, *options).values()) == names
        assert sorted(os.listdir("marks/feedback")) == [f"{name}.html" for name in names]
    assert "not a text encoding" in run_expecting_error("grade", "class.zip", "--zip-encoding=hex")


def test_nfc_and_nfd_names_are_two_rows():
    files = {unicodedata.normalize(form, "José.py"): MODEL for form in ("NFC", "NFD")}
    assert discover_in_zip_and_directory(files) == [("José", "", "José.py")] * 2


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_zip_members_of_one_name_are_all_kept():
    with zipfile.ZipFile("class.zip", "w") as archive:
        for name in "one.py", "one.py", "two", "two/a.py":
            archive.writestr(name, MODEL)
    assert len(discover_rows("class.zip")) == 4


def test_single_option_makes_a_directory_one_student():
    write_files("alex", {"a.py": MODEL, "b.py": "print(input())"})
    assert list_students("alex") == ["a", "b"]
    (result,) = grade("alex", "--single", "--tests", write_test_cases("A")).values()
    assert (result["student"], result["entry"], result["verdict"]) == ("alex", "a.py", "AC")


def test_file_inside_an_upload_belongs_to_its_student():
    (path,) = make_moodle_upload("One", 1, ONE)
    assert discover_rows(write_file(path, MODEL)) == [("One", "1", "main.py")]


def test_skipped_entries_are_printed_with_the_reason():
    files = dict.fromkeys(["one.pdf", "notes.csv", ".git/HEAD", "t/1.in", "t/1.ans"], "")
    write_files("class", files | {"one.py": MODEL, "two.py": MODEL})
    stderr = run_lloyd("grade", "class", "--tests", write_test_cases("A")).stderr
    assert stderr.splitlines() == [
        "lloyd: skipped class/.git: hidden, or generated by a tool",
        "lloyd: skipped class/notes.csv: not a program",
        "lloyd: skipped class/t: a directory of tests",
        "lloyd: skipped class/one.pdf: not a program, and one has a row",
    ]


SUGGESTIVE_NAMES = """main lloyd kmeans solution src plot plotkin benchley utils test_x tests README
    testdata feedback np numpy random sys demo old check setup index report build"""
NAMES = st.one_of(
    st.sampled_from(SUGGESTIVE_NAMES.split()),
    st.text(st.characters(categories=["L", "Mn", "Mc", "Nd"]), min_size=1, max_size=8),
)
SOLUTION = f"import numpy as np\nimport random\n{MODEL}"
LAYOUTS = {
    "{}.py": SOLUTION,
    "{}.c": "int main() { getchar(); }",
    "{}/main.py": SOLUTION,
    "{}.zip": create_zip(TWO_FILES),
    "{}_7_assignsubmission_file/main.py": SOLUTION,
}


@settings(max_examples=60)
@given(
    layouts=st.dictionaries(NAMES, st.sampled_from(list(LAYOUTS)), min_size=2, max_size=6),
    other_names=st.lists(NAMES, max_size=3),
    other_suffix=st.sampled_from([".pdf", ".csv", ".md", "/data.csv"]),
    is_zip=st.booleans(),
)
def test_each_entry_has_one_row_or_one_notice(layouts, other_names, other_suffix, is_zip):
    programs = {layout.format(name): LAYOUTS[layout] for name, layout in layouts.items()}
    files = programs | {f"{name}{other_suffix}": "" for name in other_names} | {".git/HEAD": ""}
    with tempfile.TemporaryDirectory() as directory:
        root = f"{directory}/class.zip" if is_zip else f"{directory}/class"
        write_file(root, create_zip(files)) if is_zip else write_files(root, files)
        discovery = Discovery([root])
    rows = {submission.path: submission for submission in discovery.submissions}
    for name in files:
        path = f"{root}/{name.split('/')[0]}"
        notices = [notice for notice in discovery.notices if notice.startswith(f"skipped {path}:")]
        assert (path in rows) + len(notices) == 1
        assert name not in programs or name == "feedback.zip" or rows[path].programs
