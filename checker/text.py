"""Escaping, sorting and formatting of user-supplied text."""

import re
import unicodedata
from collections.abc import Sequence

NAME_SEPARATORS = "\xa0\u200c\u200d\u202f\u3000"  # spaces and joiners that some scripts need
# Latin letters that Unicode does not decompose into a base letter and an accent.
ASCII_EQUIVALENTS = str.maketrans(
    {"æ": "ae", "œ": "oe", "þ": "th", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i"}
)


def escape_unprintable(text: str) -> str:
    r"""Return `text` with control characters replaced by backslash escapes.

    >>> print(escape_unprintable("Σ\x1b[2J\n"))
    Σ\x1b[2J\n
    """
    if text.isprintable():  # fast path: the common case
        return text
    return "".join(c if c.isprintable() or c in NAME_SEPARATORS else ascii(c)[1:-1] for c in text)


def is_utf8(data: bytes) -> bool:
    return data.decode(errors="replace").encode() == data


def format_error(error: Exception) -> str:
    """Return a printable one-line message for an InputError or an OSError."""
    if isinstance(error, OSError) and error.filename is not None:
        return escape_unprintable(f"{error.filename}: {error.strerror}")
    return escape_unprintable(str(error))


def get_natural_sort_key(name: str) -> tuple[str, str]:
    """Return a locale-independent key that ignores case and accents, and sorts 2 before 10.

    >>> sorted(["Zed", "Øre", "f10", "Été", "F2", "east", "Eve"], key=get_natural_sort_key)
    ['east', 'Été', 'Eve', 'F2', 'f10', 'Øre', 'Zed']
    """
    decomposed = unicodedata.normalize("NFKD", name).casefold().translate(ASCII_EQUIVALENTS)
    unaccented = "".join(char for char in decomposed if not unicodedata.combining(char))
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), unaccented), name


def format_list(names: Sequence[str], separator: str = ", ", max_count: int = 4) -> str:
    """Join the first `max_count` names, and append the count of the omitted ones.

    >>> format_list("abcdef"), format_list("ab")
    ('a, b, c, d and 2 more', 'a, b')
    """
    suffix = f" and {len(names) - max_count} more" if len(names) > max_count else ""
    return separator.join(names[:max_count]) + suffix
