"""A submission replaces only its own student's mark, and a superseded one never returns."""

import os
import shutil
from pathlib import Path

import pytest

from tests.helpers.commands import MODEL, run_lloyd, write_file
from tests.helpers.downloads import (
    OTHER_MODEL,
    create_zip,
    make_blackboard_upload,
    make_brightspace_upload,
    make_canvas_upload,
    make_moodle_upload,
    write_files,
)
from tests.helpers.marks import (
    WRONG,
    create_marks,
    read_scores,
    read_table,
    update_expecting_error,
    update_marks,
)

RIGHT_FILES, WRONG_FILES = {"main.py": MODEL}, {"main.py": WRONG}


def test_same_name_without_id_is_refused_until_forced():
    create_marks(write_files("monday", {"alex/main.py": MODEL, "kim/main.py": MODEL}))
    write_files("friday", {"alex/main.py": WRONG})
    message = update_expecting_error("friday")
    assert "friday/alex" in message and "monday/alex" in message
    assert "alex: 100 -> 50" in update_marks("friday", "--force").stderr
    assert "skipped monday/alex: superseded" in update_marks("monday", "--force").stderr
    assert read_scores() == {"alex": 50, "kim": 100}


def test_namesakes_keep_their_own_pages():
    create_marks(write_files("class", {"alex.py": WRONG, "alex/a.py": MODEL, "Alex.py": MODEL}))
    pages = {row["submission"]: row["feedback"] for row in read_table()}
    update_marks("class/alex.py")
    assert {row["submission"]: row["feedback"] for row in read_table()} == pages
    assert len({page.lower() for page in pages.values()}) == len(os.listdir("marks/feedback")) == 3
    for row in read_table():
        assert ("Wrong answer" in Path("marks", row["feedback"]).read_text()) == (
            row["verdict"] == "WA"
        )


def test_renamed_student_leaves_no_stale_page():
    create_marks(write_files("first", make_moodle_upload("Old Name", 1, WRONG_FILES)))
    update_marks(write_files("second", make_moodle_upload("New Name", 1, RIGHT_FILES)))
    assert read_scores() == {"New Name": 100} and os.listdir("marks/feedback") == [
        "New Name_1.html"
    ]


@pytest.mark.parametrize("name", ["main.py", "hw3.py"])
def test_files_with_generic_names_are_different_students(name):
    create_marks(write_file(f"a/{name}", MODEL))
    for directory in "b", "a":
        update_marks(write_file(f"{directory}/{name}", MODEL))
    assert [row["submission"] for row in read_table()] == [f"a/{name}", f"b/{name}"]


@pytest.mark.slow
@pytest.mark.parametrize("path", [".", "main.py"])
def test_same_relative_path_in_another_directory_is_another_student(path):
    for directory, source in ("a", WRONG), ("b", WRONG), ("a", MODEL):
        write_file(f"{directory}/main.py", source)
        run_lloyd("grade", path, "--out", "../marks", cwd=directory)
    assert [row["verdict"] for row in read_table()] == ["AC", "WA"]


def test_moved_class_keeps_its_rows():
    create_marks(write_files("class", {"one.py": MODEL, "two.py": WRONG}))
    update_marks(shutil.move("class", "moved"))
    assert [row["submission"] for row in read_table()] == ["moved/one.py", "moved/two.py"]


@pytest.mark.parametrize(
    "make_upload", [make_moodle_upload, make_canvas_upload, make_blackboard_upload]
)
def test_old_download_does_not_undo_a_correction(make_upload):
    download = make_upload("one", 101, WRONG_FILES) | make_upload("two", 102, WRONG_FILES)
    create_marks(write_file("class.zip", create_zip(download)))
    update_marks(write_files("corrected", make_upload("one", 101, RIGHT_FILES)))
    download |= make_upload("three", 103, RIGHT_FILES)
    process = update_marks(write_file("next.zip", create_zip(download)))
    assert read_scores() == {"one": 100, "two": 50, "three": 100}
    assert "superseded" in process.stderr and "3 submissions: 2 AC, 1 WA" in process.stdout


