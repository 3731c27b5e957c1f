"""From directories and zips to one submission per student.

Every entry of a class ends up in exactly one submission, or in a notice that gives the reason.
"""

import os
import posixpath
import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from contextlib import ExitStack
from typing import NamedTuple

from checker.check.comparison import Verdict
from checker.submissions import filesystem, loader, platforms
from checker.submissions.entry_points import find_independent_programs
from checker.submissions.filesystem import DiskNode, FileNode, UnreadableFileError
from checker.submissions.loader import SourceCollector, Submission
from checker.submissions.platforms import Uploads
from checker.submissions.source_file import can_contain_code
from checker.text import get_natural_sort_key
from reference.formats import InputError

# A file or a directory of such a name is not named after its student.
GENERIC_NAME = re.compile(
    r"(?i)((main|solution|k[-_ ]?means|lloyd|submission|src|hw|homework|assignment|task|final)"
    r"[-_ v]*\d{0,2})+"
)
NON_PROGRAM_FILE = re.compile(
    r"(?is).*\.(in|ans|csv|jsonl|xlsx|html|yaml|md)|readme(\.txt)?|feedback\.zip"
)
MAX_PROJECT_ENTRIES = 50

WRONG_OUTPUT, CRASH = {Verdict.WA, Verdict.PE}, {Verdict.RE, Verdict.MLE, Verdict.OLE}
EXPECTED_VERDICTS = {  # by directory, in an ICPC package's submissions/
    "accepted": {Verdict.AC},
    "wrong_answer": WRONG_OUTPUT,
    "time_limit_exceeded": {Verdict.TLE},
    "run_time_error": CRASH,
    "brute_force": {Verdict.TLE, *CRASH},
    "rejected": {Verdict.TLE, *WRONG_OUTPUT, *CRASH},
}


class JurySolution(NamedTuple):
    path: str
    directory: str  # a key of EXPECTED_VERDICTS
    name: str  # such as accepted/model.py


class Discovery:
    """The submissions at some paths. A directory or a zip is a class."""

    def __init__(
        self,
        paths: Iterable[str] = (),
        *,
        is_single: bool = False,
        zip_encoding: str | None = None,
        excluded_paths: Iterable[str] = (),
        student_paths: Collection[str] = (),
        known_titles: Collection[str] | None = None,
    ) -> None:
        """With `is_single` each path is one student's. `student_paths` have been one before."""
        self.submissions: list[Submission] = []
        self.notices: list[str] = []
        self.excluded_paths = set(map(os.path.realpath, excluded_paths))
        self.known_titles, self.student_paths = known_titles, student_paths
        students: list[FileNode] = []
        for path in {os.path.abspath(path): path for path in paths}.values():
            os.stat(path)
            root = DiskNode(path, zip_encoding)
            if is_single or not root.is_container or self.is_one_upload(root):
                students.append(root)
            else:
                self.add_root(root)
        self.add_entries(students, may_expand=False)
        self.submissions = list({os.path.abspath(s.path): s for s in self.submissions}.values())

    def is_one_upload(self, root: FileNode) -> bool:
        """A class's zip may be named cs_101_2026_all.zip, which looks like an upload to Canvas."""
        name = platforms.find_uploads([root]).get(root)
        if name and name.platform == "Canvas":
            return not is_nested_class(root, SourceCollector({root: ""}, True), is_alone=False)
        return bool(name)

    def add_root(self, root: FileNode) -> None:
        submission_count = len(self.submissions)
        try:
            with ExitStack() as stack:
                entries = self.list_entries(root, stack)
                if project := load_project(root, entries, root.path in self.student_paths):
                    self.submissions.append(project)
                    self.report_merge(root, [entry.name for entry in entries])
                    return
                solutions, others = self.split_jury_solutions(entries)
                for node, name in solutions.items():
                    upload = loader.get_plain_upload_name(node)._replace(student=name)
                    self.submissions.append(loader.load_uploads({node: upload}))
                self.add_entries(others)
        except UnreadableFileError as error:
            raise InputError(f"{root.path}: {error}") from None
        if len(self.submissions) == submission_count:
            raise InputError(f"{root.path}: no submission in it")

    def split_jury_solutions(
        self, entries: list[FileNode]
    ) -> tuple[dict[FileNode, str], list[FileNode]]:
        """Return the solutions in directories such as accepted/ with their names, and the rest."""
        directories = [e for e in entries if e.is_directory and e.name in EXPECTED_VERDICTS]
        solutions = {
            node: f"{directory.name}/{node.name}"
            for directory in directories
            for node in self.list_entries(directory, ExitStack())
        }
        return solutions, [entry for entry in entries if entry not in directories]

    def list_entries(self, container: FileNode, stack: ExitStack) -> list[FileNode]:
        """Return the children of a class that can be a student's, and report the others."""
        if container.is_zip:
            from checker.submissions.archive import open_zip

            container = open_zip(container, stack)
        entries = []
        for node in container.list_children():
            if reason := self.find_skip_reason(node):
                self.skip(node, reason)
            else:
                entries.append(node)
        return entries

    def find_skip_reason(self, node: FileNode) -> str:
        if loader.is_ignored_file(node):
            return "hidden, or generated by a tool"
        if isinstance(node, DiskNode) and os.path.realpath(node.path) in self.excluded_paths:
            return "one of this run's own files"
        if node.error or platforms.parse_upload_name(node.name):
            return ""
        if not node.is_directory:
            return "not a program" if NON_PROGRAM_FILE.fullmatch(node.name) else ""
        try:
            children = node.list_children()
        except UnreadableFileError:
            return ""  # its row states the error
        names, user_files = {child.name for child in children}, loader.filter_user_files(children)
        if {"marks.csv", "results.jsonl"} <= names:
            return "a marks directory"
        if loader.TOOL_MARKERS & names and not any(map(can_contain_code, user_files)):
            return "generated by a tool"
        suffixes = {posixpath.splitext(child.name)[1] for child in user_files}
        return "a directory of tests" if suffixes == {".in", ".ans"} else ""

    def add_entries(self, entries: list[FileNode], may_expand: bool = True) -> None:
        """Add a submission per student among `entries`, and those of each nested class."""
        uploads = platforms.find_uploads(entries)
        if not may_expand:
            uploads = platforms.find_uploads_by_parent(entries) | uploads
        uploads = platforms.resolve_usernames(uploads, self.known_titles)
        by_student = defaultdict[tuple[str, str, str], Uploads](dict)
        for node, name in uploads.items():
            by_student[os.path.dirname(node.path), name.id, name.student][node] = name
        for attempts in by_student.values():
            last_attempt = platforms.select_last_attempt(attempts)
            self.submissions.append(loader.load_uploads(last_attempt))
            for node in attempts:
                if node not in last_attempt:
                    self.skip(node, "replaced by a later attempt")

        others = {e: loader.get_plain_upload_name(e) for e in entries if e not in uploads}
        keys = {node: (os.path.dirname(node.path), name.student) for node, name in others.items()}
        keys_with_code = {keys[node] for node in others if can_contain_code(node)}
        for node, name in others.items():
            if not can_contain_code(node) and keys[node] in keys_with_code:
                self.skip(node, f"not a program, and {name.student} has a row")
                continue
            is_expandable = may_expand and node.path.lower().count(".zip/") <= loader.MAX_ZIP_DEPTH
            collector = SourceCollector({node: name.file}, stop_at_uploads=is_expandable)
            if is_expandable and is_nested_class(node, collector, is_alone=len(entries) == 1):
                if entries[1:]:
                    self.notices.append(f"{node.path} is graded as a class (see --single)")
                with ExitStack() as stack:
                    self.add_entries(self.list_entries(node, stack))
            else:
                self.submissions.append(collector.create_submission({node: name}))
                programs = find_independent_programs(collector.sources) if may_expand else []
                self.report_merge(node, [p[0].name for p in programs if not p[0].is_auxiliary])

    def report_merge(self, node: FileNode, names: list[str]) -> None:
        if len(names) > 1:
            self.notices.append(f"{node.path} is graded as one student's: {', '.join(names)}")

    def skip(self, node: FileNode, reason: str) -> None:
        self.notices.append(f"skipped {node.path}: {reason}")


