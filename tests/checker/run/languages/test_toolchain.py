"""Building programs of several files, under any file names, in each language."""

import pytest

from checker.run.model import CompileError, NotGradableError
from tests.helpers.sandbox import (
    ACCEPTED,
    ANSWER,
    PRINT_ANSWER,
    judge_source,
    make_source,
    mark_slow,
)

SHOW = f"def show(): print('{ANSWER}')"
C_MAIN = f'#include <stdio.h>\nint main() {{ puts("{ANSWER}"); }}'
GO_SHOW = f'import "fmt"\nfunc Show() {{ fmt.Println("{ANSWER}") }}'
JAVA_SHOW = f'static void show() {{ System.out.println("{ANSWER}"); }}'
JAVA_MAIN = "public static void main(String[] a)"


@pytest.mark.parametrize(
    "files",
    [
        {"main.py": "import kmeans; kmeans.show()", "kmeans.py": SHOW},
        {"main.py": "from statistics import show; show()", "statistics.py": SHOW},
        {"main.py": "from lib.core import show; show()", "lib/core.py": SHOW},
        {"main.py": "from .core import show; show()", "core.py": SHOW},
        {"src/main.py": "from core import show; show()", "src/core.py": SHOW},
        {"src/km/cli.py": "from km.core import show; show()", "src/km/core.py": SHOW},
        {"km/main.py": "from km.km import show; show()", "km/km.py": SHOW, "km/__init__.py": ""},
        {"code/__main__.py": "from . import core; core.show()", "code/core.py": SHOW},
        {"main.py": "import os; os.chdir('/'); import core; core.show()", "core.py": SHOW},
        {"main.py": "import core; core.show()", "core.py": SHOW, "unused.py": "print('a'"},
        {"x.ipynb": PRINT_ANSWER},
        {"-x.py": PRINT_ANSWER},
        {"my sol Σ\udce9.py": PRINT_ANSWER},
        {".stdin": PRINT_ANSWER},
        {"random.py": "import random; random.random()" + PRINT_ANSWER},
        {"numpy.py": "import numpy; numpy.zeros(1)" + PRINT_ANSWER},
        {"a.py": "import pickle\nclass P: pass\npickle.loads(pickle.dumps(P()))" + PRINT_ANSWER},
    ],
    ids=lambda files: ascii(list(files)),
)
def test_python_project_layouts_are_accepted(runner, files):
    assert judge_source(runner, files, "python") == ACCEPTED


@pytest.mark.parametrize("name", ["-o.c", "@a.c", "-d/solution.c.txt", 'my "sol" Σ.C'])
def test_file_name_is_never_a_compiler_option(runner, name):
    assert judge_source(runner, {name: C_MAIN, "a.txt": "-E"}, "c") == ACCEPTED


def test_c_is_compiled_as_c_and_linked_with_libm(runner):
    source = "#include <math.h>\n#include <stdlib.h>\nvolatile int class = 4;\n"
    source += f"double root() {{ int *new = malloc(4); return cbrt(class); }}\n{C_MAIN}"
    assert judge_source(runner, {"a.c": source}) == ACCEPTED


def test_cpp_builds_with_headers_and_a_second_unit(runner):
    files = {
        "src/main.cpp": '#include "show.h"\nint main() { show(); }',
        "src/show.cc": '#include <cstdio>\n#include "text.h"\nvoid show() { puts(TEXT); }',
        "src/text.h": f'#define TEXT "{ANSWER}"',
        "include/show.h": "\ufeffvoid show();\r\n",
    }
    assert judge_source(runner, files) == ACCEPTED


def test_go_builds_with_a_second_file_and_a_local_package(runner):
    files = {
        "_main_test.go": "package main\nfunc main() { show() }",
        "-b_windows.go": 'package main\nimport "example.org/km/out"\nfunc show() { out.Show() }',
        "out/out.go": f"package out\n{GO_SHOW}",
    }
    assert judge_source(runner, files) == ACCEPTED


def test_go_builds_with_a_library_above_the_main_package(runner):
    files = {
        "cmd/main.go": 'package main\nimport "example.org/km"\nfunc main() { km.Show() }',
        "km.go": f"package km\n{GO_SHOW}",
        "go.mod": "module example.org/km",
    }
    assert judge_source(runner, files) == ACCEPTED


def test_go_with_a_third_party_package_is_not_gradable(runner):
    with pytest.raises(NotGradableError, match=r"^needs the package gonum\.org/v1/mat: "):
        runner.build(
            make_source({"a.go": 'package main\nimport _ "gonum.org/v1/mat"\nfunc main() {}'})
        )


def test_java_files_are_renamed_and_the_entry_main_runs(runner):
    files = {
        "Run-1.java": f"package a; class Point {{}} class Run {{ {JAVA_MAIN} {{ Main.show(); }} }}",
        "@Main-2.java": f"package a; public class Main {{ {JAVA_SHOW} {JAVA_MAIN} {{}} }}",
    }
    assert judge_source(runner, files) == ACCEPTED


@pytest.mark.parametrize(
    "files, expected_prefix",
    [
        ({"m.py": "import core", "core.py": "\nprint('a'"}, "core.py, line 2: SyntaxError"),
        ({"src/k 1.py": "if 1:\npass"}, "src/k 1.py, line 2: IndentationError"),
        ({"src/k 1.c": "\nint x = y;"}, "src/k 1.c:2:9: error"),
        ({"k 1.go": "package main\nfunc main() { y() }"}, "k 1.go:2:15: undefined: y"),
        mark_slow({"K-1.java": "public class K {\nint x = y; }"}, "K-1.java:2: error"),
        ({"a.py": b"\nprint('\xe9')"}, "a.py, line 2: this file is not UTF-8"),
        ({"a.py": "print(1)".encode("utf-16")}, "a.py, line 1: this file is not UTF-8"),
        ({"a.go": b"package main\nvar z\xe4hler int"}, "a.go, line 2: this file is not UTF-8"),
        ({"A.java": b"class A {\nint z\xe4hler; }"}, "A.java, line 2: this file is not UTF-8"),
        ({"a.c": C_MAIN.encode("utf-16")}, "a.c, line 1: this file is not UTF-8"),
        ({"a.go": "package main".encode("utf-16")}, "a.go, line 1: this file is not UTF-8"),
        ({"a.c": b"// z\xe4hler\nint x = y;"}, "a.c:2:9: error"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_compile_error_names_the_submitted_file(runner, files, expected_prefix):
    with pytest.raises(CompileError) as error:
        runner.build(make_source(files))
    assert str(error.value).startswith(expected_prefix)