def test_superseded_file_returns_only_if_named_and_forced():
    create_marks(write_file("one.py", WRONG))
    update_marks(write_file("one.py", MODEL))
    update_marks(write_file("one.py", WRONG))
    assert read_scores() == {"one": 100}
    update_marks("one.py", "--force")
    assert read_scores() == {"one": 50}


@pytest.mark.parametrize(
    "make_upload, stamps",
    [
        (make_blackboard_upload, [f"2026-10-0{day}-09-15-00" for day in (2, 5, 7, 9)]),
        (make_brightspace_upload, [f"Oct {day}, 2026 935 PM" for day in (2, 5, 7, 10)]),
    ],
)
def test_later_attempt_counts_in_any_order_of_grading(make_upload, stamps):
    create_marks(write_files("second", make_upload("one", 101, RIGHT_FILES, stamps[1])))
    update_marks(write_files("first", make_upload("one", 101, WRONG_FILES, stamps[0])))
    assert read_scores() == {"one": 100}
    update_marks(write_files("third", make_upload("one", 101, WRONG_FILES, stamps[2])))
    assert read_scores() == {"one": 50}
    update_marks(write_files("fourth", make_upload("one", 101, RIGHT_FILES, stamps[3])))
    assert read_scores() == {"one": 100}  # known content, but a later date


def test_two_undated_downloads_of_one_student_need_an_order():
    for name, source in ("a", WRONG), ("b", MODEL), ("c", OTHER_MODEL):
        write_file(f"{name}/{name}.zip", create_zip(make_moodle_upload("One", 1, {"a.py": source})))
    create_marks("a")
    assert "grade the older download first" in update_expecting_error("b", "c")
    update_marks("b", "a")
    assert read_scores() == {"One": 100}


def test_blackboard_file_without_receipt_needs_a_known_title():
    create_marks(write_files("class", make_blackboard_upload("Smith", "smith", RIGHT_FILES)))
    update_marks(write_file("K_means_j_smith_attempt_2026-10-09-09-15-00_a.py", WRONG))
    assert {row["id"]: row["verdict"] for row in read_table()} == {"smith": "AC", "j_smith": "WA"}
    other_title = write_file("HW_k_smith_attempt_2026-10-09-09-15-00_a.py", WRONG)
    assert "receipt" in update_expecting_error(other_title)


def test_entry_option_stays_with_its_student():
    files = {"a.py": MODEL, "b.py": OTHER_MODEL}
    create_marks(*(write_files(f"class/{name}", files) for name in ("one", "two")), "--single")
    update_marks("class/one", "--single", "--entry", "a.py")
    update_marks("class/two", "--single", "--entry", "b.py")
    update_marks("class")
    assert [row["verdict"] for row in read_table()] == ["AC", "AC"]


def test_blackboard_usernames_are_not_guessed_from_a_shared_prefix():
    create_marks(write_file("one.py", MODEL))
    names = [f"HW_j_{name}_attempt_2026-10-09-09-15-00_a.py" for name in ("smith", "doe")]
    assert "receipt" in update_expecting_error(*(write_file(name, MODEL) for name in names))


def test_files_resembling_canvas_with_one_id_are_two_students():
    create_marks(write_file("smith_2026_10_main.py", MODEL))
    update_marks(write_file("jones_2026_10_main.py", WRONG))
    assert read_scores() == {"smith": 100, "jones": 50}


def test_correction_of_a_file_name_is_not_undone():
    create_marks(write_files("old", make_moodle_upload("One", 1, {"main.txt.c": MODEL})))
    update_marks(write_files("new", make_moodle_upload("One", 1, RIGHT_FILES)))
    update_marks("old")
    assert read_scores() == {"One": 100}


def test_different_documents_of_one_name_are_not_the_same_content():
    create_marks(write_files("a", {"alex/report.pdf": "first"}))
    assert "a/alex" in update_expecting_error(write_files("b", {"alex/report.pdf": "second"}))


def test_directory_of_a_stored_row_is_that_student():
    create_marks(write_files("class", {"ann/work.py": WRONG, "bob/work.py": WRONG}))
    write_file("class/ann/work.py", MODEL)
    update_marks("class/ann")
    assert read_scores() == {"ann": 100, "bob": 50}
