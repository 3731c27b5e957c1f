"""The examples in the README and the manual are run."""

import doctest
import os
import re
import shutil
from pathlib import Path

import pytest

from checker.cli import COMMANDS
from tests.helpers.commands import LLOYD, ROOT, run_command, run_expecting_error, run_lloyd

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def find_code_blocks(page, kind):
    return re.findall(rf"^```{kind}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


def iter_pages_with_examples():
    for page in PAGES:
        if find_code_blocks(page, "console"):
            yield pytest.param(
                page, id=page.name, marks=[] if page.name == "README.md" else pytest.mark.slow
            )


@pytest.mark.parametrize("page", list(iter_pages_with_examples()))
def test_console_examples_print_the_documented_output(page):
    for directory in "testdata", "reference/solutions", "docs/examples":
        shutil.copytree(ROOT / directory, directory)
    path = {"PATH": f"{Path(LLOYD).parent}:{os.environ['PATH']}"}
    examples = re.split(
        r"^\$ (?!echo \$\?)", "".join(find_code_blocks(page, "console")), flags=re.MULTILINE
    )
    for example in examples[1:]:
        # A command must exit with 0, unless the page goes on to show its status.
        example, _, status = example.partition("$ echo $?\n")
        command, expected = example.split("\n", 1)
        process = run_command("sh", "-c", f"exec 2>&1; {command}", env=path)
        assert doctest.OutputChecker().check_output(expected, process.stdout, doctest.ELLIPSIS), (
            process.stdout
        )
        assert process.returncode == int(status or 0), (command, process.stdout)


def test_python_example_passes():
    (example,) = find_code_blocks(ROOT / "docs/problem.md", "pycon")
    test = doctest.DocTestParser().get_doctest(example, {}, "problem.md", None, 0)
    assert tuple(doctest.DocTestRunner().run(test)) == (0, 4)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_resolve(page):
    for name, anchor in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", page.read_text("utf-8")):
        text = (page.parent / name).read_text("utf-8", "replace")
        headings = re.findall(r"^#+ (.*)", text.lower(), re.MULTILINE)
        assert not anchor or anchor in [
            re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings
        ]


def test_ci_runs_the_readme_test_command():
    assert find_code_blocks(ROOT / "README.md", "sh")[1].strip() in (ROOT / ".ci/run").read_text()


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(command):
    assert command in run_lloyd("--help").stdout
    assert run_lloyd(command, "--help").stdout.startswith(f"usage: lloyd {command}")
    assert "--help" in run_expecting_error(command, "--what", status=3 if command == "check" else 2)
