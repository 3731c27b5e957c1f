"""The supported languages and their lexing. A new one needs a Toolchain and a row in LANGUAGES."""

import re
from typing import NamedTuple


class Language(NamedTuple):
    module: str  # the module that defines its Toolchain
    suffixes: tuple[str, ...]
    model_file: str = ""  # its model solution in reference/solutions, if any


LANGUAGES = {
    "python": Language("python", (".py",), "model.py"),
    "go": Language("go", (".go",), "model.go"),
    "c": Language("gcc", (".c",)),
    "cpp": Language("gcc", (".cpp", ".cc", ".cxx", ".c++"), "model.cpp"),
    "java": Language("java", (".java",), "Model.java"),
}
LANGUAGE_BY_SUFFIX = {
    suffix: name for name, language in LANGUAGES.items() for suffix in language.suffixes
}
QUOTED = r""""(?:\\.|[^"\\\n])*+"?|'(?:\\.|[^'\\\n])*+'?"""
TRIPLE_QUOTED = r"""\"\"\".*?(?:\"\"\"|\Z)|'''.*?(?:'''|\Z)"""
DIGIT_SEPARATOR = r"(?<=\w)'(?=\d(?!'))"  # as in C++'s 1'000, but not in case'1'
PYTHON_LITERALS = re.compile(rf"(?P<comment>#[^\n]*)|{TRIPLE_QUOTED}|{QUOTED}", re.DOTALL)
OTHER_LITERALS = re.compile(
    rf"(?P<comment>//[^\n]*|/\*.*?(?:\*/|\Z))|`[^`]*`?|{TRIPLE_QUOTED}|{DIGIT_SEPARATOR}|{QUOTED}",
    re.DOTALL,
)


def strip_literals(text: str, language: str) -> str:
    r"""Return `text` without comments and with empty string literals, keeping its line numbers.

    >>> strip_literals("a = '(' # b\nc", "python")
    'a = "" \nc'
    """

    def replace_literal(match: re.Match[str]) -> str:
        separator = " " if match[0].startswith("/*") else ""  # class/**/A is two tokens
        return (separator if match["comment"] else '""') + "\n" * match[0].count("\n")

    literals = PYTHON_LITERALS if language == "python" else OTHER_LITERALS
    return literals.sub(replace_literal, text)
