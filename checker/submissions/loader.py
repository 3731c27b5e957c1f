"""Loading one student's files, with zips and notebooks opened and generated files left out."""

import os
import posixpath
import re
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from hashlib import sha256
from typing import NamedTuple

from checker.run.languages import LANGUAGE_BY_SUFFIX
from checker.submissions import source_file
from checker.submissions.dependencies import COPY_SUFFIX
from checker.submissions.entry_points import Candidate, find_candidates, shortlist_candidates
from checker.submissions.filesystem import DiskNode, FileNode, UnreadableFileError, sanitize_path
from checker.submissions.platforms import UploadName, Uploads, find_uploads
from checker.submissions.source_file import SourceFile
from checker.text import format_list
from reference.problem import MB

MAX_NOTEBOOK_MB = 32  # with its images
# The other limits are per student.
MAX_SOURCE_COUNT, MAX_TOTAL_SOURCE_MB = 500, 8
MAX_NODE_COUNT, MAX_DEPTH = 200_000, 100
MAX_UNPACKED_MB, MAX_ZIP_DEPTH = 1024, 3
MAX_CANDIDATES = 16

IGNORED_NAME = re.compile(
    r"__macosx|__pycache__|thumbs\.db|desktop\.ini|icon\r|\$recycle\.bin|node_modules|cmakefiles"
    r"|(site|dist)-packages|cmake-build-.*|.*\.(egg|dist)-info|\._.*|~\$.*",
    re.IGNORECASE,
)
# A directory with one of these is a virtual environment, a build or a cache, whatever its name.
TOOL_MARKERS = {"pyvenv.cfg", "conda-meta", "CMakeCache.txt", "CACHEDIR.TAG"}
# fmt: off
OTHER_LANGUAGES = {
    ".kt": "Kotlin", ".kts": "Kotlin", ".rs": "Rust", ".cs": "C#", ".js": "JavaScript",
    ".ts": "TypeScript", ".r": "R", ".rmd": "R", ".m": "MATLAB", ".jl": "Julia", ".rb": "Ruby",
    ".scala": "Scala", ".swift": "Swift", ".hs": "Haskell", ".php": "PHP", ".pas": "Pascal",
}
# fmt: on
OTHER_ARCHIVES = (".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz")


class Submission(NamedTuple):
    path: str
    student: str
    id: str = ""
    programs: Sequence[Candidate] = ()
    error: str = ""  # why the solution may be none of them; it stands unless one solves the sample
    digest: str = ""  # of the uploaded content
    raw_path: str = ""  # see FileNode

    def shortlist_programs(self, entry: str | None) -> "Submission":
        """Return it with only the programs worth running. `entry` is the value of --entry."""
        programs = shortlist_candidates(self.programs, entry)
        if len(programs) > MAX_CANDIDATES:
            error = f"{len(programs)} files could be the program; --entry NAME says which"
            return self._replace(programs=(), error=error)
        return self._replace(programs=programs)


class StopCollection(Exception):
    """A limit is exceeded, which the message names, or a platform's uploads were found."""


