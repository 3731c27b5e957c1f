"""Model-written, model-labelled programs, each stored as a base program plus edits.

The tests and the diagnosis were tuned on `tuning/`; `holdout/` is only for measurement. Each has
the parts `wrong`, `right` and `mixed`. A part is a TOML file with a table `program.NAME` per
program:

    base        a file in the part's `base_directory`
    edits       [old, new] replacements, applied in order
    rules       the rules that the program breaks
    catalogued  whether all its mistakes are well-known ones

Do not reformat a base: the rule checks are seeded with the hash of a program's source.
"""

import tomllib
from pathlib import Path
from typing import NamedTuple

from tests.helpers.commands import replace_checked


class CorpusProgram(NamedTuple):
    name: str
    suffix: str
    source: str
    rules: frozenset  # empty for a correct program
    catalogued: bool


def load_corpus(part):
    """Return the programs of `part`, such as "holdout/wrong"."""
    path = Path(__file__).parent / f"{part}.toml"
    manifest = tomllib.loads(path.read_text("utf-8"))
    programs = []
    for name, table in manifest["program"].items():
        base_path = path.parent / manifest["base_directory"] / table["base"]
        source = base_path.read_text("utf-8")
        for old, new in table.get("edits", []):
            source = replace_checked(source, old, new)
        rules, catalogued = frozenset(table.get("rules", [])), table.get("catalogued", False)
        programs.append(CorpusProgram(name, base_path.suffix, source, rules, catalogued))
    return programs
