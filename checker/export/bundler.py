"""Bundling project source into a single file that needs only the standard library.

A bundle contains, verbatim, the definitions that its main program uses directly or indirectly.
They share one namespace, so anything whose meaning could change there raises a BundleError.
"""

import ast
import builtins
import symtable
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

MIN_PYTHON_VERSION = (3, 9)
PROJECT_ROOT = Path(__file__).parents[2]
PROJECT_PACKAGES = ("checker", "reference")
MAIN = "__main__"
MODULE_ATTRIBUTES = ("__name__", "__file__", "__doc__", "__package__", "__spec__")


class BundleError(Exception):
    """Project source that cannot be bundled: an internal error, never the user's."""


class Import(NamedTuple):
    module: str
    name: str | None  # None for a plain `import module`
    alias: str | None
    location: str

    @property
    def bound_name(self) -> str:
        return self.alias or self.name or self.module.split(".")[0]

    @property
    def text(self) -> str:
        source = f"from {self.module} import {self.name}" if self.name else f"import {self.module}"
        return f"{source} as {self.alias}" if self.alias else source

    @property
    def is_internal(self) -> bool:
        return self.module.split(".")[0] in PROJECT_PACKAGES


class Statement(NamedTuple):
    defines: set[str]  # empty if it only has side effects
    uses: set[str]
    inner_imports: list[Import]
    text: str  # with the comments above it
    location: str


class Module(NamedTuple):
    imports: list[Import]
    statements: list[Statement]


def bundle_program(docstring: str, main: str, root: Path = PROJECT_ROOT) -> str:
    """Return the source `main`, preceded by the definitions that it imports from `root`."""
    bundle = Bundle(root)
    bundle.load_module(MAIN, main)
    for statement in bundle.modules[MAIN].statements:
        bundle.include_statement(MAIN, statement)
    header = f'#!/usr/bin/env python3\n"""{docstring}\n\nWritten by `lloyd export`.\n"""\n\n'
    imports = ["from __future__ import annotations\n", *sorted(bundle.imports)]
    return "\n\n\n".join([header + "\n".join(imports), *bundle.list_definitions()]) + "\n"


class Bundle:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.modules: dict[str, Module] = {}  # in dependency order
        self.imports: set[str] = set()  # import statements for the standard library
        self.included: set[str] = set()  # the locations of statements
        self.aliases: set[Import] = set()
        self.origins: dict[str, str] = {}  # each global name's qualified name

    def load_module(self, name: str, source: str, importers: tuple[str, ...] = ()) -> None:
        module = parse_module(name, source)
        for import_ in module.imports:
            if import_.module in importers:
                raise BundleError(f"{import_.location}: the import of {import_.module} is circular")
            if import_.is_internal and import_.module not in self.modules:
                self.load_module(import_.module, self.read_source(import_), (*importers, name))
        for statement in module.statements:
            if name != MAIN and not statement.defines:
                raise BundleError(f"{statement.location}: is neither an import nor a definition")
        self.modules[name] = module

    def read_source(self, import_: Import) -> str:
        path = self.root.joinpath(*import_.module.split("."))
        path = path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
        if not path.is_file():
            raise BundleError(f"{import_.location}: there is no module {import_.module}")
        return path.read_text("utf-8")

    def include_statement(self, module: str, statement: Statement) -> None:
        if statement.location in self.included:
            return
        self.included.add(statement.location)
        for import_ in statement.inner_imports:
            require_stdlib(import_)
        for name in sorted(statement.defines | statement.uses):
            if module != MAIN and name in MODULE_ATTRIBUTES:
                raise BundleError(f"{statement.location}: cannot bundle a read of {name}")
            self.resolve_name(module, name, statement.location)

    def resolve_name(self, module: str, name: str, location: str) -> str | None:
        """Include the definition of `name` in `module`, and return its qualified name."""
        imports, statements = self.modules[module]
        origins = [self.resolve_import(item) for item in imports if item.bound_name == name]
        for statement in statements:
            if name in statement.defines:
                origins.append(f"{module}.{name}")
                self.include_statement(module, statement)
        if not origins and hasattr(builtins, name):
            origins.append(f"builtins.{name}")
        for origin in origins:
            if (previous := self.origins.setdefault(name, origin)) != origin:
                raise BundleError(f"{location}: {name} refers to both {previous} and {origin}")
        return origins[0] if origins else None

    def resolve_import(self, import_: Import) -> str:
        if import_.name and import_.is_internal:
            if import_.bound_name != import_.name:
                self.aliases.add(import_)
            if origin := self.resolve_name(import_.module, import_.name, import_.location):
                return origin
            raise BundleError(f"{import_.location}: {import_.module} has no name {import_.name}")
        require_stdlib(import_)
        self.imports.add(import_.text)
        if import_.name:
            return f"{import_.module}.{import_.name}"
        return import_.module if import_.alias else import_.bound_name

    def list_definitions(self) -> list[str]:
        parts = []
        for imports, statements in self.modules.values():
            parts += [f"{item.alias} = {item.name}" for item in imports if item in self.aliases]
            parts += [item.text for item in statements if item.location in self.included]
        return parts


