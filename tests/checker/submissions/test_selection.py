"""Among a student's programs the public sample decides, and a wrong one is still graded."""

import pytest

from tests.corpus.catalogue import CPP, WRONG_PYTHON
from tests.helpers.commands import (
    MODEL,
    grade,
    require_tool,
    run_expecting_error,
    run_lloyd,
    write_file,
    write_test_cases,
)
from tests.helpers.downloads import LIBRARY, OTHER_MODEL, PLOT, UNIT_TEST, write_files

MISCOUNTS = WRONG_PYTHON["confirming-round-counted"]  # fails the sample
ONLY_SAMPLE = "input()\nprint('2 1 1 5.25 8.625 2.333333 1.666667 96.708333')"
STARTER = "import sys\ndata = sys.stdin.read()\n# TODO\n"

# The files, the verdict, and the file that is run.
STUDENTS = {
    "wrong beside a plot": ({"km.py": MISCOUNTS, "plot.py": f"input()\n{PLOT}"}, "WA", "km.py"),
    "wrong beside tests": ({"kmeans.py": MISCOUNTS, "test_km.py": UNIT_TEST}, "WA", "kmeans.py"),
    "wrong beside a starter": ({"main.py": STARTER, "km.py": MISCOUNTS}, "WA", "km.py"),
    "wrong in a library": (
        {"run.py": "import km\nkm.main()", "km.py": MISCOUNTS.removesuffix("main()\n")},
        "WA",
        "run.py",
    ),
    "never called": ({"km.py": LIBRARY, "plot.py": f"import km\n{PLOT}"}, "PE", "km.py"),
    "broken beside a plot": ({"km.py": MODEL + "(", "plot.py": PLOT}, "CE", "km.py"),
    "right beside a draft": ({"a.py": MISCOUNTS, "b.py": MODEL}, "AC", "b.py"),
    "right through another": ({"main.py": "import km", "km.py": MODEL}, "AC", "main.py"),
    "run by its test": (
        {"test_km.py": "import km\n" + MODEL, "km.py": "a = 1"},
        "AC",
        "test_km.py",
    ),
    "right beside a bad zip": ({"km.py": MODEL, "data.zip": ""}, "AC", "km.py"),
    "needs a package": ({"main.py": STARTER, "km.py": f"import pandas\n{MODEL}"}, "NG", "km.py"),
    "wrong beside a bad zip": ({"km.py": MISCOUNTS, "final.zip": ""}, "NG", ""),
    "kotlin beside a plot": ({"Main.kt": "", "plot.py": PLOT}, "NG", ""),
    "two wrong": ({"a.py": MISCOUNTS, "b.py": MISCOUNTS.replace("least", "low")}, "NG", ""),
    "only a secret test could tell": ({"a.py": MODEL, "b.py": ONLY_SAMPLE}, "NG", ""),
}


def test_sample_selects_the_graded_program():
    for student, (files, _, _) in STUDENTS.items():
        write_files(f"class/{student}", files)
    results = grade("class", "--tests", write_test_cases("A")).values()
    assert {r["student"]: (r["verdict"], r["entry"]) for r in results} == {
        student: (verdict, entry) for student, (_, verdict, entry) in STUDENTS.items()
    }


def test_entry_option_selects_and_missing_package_is_reported_once():
    write_files("class/one", {"a.py": MODEL, "b.py": OTHER_MODEL})
    for name in "two", "three":
        write_file(f"class/{name}.py", f"import pandas as {name}\n{MODEL}")
    process = run_lloyd("grade", "class", "--tests", write_test_cases("A"), "--entry", "b.py")
    assert process.returncode == 1 and "1 AC, 2 NG" in process.stdout and "b.py" in process.stdout
    assert "pandas (2)" in process.stdout and process.stdout.count("--python") == 1


def test_hack_refuses_an_ambiguous_project():
    write_files("one", {"a.py": MODEL, "b.py": OTHER_MODEL})
    assert "2 different programs" in run_expecting_error("hack", "one")


@pytest.mark.slow
def test_leftover_file_does_not_break_the_build():
    require_tool("cpp")
    write_files("class/one", {"main.cpp": CPP, "notes.cpp": "an idea"})
    write_files("class/two", {"km.cpp": CPP.replace("main", "mian"), "plot.py": PLOT})
    results = grade("class", "--tests", write_test_cases("A"))
    assert [results[f"class/{name}"]["verdict"] for name in ("one", "two")] == ["AC", "CE"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "main, include, header",
    [
        ("src/main.cpp", "<km/km.h>", "include/km/km.h"),
        ("main.cpp", '"KMeans.h"', "kmeans.h"),
        ("main.cpp", '"include/km.h"', "km.h"),
    ],
)
def test_header_is_found_under_any_include_path(main, include, header):
    require_tool("g++")
    write_files("class/one", {main: f"#include {include}\nint main() {{ go(); }}"})
    write_file(f"class/one/{header}", '#include <stdio.h>\nvoid go() { puts("2 1 0 9 0 4"); }')
    write_file("class/two/a.pdf", "")
    assert grade("class", "--tests", write_test_cases("A"))["class/one"]["verdict"] == "WA"
