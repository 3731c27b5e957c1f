"""Which of a student's files a program needs, and under which paths it must find them."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile

from checker.run.model import Source
from checker.submissions.filesystem import find_common_prefix, sanitize_path
from checker.submissions.source_file import SourceFile

# Canvas renames a repeated upload to kmeans-1.py, and a browser to kmeans (1).py.
COPY_SUFFIX = re.compile(r"(-\d+| ?\(\d+\))+(?=\.[\w+]+$)")


class Project:
    """The dependency graph of a set of source files."""

    def __init__(self, files: Sequence[SourceFile], optional: Iterable[SourceFile] = ()) -> None:
        """`optional` files, such as tests and backups, are built only if another file uses them."""
        self.files, self.optional = files, set(optional)
        self.directory_names = {"", *(name for f in files for name in f.directory.split("/"))}
        self.dependencies: dict[SourceFile, list[SourceFile]] = {}
        self.by_name = defaultdict[str, list[SourceFile]](list)  # the latest copy first
        self.by_type = defaultdict[str, list[SourceFile]](list)
        self.by_lower_name: dict[str, SourceFile] = {}
        for file in sorted(files, key=lambda file: (len(file.path), file.path), reverse=True):
            self.by_name[COPY_SUFFIX.sub("", file.file_name)].append(file)
            self.by_lower_name.setdefault(file.file_name.lower(), file)
            for name in file.declared_types if file.language == "java" else ():
                self.by_type[name].append(file)

    def list_parts(self, entry: SourceFile) -> list[SourceFile]:
        """Return the files of the program that starts in `entry`, with `entry` first."""
        return find_reachable([entry, *self.find_linked_units(entry)], self.list_dependencies)

    def create_source(self, parts: list[SourceFile]) -> Source:
        """Lay out the result of `list_parts` so that its imports and includes resolve."""
        entry = parts[0]
        used = {other for file in parts for other in self.list_dependencies(file)} - {entry}
        included = {posixpath.basename(path) for file in parts for path in file.include_paths}
        root, paths = find_root_directory(parts), {}
        for file in parts:
            is_renamed = file in used and file.file_name not in included
            path = COPY_SUFFIX.sub("", file.path) if is_renamed else file.path
            paths[file] = path.removeprefix(root)
        contents = self.generate_forwarding_headers(paths)
        contents |= {paths[file]: file.content for file in reversed(parts)}
        units = [file for file in parts[1:] if entry.language == "java" or file not in used]
        return Source(entry.language, paths[entry], contents, tuple(paths[unit] for unit in units))

    def generate_forwarding_headers(self, paths: dict[SourceFile, str]) -> dict[str, bytes]:
        """Return headers for the `#include` paths that do not match the uploaded paths.

        The student's build had an include path, or ignored case, or the upload was flattened.
        """
        headers = {}
        for file, path in paths.items():
            for include in file.include_paths if file.language in ("", "c", "cpp") else ():
                location = posixpath.normpath(posixpath.join(posixpath.dirname(path), include))
                header = self.find_header(file, include)
                if header and header.file_name != include and location == sanitize_path(location):
                    target = posixpath.relpath(paths[header], posixpath.dirname(location) or ".")
                    headers[location] = f'#include "{target}"\n'.encode()
        return headers

    def list_dependencies(self, file: SourceFile) -> list[SourceFile]:
        """Return the files that `file` itself imports, includes or takes a class from."""
        if file not in self.dependencies:
            matches = self.resolve_references(file) if self.files[1:] else []
            others = {match for match in matches if match and match is not file}
            self.dependencies[file] = sorted(others, key=lambda other: other.path)
        return self.dependencies[file]

    def resolve_references(self, file: SourceFile) -> Sequence[SourceFile | None]:
        if file.language == "python":
            return [m for name in file.python_imports for m in self.find_modules(file, name)]
        if file.language == "java":
            names = (file.identifiers - file.declared_types) & self.by_type.keys()
            return [self.select_nearest(file, self.by_type[name]) for name in names]
        if file.language == "go":
            packages = set(re.findall(r'/(\w+)"', file.normalized_text)) - {"main"}
            required = (f for f in self.files if f.language == "go" and f not in self.optional)
            return [other for other in required if other.package in packages]
        return [self.find_header(file, include) for include in file.include_paths]

    def find_modules(self, user: SourceFile, name: tuple[str, ...]) -> list[SourceFile | None]:
        """In `from math import dist`, `dist` is no file: only a package of ours has submodules."""
        parts = name if name[0] in self.directory_names else name[:1]
        file_names = [f"{part}.py" for part in parts]
        modules = (file for key in (*file_names, "__init__.py") for file in self.by_name[key])
        in_package = [file for file in modules if posixpath.basename(file.directory) in parts]
        return [*in_package, *(self.find_file(user, file_name) for file_name in file_names)]

    def find_header(self, user: SourceFile, include: str) -> SourceFile | None:
        name = posixpath.basename(include)
        return self.find_file(user, name) or self.by_lower_name.get(name.lower())

    def find_linked_units(self, entry: SourceFile) -> list[SourceFile]:
        """Return the files without a `main` that C, C++ and Go link to `entry`."""
        languages = {"c": ["c"], "cpp": ["c", "cpp"], "go": ["go"]}.get(entry.language, [])
        units = {f for f in self.files if f.language in languages and not f.has_entry_point}
        units -= {entry, *self.optional}
        if entry.language == "go":
            package = entry.directory, entry.package
            units = {file for file in units if (file.directory, file.package) == package}
        names = sorted({COPY_SUFFIX.sub("", unit.file_name) for unit in units})
        return [file for name in names if (file := self.find_file(entry, name)) and file in units]

    def find_file(self, user: SourceFile, file_name: str) -> SourceFile | None:
        copies = self.by_name[COPY_SUFFIX.sub("", file_name)]
        exact = [file for file in copies if file.file_name == file_name]
        return self.select_nearest(user, exact or copies) if copies else None

    def select_nearest(self, user: SourceFile, files: list[SourceFile]) -> SourceFile:
        def get_proximity(file: SourceFile) -> tuple[bool, int, bool]:
            prefix = find_common_prefix([user.directory.split("/"), file.directory.split("/")])
            return file.directory == user.directory, len(prefix), file not in self.optional

        return max(files, key=get_proximity)


def find_reachable(
    roots: Iterable[SourceFile], list_successors: Callable[[SourceFile], Iterable[SourceFile]]
) -> list[SourceFile]:
    """Return `roots` and all that they lead to, in breadth-first order."""
    files = list(dict.fromkeys(roots))
    visited = set(files)
    for file in files:  # the list grows during the loop
        successors = [other for other in list_successors(file) if other not in visited]
        visited.update(successors)
        files += successors
    return files


def find_root_directory(parts: list[SourceFile]) -> str:
    """Return the directories that enclose all `parts`, up to the first that an import names."""
    python_files = [file for file in parts if file.language == "python"] if parts[1:] else []
    imported = {part for file in python_files for name in file.python_imports for part in name}
    prefix = find_common_prefix([file.directory.split("/") for file in parts])
    names = takewhile(lambda name: name and name not in imported, prefix)
    return "".join(f"{name}/" for name in names)