def load_project(root: FileNode, entries: list[FileNode], is_known: bool) -> Submission | None:
    """Return `root` as one student's submission, if its `entries` make up a single program.

    One program among other files may also be a class in which the others handed in PDFs. So it must
    have a generic name, use another file, lie in a Git repository, or be known as one student's.
    """
    if len(entries) > MAX_PROJECT_ENTRIES or platforms.find_uploads(entries):
        return None
    collector = SourceCollector({entry: entry.name for entry in entries}, stop_at_uploads=True)
    programs = [] if collector.errors else find_independent_programs(collector.sources)
    top_names = {program[0].name.split("/")[0] for program in programs}
    owners = [entry for entry in entries if entry.name in top_names]
    if len(owners) != 1:
        return None
    is_linked = bool(programs[0][1:]) or os.path.exists(os.path.join(root.path, ".git"))
    is_generic = GENERIC_NAME.fullmatch(loader.get_plain_upload_name(owners[0]).student)
    if is_known or is_generic or (is_linked and not owners[0].is_container):
        return collector.create_submission({root: loader.get_plain_upload_name(root)})
    return None


def is_nested_class(node: FileNode, collector: SourceCollector, is_alone: bool) -> bool:
    """Return whether an entry of a class is itself a class, and not one student's.

    It is if it contains a platform's uploads. Otherwise a subdirectory with siblings is a student.
    A zip or a lone directory is a class if it contains independent solutions under several names.
    """
    if collector.has_uploads or not (node.is_zip or (node.is_directory and is_alone)):
        return collector.has_uploads
    programs = find_independent_programs(collector.sources)
    solutions = [p[0] for p in programs if not p[0].is_auxiliary and any(f.reads_stdin for f in p)]
    paths = [posixpath.join(file.directory, file.stem).split("/") for file in solutions]
    depth = len(filesystem.find_common_prefix(paths))
    names = {parts[depth] for parts in paths if parts[depth:]}
    if len(names) != 2:
        return len(names) > 2
    # Two names may also be two versions by one student. A zip usually has an enclosing directory.
    are_loose_files = all(len(parts) == depth + 1 for parts in paths)
    is_subdirectory = are_loose_files and isinstance(node, DiskNode) and node.is_directory
    first, second = sorted(names)  # as kmeans and kmeans_numpy, or main and solution
    is_variant = second.startswith(first) or GENERIC_NAME.fullmatch(second)
    return not is_subdirectory and not (GENERIC_NAME.fullmatch(first) and is_variant)


def find_jury_solutions(root: str) -> tuple[list[JurySolution], list[str]]:
    """Return the solutions in a package's submissions/, and the paths that have no verdict."""
    discovery = Discovery()
    try:
        entries = discovery.list_entries(DiskNode(root), ExitStack())
        nodes, others = discovery.split_jury_solutions(entries)
    except UnreadableFileError as error:
        raise InputError(f"{root}: {error}") from None
    solutions = [JurySolution(node.path, name.split("/")[0], name) for node, name in nodes.items()]
    order = list(EXPECTED_VERDICTS)
    solutions.sort(key=lambda s: (order.index(s.directory), get_natural_sort_key(s.name)))
    return solutions, [node.path for node in others]