class SourceCollector:
    """Walks nodes, by their paths within the submission, and collects their source files."""

    def __init__(self, nodes: Mapping[FileNode, str], stop_at_uploads: bool = False) -> None:
        self.sources: list[SourceFile] = []
        self.other_names: list[str] = []  # of the files without code
        self.other_hash = sha256()
        self.errors: list[str] = []  # about files that may be the program but cannot be read
        self.stop_at_uploads, self.has_uploads, self.is_complete = stop_at_uploads, False, True
        self.node_count = self.unpacked_bytes = self.source_bytes = 0
        try:
            for node, name in nodes.items():
                self.visit(name, node, zip_depth=0)
        except StopCollection as error:
            self.is_complete, self.errors = False, [str(error)]

    def visit(self, name: str, node: FileNode, zip_depth: int) -> None:
        self.node_count += 1
        self.unpacked_bytes += node.size if node.is_zip or source_file.is_notebook(name) else 0
        self.check_limits(name)
        try:
            if node.is_directory:
                children = filter_user_files(node.list_children())
                if self.stop_at_uploads and find_uploads(children, is_nested=True):
                    self.has_uploads = True
                    raise StopCollection("it contains a platform's download")
                for child in children:
                    self.visit(posixpath.join(name, child.name), child, zip_depth)
            elif node.is_zip:
                self.visit_zip(name, node, zip_depth + 1)
            elif source_file.is_notebook(name):
                self.visit_notebook(name, node)
            elif source_file.is_source(name):
                self.add_source(name, name, node.read_bytes(source_file.MAX_SOURCE_MB))
            else:
                self.add_other_file(name or node.name, node)
        except UnreadableFileError as error:
            self.errors.append(f"{name or node.name}: {error}")

    def visit_zip(self, name: str, node: FileNode, zip_depth: int) -> None:
        from checker.submissions.archive import open_zip

        if zip_depth > MAX_ZIP_DEPTH:
            raise UnreadableFileError(f"zips nested more than {MAX_ZIP_DEPTH} deep")
        with ExitStack() as stack:
            root = open_zip(node, stack)
            self.node_count += len(root.archive.filelist)
            self.visit(name, root, zip_depth)

    def visit_notebook(self, name: str, node: FileNode) -> None:
        from checker.submissions.notebook import extract_code

        code, written_files = extract_code(node.read_bytes(MAX_NOTEBOOK_MB))
        self.add_source(name, name, code.encode())
        for file_name, text in written_files.items():
            if source_file.is_source(file_name):
                path = posixpath.join(posixpath.dirname(name), file_name)
                self.add_source(f"{name}/{file_name}", path, text.encode())

    def add_source(self, name: str, path: str, content: bytes) -> None:
        self.source_bytes += len(content)
        build_path = sanitize_path(source_file.strip_txt_suffix(path))
        self.sources.append(SourceFile(name, build_path, content))
        self.check_limits(name)

    def add_other_file(self, name: str, node: FileNode) -> None:
        self.other_names.append(f"{name} ({node.error})" if node.error else name)
        if not self.sources and len(self.other_names) <= 10:  # enough to tell two essays apart
            self.other_hash.update(node.read_head(1 << 16))

    def check_limits(self, name: str) -> None:
        for value, limit, unit in (
            (self.node_count, MAX_NODE_COUNT, "files"),
            (name.count("/"), MAX_DEPTH, "levels of directories"),
            (self.unpacked_bytes / MB, MAX_UNPACKED_MB, "MB of zips and notebooks"),
            (len(self.sources), MAX_SOURCE_COUNT, "source files"),
            (self.source_bytes / MB, MAX_TOTAL_SOURCE_MB, "MB of source files"),
        ):
            if value > limit:
                raise StopCollection(f"more than {limit} {unit}")

    def create_submission(self, uploads: Uploads) -> Submission:
        """Return the submission of the student whose `uploads` were collected."""
        sources = self.sources if self.is_complete else []
        programs, errors = find_candidates(sources), list(self.errors)
        if not any(program.reads_stdin and not program.is_auxiliary for program in programs):
            errors += filter(None, map(describe_unsupported_file, self.other_names))
        if not programs and not errors:
            errors = [describe_missing_program([*self.other_names, *(f.name for f in sources)])]
        best_name = "".join(program.name for program in shortlist_candidates(programs, None)[:1])
        ranks = {n: (best_name.startswith(u.file), bool(u.file)) for n, u in uploads.items()}
        node = max(ranks, key=ranks.__getitem__)  # the upload that holds the program
        files = sorted((COPY_SUFFIX.sub("", file.file_name), file.text) for file in sources)
        digest = sha256(ascii(files or self.other_hash.digest()).encode()).hexdigest()
        name, error = uploads[node], format_list(errors, "; ", 2)
        return Submission(node.path, name.student, name.id, programs, error, digest, node.raw_path)


def load_uploads(uploads: Uploads) -> Submission:
    collector = SourceCollector({node: name.file for node, name in uploads.items()})
    return collector.create_submission(uploads)


def load_submission(path: str, entry: str | None = None) -> Submission:
    """Load the file, directory or zip at `path` as one person's work."""
    os.stat(path)
    node = DiskNode(path)
    return load_uploads({node: get_plain_upload_name(node)}).shortlist_programs(entry)


def get_plain_upload_name(node: FileNode) -> UploadName:
    """Without a platform, the name of a file or a directory is its student's."""
    stem = posixpath.splitext(source_file.strip_txt_suffix(node.name))[0]
    student = node.name if node.is_directory else stem
    return UploadName(student, file="" if node.is_container else node.name)


def filter_user_files(nodes: Sequence[FileNode]) -> list[FileNode]:
    """Return those of a directory's `nodes` that no tool or operating system generated."""
    if any(node.name in TOOL_MARKERS for node in nodes):  # it may have run in the project's root
        nodes = [node for node in nodes if not node.is_directory or node.name == "src"]
    return [node for node in nodes if not is_ignored_file(node)]


def is_ignored_file(node: FileNode) -> bool:
    is_program = not node.is_directory and source_file.get_language(node.name)
    return (node.name.startswith(".") and not is_program) or bool(IGNORED_NAME.fullmatch(node.name))


def describe_unsupported_file(name: str) -> str:
    suffix = posixpath.splitext(name)[1].lower()
    if suffix in OTHER_LANGUAGES:
        return f"{name}: {OTHER_LANGUAGES[suffix]} is not among the known languages"
    return f"{name}: of archives, only zips are opened" if suffix in OTHER_ARCHIVES else ""


def describe_missing_program(names: list[str]) -> str:
    if not names:
        return "no file was handed in"
    suffixes = " ".join([*LANGUAGE_BY_SUFFIX, ".ipynb"])
    return f"no program in a known language, only {format_list(names)} (expected {suffixes})"
