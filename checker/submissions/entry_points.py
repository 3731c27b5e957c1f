"""The files in which a program could start, ranked by how likely each is the solution."""

import re
import sys
from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from checker.run.model import Source
from checker.submissions.dependencies import COPY_SUFFIX, Project, find_reachable
from checker.submissions.filesystem import find_common_prefix
from checker.submissions.source_file import SourceFile

TEST_FILE_STEM = re.compile(r"^test_|_tests?$|^tests$|^Test[A-Z]|[a-z]Tests?$|^(conftest|setup)$")
TEST_IDENTIFIERS = {"unittest", "pytest", "junit", "subprocess", "StringIO", "assert"}
SECONDARY_DIRECTORIES = {"test", "tests", "build", "dist", "target", "out", "vendor", "third_party"}
PLACEHOLDER = re.compile(r"TODO|NotImplemented|(?i:your code here)")
LIBRARY_MODULES = {*sys.stdlib_module_names, "numpy"}


class Candidate(NamedTuple):
    """A program that could be the solution."""

    name: str  # the uploaded path of its entry point
    source: Source
    part_hashes: frozenset[int]  # of each file's normalized text
    reads_stdin: bool  # other than in a unit test
    is_secondary: bool  # a test, or a build's copy of a source
    is_auxiliary: bool  # by its name, as plot.py is
    is_unfinished: bool  # as starter code is

    @property
    def digest(self) -> str:
        """A hash of the program, whatever its line endings and the name of its only file."""
        language, entry, files, units = self.source
        lines = {name: content.splitlines() for name, content in sorted(files.items())}
        content = [entry, units, lines] if len(files) > 1 else lines[entry]
        return sha256(ascii([language, content]).encode()).hexdigest()

    def matches_name(self, entry: str) -> bool:
        suffix = "/" + entry.removeprefix("./").casefold()
        path = re.sub(r"(?i)\.txt$", "", self.name)
        names = self.name, path, COPY_SUFFIX.sub("", path)
        return any(f"/{name}".casefold().endswith(suffix) for name in names)


def find_candidates(files: list[SourceFile]) -> list[Candidate]:
    """Return a candidate for each entry point, and for each file that none of those uses."""
    depth = len(find_common_prefix([file.directory.split("/") for file in files]))
    secondary = {
        file
        for file in files
        if SECONDARY_DIRECTORIES.intersection(file.directory.lower().split("/")[depth:])
        or TEST_FILE_STEM.search(file.stem)
    }
    project = Project(files, secondary | {file for file in files if file.is_backup})
    runnable = [file for file in files if file.language]
    runnable = [file for file in runnable if file.normalized_text] or runnable
    candidates, used = [], set[SourceFile]()
    for file in sorted(runnable, key=lambda file: not file.has_entry_point):
        if file.has_entry_point or file not in used:  # a program without its main is still CE
            parts = project.list_parts(file)
            used.update(parts)
            is_unit_test = file in secondary and bool(file.identifiers & TEST_IDENTIFIERS)
            candidate = Candidate(
                name=file.name,
                source=project.create_source(parts),
                part_hashes=frozenset(hash(part.normalized_text) for part in parts),
                reads_stdin=any(part.reads_stdin for part in parts) and not is_unit_test,
                is_secondary=file in secondary,
                is_auxiliary=file.is_auxiliary,
                is_unfinished=bool(PLACEHOLDER.search(file.text)),
            )
            candidates.append(candidate)
    return candidates


def shortlist_candidates(candidates: Sequence[Candidate], entry: str | None) -> list[Candidate]:
    """Return the distinct candidates of the best tier, likeliest first. The sample decides."""

    def get_rank_key(candidate: Candidate) -> tuple[tuple[bool, ...], tuple[int | str, ...]]:
        is_requested = bool(entry and candidate.matches_name(entry))
        name = candidate.name.lower()
        is_main = name.rpartition("/")[2].startswith("main")
        tier = not is_requested, not candidate.reads_stdin, candidate.is_secondary
        return tier, (candidate.is_auxiliary, not is_main, name.endswith(".ipynb"), len(name), name)

    ranked = sorted(candidates, key=get_rank_key)
    distinct: dict[frozenset[int], Candidate] = {}
    for candidate in ranked:
        if get_rank_key(candidate)[0] == get_rank_key(ranked[0])[0]:
            distinct.setdefault(candidate.part_hashes, candidate)
    return list(distinct.values())


def find_independent_programs(files: list[SourceFile]) -> list[list[SourceFile]]:
    """Return the files of each program that no other one uses, with its entry point first.

    The files may be several students'. So a name counts only together with evidence in the code:
    plot.py is left out if it reads no input or uses another file, and is a program otherwise.
    """
    project = Project(files)

    def is_intended(user: SourceFile, file: SourceFile) -> bool:
        """`import random` and `new Point()` do not refer to a classmate's program."""
        if file.language == "java" and file.has_entry_point:
            return file.stem in user.identifiers
        return file.language != "python" or file.stem not in LIBRARY_MODULES

    def list_used(user: SourceFile) -> list[SourceFile]:
        return [file for file in project.list_dependencies(user) if is_intended(user, file)]

    programs = [find_reachable([file], list_used) for file in files if file.has_entry_point]
    programs = [p for p in programs if not p[0].is_auxiliary or (p[0].reads_stdin and not p[1:])]
    used = {file for program in programs for file in program[1:]}
    return [program for program in programs if program[0] not in used]
