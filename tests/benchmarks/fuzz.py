"""Coverage-guided fuzzing of a parser, with atheris: fuzz TARGET -max_total_time=600

The targets are input, output, archives, names, notebooks and gradebooks."""

import ast
import json
import os
import re
import sys
import tempfile
import warnings
from fractions import Fraction
from zipfile import ZIP_STORED

import atheris

with atheris.instrument_imports(include=["reference", "checker"]):
    from checker.check.comparison import Verdict, compare_output
    from checker.csv_editor import Sheet
    from checker.files import decode_text, validate_input
    from checker.grade.result import Result
    from checker.reports.gradebook import Gradebook
    from checker.submissions.discovery import Discovery
    from checker.submissions.filesystem import UnreadableFileError
    from checker.submissions.notebook import extract_code
    from reference import InputError, parse, solve
    from reference.formats import format_instance

from tests.helpers.cases import CASES, OUTPUTS
from tests.helpers.commands import write_file
from tests.helpers.downloads import (
    COMPILED_SHAPES,
    NOTEBOOK,
    PLATFORMS,
    PYTHON_SHAPES,
    SHEETS,
    create_zip,
    make_download,
)

ANSWER = solve(parse(CASES["A"].input))


def check_input(data):
    try:
        instance = parse(text := decode_text(data, 1))
        numbers = list(map(int, text.removeprefix("\ufeff").split()))
        assert numbers == list(map(int, format_instance(instance).split()))
        validate_input(data)
        assert data == format_instance(instance).encode()
    except InputError as error:
        assert re.match(r"line \d+: ", str(error)) and str(error).isprintable()


def check_output(data):
    judgement = compare_output(data, ANSWER)
    assert judgement.message.isascii() and judgement.message.isprintable()
    assert len(judgement.message) < 600
    if judgement.verdict.name != "PE" and len(data) < 4000:
        values = [
            Fraction(token.decode("utf-8-sig"))
            for token in data.removeprefix(b"\xef\xbb\xbf").split()
        ]
        errors = [
            abs(actual - expected)
            for actual, expected in zip(values, [1, 1, 0, 9, 0, 4], strict=True)
        ]
        assert (judgement.verdict.name == "AC") == (max(errors) <= Fraction(1, 10**6))


def check_archive(content):
    try:
        submissions = Discovery([str(write_file("class.zip", content))]).submissions
    except InputError as error:
        assert str(error).startswith("class.zip: ")
        return
    assert submissions
    for submission in submissions:
        assert submission.programs or submission.error
        for program in submission.programs:
            source = program.source
            assert program.digest and {source.entry, *source.units} <= source.files.keys()
            assert not any({"", ".", ".."} & set(name.split("/")) for name in source.files)
            assert not any("\0" in name for name in source.files)


def check_member_names(data):
    """Each line of `data` is an archive member's name, optionally with a tab and its content."""
    lines = (line.partition("\t") for line in data.decode(errors="replace").split("\n"))
    files = {name.replace("\0", ""): text or "input()" for name, _, text in lines}
    check_archive(create_zip({name: text for name, text in files.items() if name}, ZIP_STORED))


def check_notebook(data):
    """Parse `data` as a notebook, then as one cell. A valid Python cell must keep its AST."""
    try:
        extract_code(data)[0].encode()
    except UnreadableFileError as error:
        assert "notebook" in str(error)
    cell = data.decode(errors="replace")
    code, _ = extract_code(json.dumps({"cells": [{"cell_type": "code", "source": cell}]}).encode())
    try:
        tree = ast.dump(ast.parse(cell))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return
    assert ast.dump(ast.parse(code)) == tree


def check_gradebook(data):
    try:
        sheet = Sheet(data)
        assert sheet.to_bytes() == data
        gradebook = Gradebook(sheet, None, None)
    except InputError:
        return
    gradebook.fill([Result("a", "a", "", Verdict.WA, 8, id=id, score=50) for id in ("101", "one")])
    for before, after in zip(Sheet(data).rows, Sheet(sheet.to_bytes()).rows, strict=True):
        for column, cell in enumerate(before.raw_cells):
            assert column == gradebook.column or cell == after.raw_cells[column]


def iter_small_downloads():
    for platform in PLATFORMS:
        for name, shape in (PYTHON_SHAPES | COMPILED_SHAPES).items():
            yield make_download(platform, {name: shape, "other": PYTHON_SHAPES["notepad"]})


def format_member_list(files):
    """Return `files` in the format that `check_member_names` reads."""
    texts = {name: text[:80] if isinstance(text, str) else "" for name, text in files.items()}
    return "\n".join(f"{name}\t{' '.join(text.split())}" for name, text in texts.items())


if __name__ == "__main__":
    target, seeds = {
        "input": (check_input, [case.input for case in CASES.values()]),
        "output": (check_output, [row[1][:12_000] for row in OUTPUTS.values()]),
        "archives": (check_archive, [create_zip(files) for files in iter_small_downloads()]),
        "names": (
            check_member_names,
            [format_member_list(files) for files in iter_small_downloads()],
        ),
        "notebooks": (
            check_notebook,
            [NOTEBOOK, "x = (7\n% 2)\ny = '''\n!''' \\\n% x", "%time f()"],
        ),
        "gradebooks": (check_gradebook, SHEETS.values()),
    }[sys.argv[1]]
    with tempfile.TemporaryDirectory() as directory:
        corpus_directory, artifact_option = (
            f"{directory}/corpus",
            f"-artifact_prefix={os.getcwd()}/",
        )
        os.chdir(directory)
        warnings.simplefilter("ignore")
        for index, seed in enumerate(seeds):
            write_file(f"{corpus_directory}/{index}", seed)
        atheris.Setup(
            [sys.argv[0], corpus_directory, artifact_option, "-timeout=10", *sys.argv[2:]], target
        )
        atheris.Fuzz()
