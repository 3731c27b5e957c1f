"""Which files could be the program, and what each needs."""

import pytest

from checker.submissions.loader import load_submission
from checker.submissions.notebook import extract_code
from tests.helpers.commands import MODEL
from tests.helpers.downloads import LIBRARY, PLOT, UNIT_TEST, create_notebook, write_files

CPP_MAIN = '#include "km.h"\nint main() { std::cin >> n; }'
JAVA_MAIN = "class Main { static void main(String[] a) { new Point(System.in); } } // Spare"


def load_programs(files, entry=None):
    return load_submission(write_files("one", files), entry).programs


@pytest.mark.parametrize(
    "files, expected_files, units",
    [
        (
            {"main.py": "import km\ninput()", "km-1.py": "a = 1", "plot.py": PLOT},
            "km.py main.py",
            "",
        ),
        ({"main.py": "from km import *\ninput()", "km (2).py": "a = 1"}, "km.py main.py", ""),
        (
            {
                "p/main.py": "from km.a import (\n b)\ninput()",
                "p/km/__init__.py": "",
                "p/km/a.py": "from . import b",
                "p/km/b.py": "b",
            },
            "km/__init__.py km/a.py km/b.py main.py",
            "",
        ),
        ({"main.py": "input() # import km\n'import km'", "km.py": "a"}, "main.py", ""),
        ({"main.py": "import numpy as np\ninput()", "np.py": "a"}, "main.py", ""),
        ({"main.py": "from math import dist\ninput()", "dist.py": "a"}, "main.py", ""),
        ({"main.py": "import km\ninput(", "km.py": "a"}, "km.py main.py", ""),
        ({"main.py": "__import__('km'); input()", "km.py": "a"}, "km.py main.py", ""),
        ({"main.py": "input()", "pyvenv.cfg": "", "bin/a.py": "input(1)"}, "main.py", ""),
        (
            {"main-1.cpp": CPP_MAIN, "km-1.h": "a", "km-1.cpp": "b", "km_old.cpp": "c"},
            "km-1.cpp km.h main-1.cpp",
            "km-1.cpp",
        ),
        (
            {"test/src/main.cpp": CPP_MAIN, "test/include/km.h": "", "test/src/km.cpp": "a"},
            "include/km.h src/km.cpp src/main.cpp",
            "src/km.cpp",
        ),
        (
            {"main.cpp": CPP_MAIN, "km.h": '#include "km.cpp"', "km.cpp": "a"},
            "km.cpp km.h main.cpp",
            "",
        ),
        (
            {"Main.java": JAVA_MAIN, "P.java": "record Point() {}", "Spare.java": "class Spare {"},
            "Main.java P.java",
            "P.java",
        ),
        (
            {
                "main.go": 'package main\nimport "m/geo"\nfunc main() { fmt.Scan() }',
                "geo/a.go": "package geo",
                "b.go": "package main",
                "b_test.go": "package main",
            },
            "b.go geo/a.go main.go",
            "b.go",
        ),
    ],
)
def test_program_gets_its_dependencies(files, expected_files, units):
    (program,) = load_programs(files)
    assert sorted(program.source.files) == expected_files.split()
    assert list(program.source.units) == units.split()


@pytest.mark.parametrize(
    "other",
    [
        {"tests/check.py": UNIT_TEST},
        {"build/lib/kmeans.py": MODEL + "older"},
        {".ipynb_checkpoints/kmeans-checkpoint.py": MODEL + "older"},
        {"kmeans copy.py": "# a copy\n" + MODEL.replace("\n", "\r\n")},
        {"kmeans.ipynb": create_notebook("%matplotlib inline", LIBRARY, "main()")},
        {"answer.py": "print('2 1 1 5.25 8.625 2.333333 1.666667 96.708333')"},
    ],
)
def test_tests_and_copies_are_not_candidates(other):
    assert [program.name for program in load_programs({"kmeans.py": MODEL, **other})] == [
        "kmeans.py"
    ]


def test_entry_option_applies_only_where_the_file_exists():
    files = {"a/Main-1.py": "print(1)", "b.py": MODEL}
    assert [program.name for program in load_programs(files, "main.py")] == ["a/Main-1.py"]
    assert [program.name for program in load_programs(files, "other.py")] == ["b.py"]


def test_digest_ignores_file_name_and_line_endings():
    def get_digest(directory, files):
        return load_submission(write_files(directory, files)).programs[0].digest

    assert get_digest("a", {"a.py": MODEL}) == get_digest(
        "b", {"c/b.py": MODEL.replace("\n", "\r\n")}
    )
    assert len({get_digest("a", {}), get_digest("c", {"a.py": MODEL + "#"})}) == 2


@pytest.mark.parametrize(
    "cell, code",
    [
        ("files = !ls\nlen?\n!echo it's (\n%cd \\\n  here\nx", "pass\npass\npass\npass\n\nx\n"),
        ("%%bash\nls", ""),
        ("\n%%time\nx", "x\n"),
        ("for x in y:\r\n    !ls\r\n", "for x in y:\n    pass\n\n"),
    ],
)
def test_ipython_syntax_is_removed(cell, code):
    assert extract_code(create_notebook(cell).encode()) == (code, {})


@pytest.mark.parametrize(
    "cell", ["x = (a\n  % b\n  != c)", "x = a \\\n% b", "x = '''\n!a\n%b\n'''"]
)
def test_python_operators_at_line_start_are_kept(cell):
    assert extract_code(create_notebook(cell).encode()) == (f"{cell}\n", {})


def test_writefile_cell_is_a_source_file():
    (program,) = load_programs(
        {"a.ipynb": create_notebook("%%writefile km.cpp\n" + CPP_MAIN, "!g++ km.cpp")}
    )
    assert (program.name, program.source.language) == ("a.ipynb/km.cpp", "cpp")
