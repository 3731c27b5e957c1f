"""What a Python program may import."""

import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

import reference
from checker.run.model import NotGradableError, Settings
from checker.run.runner import Runner
from checker.run.sandbox.protocol import SandboxError
from tests.helpers.commands import MODEL, grade_one, write_file
from tests.helpers.sandbox import PRINT_ANSWER, judge_source, make_source

USES_NUMPY = (
    "import numpy as np\nnp.linalg.norm(np.random.default_rng().random((2, 2)) @ np.eye(2))"
)


def create_venv():
    """Return the interpreter and the site-packages directory of a new virtual environment."""
    venv.create("env", symlinks=True)
    prefix = Path("env").absolute()
    return str(prefix / "bin/python"), next(prefix.glob("lib/*/site-packages"))


def test_numpy_is_available_but_not_preloaded(runner):
    assert judge_source(runner, USES_NUMPY + PRINT_ANSWER) == ("AC", "")
    assert (
        judge_source(runner, "import sys; assert 'numpy' not in sys.modules" + PRINT_ANSWER)[0]
        == "AC"
    )


def test_packages_beside_numpy_are_unreadable(runner):
    source = "import numpy, sys; sys.path.append(numpy.__path__[0] + '/..')\n"
    source += "open(sys.path[-1] + '/jinja2/__init__.py')"
    assert "PermissionError" in judge_source(runner, source)[1]


@pytest.mark.parametrize("python", [None, sys.executable])
def test_stdlib_only_makes_any_package_an_error(sandbox, python):
    runner = Runner(sandbox, Settings(python=python, stdlib_only=True))
    for name in "numpy", "pandas":
        verdict, message = judge_source(runner, f"import {name}")
        assert verdict == "RE" and f"'{name}' (only the standard library is allowed)" in message


def test_stdlib_only_option_rejects_numpy():
    assert grade_one("import numpy\n" + MODEL, "--stdlib-only")["verdict"] == "RE"


@pytest.mark.parametrize(
    "files, package",
    [
        ("import pandas as pd", "pandas"),
        ("import jinja2", "jinja2"),
        (MODEL + "from matplotlib.pyplot import show", "matplotlib"),
        ({"a.py": "import core", "core.py": "__import__('sklearn.cluster')"}, "sklearn"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_missing_package_is_not_gradable(runner, files, package):
    with pytest.raises(
        NotGradableError, match=f"^needs the package {package}: .*--python"
    ) as error:
        runner.build(make_source(files))
    assert error.value.package == package


@pytest.mark.parametrize(
    "source, verdict",
    [
        ("try: import pandas\nexcept ImportError: pass" + PRINT_ANSWER, "AC"),
        ("def plot(): import matplotlib" + PRINT_ANSWER, "AC"),
        ("import numpy.nothing", "RE"),
        ("import reference", "RE"),
        ("if input() != '4 2 10': import pandas", "RE"),  # on a test, but not in the dry run
    ],
)
def test_other_import_errors_are_graded(runner, source, verdict):
    assert judge_source(runner, source)[0] == verdict


def test_custom_interpreter_has_its_packages_but_not_the_kit(sandbox):
    python, packages = create_venv()
    write_file(packages / "mine.py", "")
    shutil.copytree(Path(reference.__file__).parent, packages / "reference")
    runner = Runner(sandbox, Settings(python=python))
    assert judge_source(runner, "import mine" + PRINT_ANSWER)[0] == "AC"
    assert judge_source(runner, "from reference import solve" + PRINT_ANSWER)[0] == "RE"
    with pytest.raises(NotGradableError, match=f"numpy: install it for {python}"):
        runner.build(make_source("import numpy"))


def test_kit_in_the_base_installation_is_hidden(sandbox):
    """The base installation is a copy of this interpreter, with links to its standard library."""
    library = Path(shutil.__file__).parent
    base = Path("base").absolute()
    packages = base / "lib" / library.name / "site-packages"
    shutil.copytree(Path(reference.__file__).parent, packages / "reference")
    for entry in library.iterdir():
        if entry.name != "site-packages":
            (packages.parent / entry.name).symlink_to(entry)
    (base / "bin").mkdir()
    shutil.copy(sys.executable, base / "bin/python3")
    subprocess.run([base / "bin/python3", "-m", "venv", "--without-pip", "env"], check=True)
    runner = Runner(sandbox, Settings(python="env/bin/python"))
    toolchain = runner.get_toolchain("python")
    readable = (*toolchain.access.readable, str(library.parent))
    toolchain.access = toolchain.access._replace(readable=readable)
    assert (
        judge_source(runner, f"import os; os.listdir('{packages.parent}')" + PRINT_ANSWER)[0]
        == "AC"
    )
    assert "PermissionError" in judge_source(runner, f"open('{packages}/reference/solver.py')")[1]


def test_user_site_packages_are_importable(sandbox, monkeypatch):
    monkeypatch.setenv("PYTHONUSERBASE", str(Path("user").absolute()))
    packages = Path("user/lib/python{}.{}/site-packages".format(*sys.version_info))
    write_file(packages / "mine.py", "")
    shutil.copytree(Path(reference.__file__).parent, packages / "reference")
    private_file = write_file("user/share/private", "").absolute()
    runner = Runner(sandbox, Settings(python=str(Path(sys.executable).resolve())))
    assert judge_source(runner, "import mine" + PRINT_ANSWER)[0] == "AC"
    assert judge_source(runner, "from reference import solve" + PRINT_ANSWER)[0] == "RE"
    assert "PermissionError" in judge_source(runner, f"open('{private_file}')")[1]


def test_querying_an_interpreter_imports_nothing_from_the_current_directory(sandbox):
    """Python 3.13 imports linecache for -c, and the current directory may hold submissions."""
    python, packages = create_venv()
    write_file(packages / "late.pth", "import atexit; atexit.register(__import__, 'linecache')")
    write_file("linecache.py", "open('ran', 'w')")
    Runner(sandbox, Settings(python=python)).get_fingerprint("python")
    assert not Path("ran").exists()


def test_fingerprint_changes_with_interpreter_and_packages(sandbox):
    def get_fingerprint(**settings):
        return Runner(sandbox, Settings(**settings)).get_fingerprint("python")

    python, packages = create_venv()
    write_file(packages / "mine-1.0.dist-info/METADATA", "")
    original = get_fingerprint(python=python)
    assert get_fingerprint(python=python) == original
    assert original != get_fingerprint() != get_fingerprint(stdlib_only=True)
    (packages / "mine-1.0.dist-info").rename(packages / "mine-1.1.dist-info")
    assert get_fingerprint(python=python) != original
    with pytest.raises(SandboxError, match="cannot run /nowhere"):
        get_fingerprint(python="/nowhere")
