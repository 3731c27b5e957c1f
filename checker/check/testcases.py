"""Test cases, generated from a seed or loaded from a directory."""

import os
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from checker.check.comparison import verify_answer_file
from checker.files import load_instance
from checker.text import get_natural_sort_key
from reference.formats import InputError, format_answer, format_instance
from reference.generator import DEFAULT_SEED, generate_tests
from reference.problem import Answer, Instance
from reference.solver import solve

# Subdirectories of a package's data/: those with its tests, and those that test its validators.
TEST_GROUPS = ("sample", "secret")
NON_TEST_DIRECTORY_PATTERN = r"(in)?valid_(input|answer|output)s?|bad|fuzz|testing_tool_test"


class TestCase:
    def __init__(self, name: str, instance: Instance) -> None:
        self.name, self.instance = name, instance
        self.text = format_instance(instance)  # the judge's layout, whatever the file's was
        self.distance_count = len(instance.points) * len(instance.starts) * instance.cap  # at most

    @cached_property
    def answer(self) -> Answer:
        return solve(self.instance)

    @property
    def files(self) -> dict[str, str]:
        return {f"{self.name}.in": self.text, f"{self.name}.ans": format_answer(self.answer)}


def select_test_cases(directory: str | None, seed: int | str | None) -> list[TestCase]:
    """Return the tests in `directory` if it is given, else those of `seed` or the default seed."""
    if directory is not None:
        return load_test_cases(directory)
    return generate_test_cases(DEFAULT_SEED if seed is None else seed)


def generate_test_cases(seed: int | str = DEFAULT_SEED) -> list[TestCase]:
    return [TestCase(name, instance) for name, instance in generate_tests(seed).items()]


def load_test_cases(directory: str) -> list[TestCase]:
    """Return the tests in natural order, named by their relative paths, as in secret/ties/2."""
    root = get_tests_directory(directory)
    paths = sorted(find_input_files(root, in_group=root.absolute().name in TEST_GROUPS))
    if not paths:
        raise InputError(f"{directory}: no *.in file in this directory")
    names = [path.relative_to(root).with_suffix("").as_posix() for path in paths]
    cases = [load_test_case(str(path), name) for path, name in zip(paths, names)]
    return sorted(cases, key=lambda case: get_natural_sort_key(case.name))


def load_test_case(path: str, name: str = "") -> TestCase:
    """Load the input at `path`, and verify the .ans file beside it if there is one."""
    stem, suffix = os.path.splitext(path)
    case = TestCase(name or os.path.basename(stem), load_instance(path))
    for answer_path in f"{stem}.ans", f"{stem}.ANS":
        if suffix.lower() == ".in" and os.path.exists(answer_path):
            verify_answer_file(answer_path, case.answer)
    return case


def get_tests_directory(path: str) -> Path:
    """Return the data/ subdirectory if `path` is a problem package, else `path` itself."""
    return Path(path, "data") if Path(path, "problem.yaml").is_file() else Path(path)


def find_input_files(root: Path, in_group: bool, ancestors: tuple[str, ...] = ()) -> Iterator[Path]:
    real_path = os.path.realpath(root)
    if real_path in ancestors:  # a symlink cycle
        return
    entries = [path for path in root.iterdir() if not path.name.startswith(".")]
    inputs = [path for path in entries if path.suffix.lower() == ".in" and not path.is_dir()]
    yield from inputs
    for subdirectory in filter(Path.is_dir, entries):
        is_group = in_group or subdirectory.name in TEST_GROUPS
        # Subdirectories of a flat test directory are skipped: they may hold drafts or submissions.
        if is_group or not (inputs or re.fullmatch(NON_TEST_DIRECTORY_PATTERN, subdirectory.name)):
            yield from find_input_files(subdirectory, is_group, (*ancestors, real_path))