def require_stdlib(import_: Import) -> None:
    if import_.is_internal:
        raise BundleError(f"{import_.location}: project names need a top-level `from` import")
    if import_.module.split(".")[0] not in sys.stdlib_module_names:
        raise BundleError(f"{import_.location}: {import_.module} is not in the standard library")


def parse_module(name: str, source: str) -> Module:
    try:
        tree = ast.parse(source, feature_version=MIN_PYTHON_VERSION)
    except SyntaxError as error:
        raise BundleError(f"{name}, line {error.lineno}: {error.msg}") from None
    module, lines, previous_end = Module([], []), source.split("\n"), 0
    for node in tree.body:
        location = f"{name}, line {node.lineno}"
        if node.lineno == previous_end:
            raise BundleError(f"{location}: two statements share the line")
        text = "\n".join(lines[previous_end : node.end_lineno]).strip()
        previous_end = node.end_lineno or node.lineno
        imports = list(find_imports(node, name))
        if isinstance(node, ast.Import | ast.ImportFrom):
            module.imports.extend(imports)
        elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):  # docstring
            defines = find_defined_names(node)
            uses = set(find_global_names(symtable.symtable(text, name, "exec")))
            module.statements.append(Statement(defines, uses, imports, text, location))
    return module


def find_imports(statement: ast.stmt, module: str) -> Iterator[Import]:
    for node in ast.walk(statement):
        if not isinstance(node, ast.Import | ast.ImportFrom):
            continue
        location = f"{module}, line {node.lineno}"
        for alias in node.names:
            if isinstance(node, ast.Import):
                yield Import(alias.name, None, alias.asname, location)
            elif node.level or alias.name == "*":
                raise BundleError(f"{location}: cannot bundle a relative or star import")
            else:
                yield Import(str(node.module), alias.name, alias.asname, location)


def find_defined_names(node: ast.stmt) -> set[str]:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return {node.name}
    if isinstance(node, ast.Assign | ast.AnnAssign):
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        parts = [part for target in targets for part in ast.walk(target)]
        if not any(isinstance(part, ast.Attribute | ast.Subscript) for part in parts):
            return {part.id for part in parts if isinstance(part, ast.Name)}
    return set()


def find_global_names(scope: symtable.SymbolTable) -> Iterator[str]:
    """Yield the names that `scope` looks up in its module or in the builtins."""
    is_class = isinstance(scope, symtable.Class)
    for symbol in scope.get_symbols():
        is_used = symbol.is_referenced() or symbol.is_declared_global()
        # In a class's body, `x = x` reads the global.
        if is_used and (symbol.is_global() or is_class):
            yield symbol.get_name()
    for inner in scope.get_children():
        yield from find_global_names(inner)
