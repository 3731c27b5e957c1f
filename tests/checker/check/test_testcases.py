"""Finding and naming the tests in a directory."""

from pathlib import Path

import pytest

from checker.check.testcases import load_test_cases
from reference.formats import InputError
from tests.helpers.cases import CASES
from tests.helpers.commands import write_file

# name: the directory argument, the files on disk, and the expected test names
LAYOUTS = {
    "numbers in order": ("t", "t/10.in t/2.in t/3.IN t/.hidden.in t/notes.txt", "2 3 10"),
    "a dot in a name": ("t", "t/1.big.in t/1.small.in", "1.big 1.small"),
    "subdirectories of a flat directory": ("t", "t/1.in t/drafts/2.in", "1"),
    "a package's data": (
        "data",
        "data/secret/1.in data/sample/1.in data/secret/b/1.in data/secret/a/deep/1.in",
        "sample/1 secret/1 secret/a/deep/1 secret/b/1",
    ),
    "inputs that test a package's validators": (
        "data",
        "data/secret/1.in data/secret/bad/1.in data/invalid_input/1.in data/valid_output/1.in",
        "secret/1 secret/bad/1",
    ),
    "one group of a package": ("data/secret", "data/secret/1.in data/secret/a/1.in", "1 a/1"),
    "a whole package": ("p", "p/problem.yaml p/data/secret/1.in p/attachments/2.in", "secret/1"),
    "groups with other names": ("t", "t/sample/1.in t/large/1.in", "large/1 sample/1"),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_load_test_cases_finds_the_expected_names(name):
    directory, files, expected_names = LAYOUTS[name]
    for file in files.split():
        write_file(file, CASES["A"].input)
    assert [case.name for case in load_test_cases(directory)] == expected_names.split()


def test_symlinks_are_followed_except_in_a_cycle():
    write_file("elsewhere/1.in", CASES["A"].input)
    Path("data").mkdir()
    Path("data/secret").symlink_to("../elsewhere")
    Path("elsewhere/again").symlink_to("../data")
    assert [case.name for case in load_test_cases("data")] == ["secret/1"]


def test_each_input_is_verified_against_the_answer_in_its_group():
    for group, case in ("sample", "A"), ("secret", "TIE"):
        write_file(f"data/{group}/1.in", CASES[case].input)
        write_file(f"data/{group}/1.ans", CASES["A"].answer)
    with pytest.raises(InputError, match=r"data/secret/1\.ans: the jury's answer fails"):
        load_test_cases("data")
