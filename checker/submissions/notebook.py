"""Converting a Jupyter notebook to a Python program."""

import json
import re
from posixpath import basename

from checker.run.languages import strip_literals
from checker.submissions.filesystem import UnreadableFileError
from checker.submissions.source_file import MAX_SOURCE_MB
from reference.problem import MB

PYTHON_CELL_MAGICS = ("%%time", "%%capture", "%%prun", "%%python", "%%python3")
TIME_MAGIC = re.compile(r"^([ \t]*)%time[ \t]+")
IPYTHON_LINE = re.compile(r"([ \t]*+)(?:[%!?]|[\w, ]++=[ \t]*[%!]|[\w.]+\?+\s*$|pip3? install )")


def extract_code(notebook: bytes) -> tuple[str, dict[str, str]]:
    """Return the Python code, and by name the files that %%writefile cells write."""
    cells, code = read_code_cells(notebook), []
    if sum(map(len, cells)) > MAX_SOURCE_MB * MB:
        raise UnreadableFileError(f"the notebook has more than {MAX_SOURCE_MB} MB of code")
    files: dict[str, str] = {}
    for cell in cells:
        first_line, _, rest = cell.lstrip().partition("\n")
        magic, *arguments = first_line.split() or [""]
        if magic in ("%%writefile", "%%file") and arguments:
            name = basename(arguments[-1].strip("'\""))
            previous = files.get(name, "") if {"-a", "--append"} & set(arguments) else ""
            files[name] = f"{previous}{rest}\n"
        elif magic in PYTHON_CELL_MAGICS:
            code.append(strip_ipython_syntax(rest))
        elif not magic.startswith("%%"):  # any other cell magic holds no Python
            code.append(strip_ipython_syntax(cell))
    return "".join(code), files


def read_code_cells(notebook: bytes) -> list[str]:
    try:
        content = json.loads(notebook)
        language = content.get("metadata", {}).get("kernelspec", {}).get("language") or "python"
        if not language.lower().startswith("python"):
            raise UnreadableFileError(f"a notebook in {language[:40]}, not in Python")
        cells = [cell["source"] for cell in content["cells"] if cell["cell_type"] == "code"]
        texts = ("".join(cell).encode(errors="replace").decode() for cell in cells)
        return [re.sub(r"\r\n?", "\n", text) for text in texts]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise UnreadableFileError("the notebook is damaged, or is not a notebook") from None


def strip_ipython_syntax(cell: str) -> str:
    r"""Return `cell` without its magics and shell lines.

    Inside brackets, inside a string or after a backslash, % and ! are Python's own.

    >>> strip_ipython_syntax("!ls\nif x:\n  %time y = (7\n  % 2)")
    'pass\nif x:\n  y = (7\n  % 2)\n'
    """
    lines, depth, continued, in_magic = [], 0, False, False
    for line, code in zip(cell.split("\n"), strip_literals(cell, "python").split("\n")):
        if in_magic and continued:
            line = ""
        elif depth <= 0 and not continued:
            line, code = TIME_MAGIC.sub(r"\1", line), TIME_MAGIC.sub(r"\1", code)
            magic = IPYTHON_LINE.match(code)
            in_magic = bool(magic)
            if magic:
                line = f"{magic[1]}pass"
        if not in_magic:
            depth += sum(map(code.count, "([{")) - sum(map(code.count, ")]}"))
        continued = code.rstrip().endswith("\\")
        lines.append(f"{line}\n")
    return "".join(lines)
