"""The bundler, on small synthetic projects."""

import sys
from pathlib import Path

import pytest

from checker.export.bundler import BundleError, bundle_program
from tests.helpers.commands import run_command, write_file

USES_F = "from reference.a import f\nprint(f())"


def bundle_modules(main, **modules):
    """Bundle `main` with `modules`, where p_in_q is the source of reference/p/q.py."""
    for name, source in modules.items():
        write_file(f"project/reference/{name.replace('_in_', '/')}.py", source)
    return bundle_program("A program.", main, Path("project"))


def run_bundle(main, **modules):
    process = run_command(
        sys.executable, "-IS", write_file("program.py", bundle_modules(main, **modules))
    )
    assert process.stderr == ""
    return process.stdout.strip()


def test_bundle_has_only_used_definitions_with_their_comments():
    a = "import json, math, numpy\n# Why.\ndef f():\n    json = 2\n    return math.sqrt(json)\n"
    program = bundle_modules(USES_F, a=a + "def unused():\n    return numpy\n")
    assert "import math\n" in program and "# Why.\ndef f" in program
    assert not any(word in program for word in ("import json", "numpy", "unused", "reference"))


def test_import_aliases_are_preserved():
    a = (
        "import os.path, math as m\nfrom fractions import Fraction as F\n"
        "from reference.b import TWO as deux\n"
        "def f(): return F(deux, m.isqrt(9)), os.path.basename('x/y')"
    )
    main = "from reference.a import f as g\nprint(*g())"
    assert run_bundle(main, a=a, b="TWO = 2") == "2/3 y"


def test_name_reexported_by_a_package_is_resolved():
    modules = {"p_in___init__": "from reference.p.q import f", "p_in_q": "def f(): return 7"}
    assert run_bundle("from reference.p import f\nprint(f())", **modules) == "7"


def test_definitions_keep_their_order_and_their_decorators():
    a = (
        "from functools import cache\nfrom reference.b import X\n"
        "@cache\ndef f(n=2): return n and TABLE\nTABLE, OTHER = [X, f(0)], 1\nTABLE = TABLE * 2"
    )
    assert (
        run_bundle(USES_F + "\nprint(f.cache_info().misses)", a=a, b="X = 5") == "[5, 0, 5, 0]\n2"
    )


def test_class_attribute_may_copy_a_global_of_the_same_name():
    assert run_bundle(USES_F, a="X = 5\nclass C:\n    X = X\ndef f(): return C.X") == "5"


def test_main_program_is_included_in_full():
    main = "from reference.a import f\nfor i in 1, 2:\n    if __name__ == '__main__': print(f(i))"
    assert run_bundle(main, a="def f(n): return -n") == "-1\n-2"


UNSUPPORTED_SOURCES = {
    "a project import in a branch": (
        "def f(big=0):\n    if big:\n        from reference.b import g\n        return g()",
        "reference.a, line 3: project names need a top-level",
    ),
    "a whole project module": ("import reference.b\nf = reference.b.g", "top-level `from`"),
    "a module imported from its package": (
        "from reference import b\nf = b.g",
        "reference has no name b",
    ),
    "another package": ("import numpy as np\nf = np.ones", "numpy is not in the standard library"),
    "another package, in a function": ("def f():\n    import numpy", "line 2: numpy is not in"),
    "a relative import": ("from .b import g\nf = g", "relative or star import"),
    "a star import": ("from reference.b import *\nf = g", "relative or star import"),
    "a missing module": ("from reference.c import f", "there is no module reference.c"),
    "a missing name": ("from reference.b import f", "reference.b has no name f"),
    "an import cycle": ("from reference.a import f", "circular"),
    "a call at top level": ("f = list\nprint()", "line 2: is neither an import nor a definition"),
    "a branch at top level": ("f = list\nif f:\n    f = dict", "is neither"),
    "an item assignment": ("T = {}\nT[1] = 2\nf = T.copy", "is neither"),
    "a name in two modules": (
        "from reference.b import g\nX = 1\ndef f(): return g() + X",
        "X refers to both reference.a.X and reference.b.X",
    ),
    "a builtin that another module shadows": (
        "from reference.b import g\ndef abs(): pass\ndef f(): return abs(), g()",
        "abs refers to both reference.a.abs and builtins.abs",
    ),
    "one name for two imports": (
        "from cmath import sqrt\nfrom reference.b import g\ndef f(): return g(), sqrt(1)",
        "sqrt refers to both",
    ),
    "the module's own file": ("def f(): return __file__", "cannot bundle a read of __file__"),
    "syntax after 3.9": ("def f():\n    match 1:\n        case 1: pass", "Python 3.10"),
    "two statements on a line": ("X = 1; f = list", "share the line"),
}


@pytest.mark.parametrize("name", UNSUPPORTED_SOURCES)
def test_unsupported_source_raises_bundle_error(name):
    source, expected_text = UNSUPPORTED_SOURCES[name]
    b = "from math import sqrt\nX = 2\ndef g(): return abs(sqrt(X))"
    with pytest.raises(BundleError, match=expected_text):
        bundle_modules(USES_F, a=source, b=b, __init__="")
