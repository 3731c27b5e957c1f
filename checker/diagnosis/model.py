"""The report card: which rules a program keeps, and a witness for each that it breaks."""

from collections.abc import Sequence
from typing import NamedTuple

KEPT, BROKEN, UNKNOWN = "kept", "broken", "unknown"


class Witness(NamedTuple):
    """A public input that demonstrates a broken rule. Every field may be shown to the student."""

    rule: str
    input: str
    expected: str
    output: str  # as the program printed it
    message: str = ""  # describes the wrong value or the verdict
    mistakes: Sequence[str] = ()  # the names of the catalogued mistakes that break the rule
    advice: Sequence[str] = ()  # how to fix each of them
