"""What the text and the name of a source file show, without compiling it."""

import posixpath
import re
import warnings
from functools import cached_property

from checker.run import languages
from checker.run.languages import OTHER_LITERALS, PYTHON_LITERALS
from checker.submissions.filesystem import FileNode

MAX_SOURCE_MB = 1
HEADER_SUFFIXES = (".h", ".hh", ".hpp", ".hxx", ".h++", ".inl", ".ipp", ".tpp", ".inc")
STDIN_READ = re.compile(
    r"(?i:stdin)|=\s*input\b|\b(?:(?:raw_)?input\s*\(|fileinput|(?:open|read)\s*\(\s*0|cin\b"
    r"|scanf|getchar|System\s*\.\s*in\b|FileDescriptor\.in\b|IO\.readln|fmt\.Scan)"
)
DYNAMIC_IMPORTERS = {"import_module", "__import__", "exec", "runpy", "spec_from_file_location"}
# A whole word of a file name that marks it as a script beside the solution, or as a backup.
AUXILIARY_WORD = re.compile(
    r"plot(s|ter|ting)?|visuali[sz]\w+|draw(ing)?|vi[sz]|gen(erate|erator)?|bench(marks?)?|tests?"
    r"|check(er)?|utils?|helpers?|starter|template|skeleton|examples?|demo|setup|conftest"
)
BACKUP_WORDS = {"old", "backup", "bak", "copy", "draft", "orig"}


class SourceFile:
    def __init__(self, name: str, path: str, content: bytes) -> None:
        """`name` is the uploaded path, and `path` the one under which the file is built."""
        self.name, self.path, self.content = name, path, content
        self.text = re.sub(r"\r\n?", "\n", content.decode("utf-8-sig", "replace"))
        self.directory, self.file_name = posixpath.split(path)
        self.stem = posixpath.splitext(self.file_name)[0]
        self.language = "python" if is_notebook(path) else get_language(path)
        name_words = [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+", self.stem)]
        self.is_backup = not BACKUP_WORDS.isdisjoint(name_words)
        self.is_auxiliary = self.is_backup or any(map(AUXILIARY_WORD.fullmatch, name_words))

    @cached_property
    def code(self) -> str:
        """The text without comments and string contents."""
        return languages.strip_literals(self.text, self.language)

    @cached_property
    def normalized_text(self) -> str:
        """The text without comments and no-op lines, which a notebook shares with its export."""
        literals = PYTHON_LITERALS if self.language == "python" else OTHER_LITERALS
        text = literals.sub(lambda match: "" if match["comment"] else match[0], self.text)
        no_op = re.compile(r"\s*(pass|get_ipython\(\).*)?")
        lines = (line.rstrip() for line in text.split("\n"))
        return "\n".join(line for line in lines if not no_op.fullmatch(line))

    @cached_property
    def identifiers(self) -> set[str]:
        return set(re.findall(r"\w+", self.code))

    @cached_property
    def has_entry_point(self) -> bool:
        if self.language == "python":
            return bool(self.normalized_text)
        return bool(self.language and re.search(r"(?<![\w.])main\s*\(", self.code))

    @cached_property
    def reads_stdin(self) -> bool:
        return bool(STDIN_READ.search(self.code)) or "/dev/stdin" in self.text

    @cached_property
    def python_imports(self) -> set[tuple[str, ...]]:
        """Each imported name, split at its dots. A relative one starts with an empty string."""
        import ast

        def parse(text: str) -> list[ast.AST]:
            try:
                with warnings.catch_warnings(action="ignore"):
                    return list(ast.walk(ast.parse(text)))
            except (SyntaxError, ValueError, RecursionError, MemoryError):
                return []

        # A file with a syntax error must still get its modules, so that it is the one that is CE.
        lines = (line.strip() for line in self.code.split("\n") if "import" in line)
        names = set()
        for node in parse(self.text) or [node for line in lines for node in parse(line)]:
            if isinstance(node, ast.Import):
                names |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                prefix = f"{'.' * node.level}{node.module or ''}"
                names |= {f"{prefix}.{alias.name}" for alias in node.names}
            elif isinstance(node, ast.Constant) and self.identifiers & DYNAMIC_IMPORTERS:
                names |= {node.value.replace("/", ".")} if isinstance(node.value, str) else set()
        return {tuple(name.split(".")) for name in names}

    @cached_property
    def include_paths(self) -> list[str]:
        pattern = r'^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)'
        return re.findall(pattern, self.normalized_text, re.MULTILINE)

    @cached_property
    def declared_types(self) -> set[str]:
        return set(re.findall(r"\b(?:class|enum|record|interface)\s+(\w+)", self.code))

    @cached_property
    def package(self) -> str:
        declaration = re.search(r"\bpackage\s+([\w.]+)", self.code)
        return declaration[1] if declaration else ""


def get_language(name: str) -> str:
    return languages.LANGUAGE_BY_SUFFIX.get(posixpath.splitext(name)[1].lower(), "")


def is_notebook(name: str) -> bool:
    return name.lower().endswith((".ipynb", ".ipynb.txt"))


def is_source(name: str) -> bool:
    return name.lower().endswith(HEADER_SUFFIXES) or bool(get_language(strip_txt_suffix(name)))


def can_contain_code(node: FileNode) -> bool:
    return node.is_container or is_notebook(node.name) or is_source(node.name)


def strip_txt_suffix(name: str) -> str:
    """Notepad saves solution.py as solution.py.txt, and some platforms accept only such names."""
    stem, suffix = posixpath.splitext(name)
    return stem if suffix.lower() == ".txt" and (get_language(stem) or is_notebook(stem)) else name
