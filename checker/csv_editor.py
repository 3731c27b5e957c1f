"""Editing a CSV as a platform or a spreadsheet saved it, with all other bytes preserved."""

import codecs
import re
from typing import NamedTuple

from checker.files import MAX_FILE_MB, read_bytes
from reference.formats import InputError
from reference.problem import MB

SEPARATORS = ",;\t"
# Blackboard writes UTF-16 by default.
ENCODINGS = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
MAX_CELLS = 2_000_000


class SheetRow(NamedTuple):
    raw_cells: list[str]  # with their quotes and padding
    terminator: str
    line_number: int

    def get_text(self, column: int) -> str:
        raw = self.raw_cells[column].strip() if 0 <= column < len(self.raw_cells) else ""
        is_quoted = len(raw) > 1 and raw[0] == raw[-1] == '"'
        return raw[1:-1].replace('""', '"').strip() if is_quoted else raw

    @property
    def texts(self) -> list[str]:
        return [self.get_text(column) for column in range(len(self.raw_cells))]


class Sheet:
    def __init__(self, content: bytes) -> None:
        if len(content) > MAX_FILE_MB * MB:
            raise InputError(f"larger than the limit of {MAX_FILE_MB} MB")
        if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            raise InputError("this is a workbook; save it as CSV")
        self.encoding = ENCODINGS.get(content[:2], "utf-8")
        try:
            text = content.decode(self.encoding, "surrogateescape")  # legacy bytes pass through
            if text.encode(self.encoding, "surrogateescape") != content:
                raise UnicodeError
        except UnicodeError:
            raise InputError("its UTF-16 is damaged") from None
        self.bom = "\ufeff" if text.startswith("\ufeff") else ""
        self.separator = detect_separator(text)
        self.rows = parse_rows(text.removeprefix(self.bom), self.separator)

    def set_text(self, row: SheetRow, column: int, text: str) -> None:
        row.raw_cells.extend([""] * (column + 1 - len(row.raw_cells)))
        is_quoted = self.separator in text or row.raw_cells[column].startswith('"')
        row.raw_cells[column] = f'"{text}"' if is_quoted else text

    def to_bytes(self) -> bytes:
        lines = (self.separator.join(row.raw_cells) + row.terminator for row in self.rows)
        return (self.bom + "".join(lines)).encode(self.encoding, "surrogateescape")


def read_sheet(path: str) -> Sheet:
    try:
        return Sheet(read_bytes(path, MAX_FILE_MB * MB))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def detect_separator(text: str) -> str:
    """A separator occurs equally often in each line; a comma in a name or a number does not."""
    lines = re.sub(r'"[^"]*"', "", text[:100_000]).splitlines()[:10]

    def get_regularity(separator: str) -> tuple[int, int]:
        counts = [line.count(separator) for line in lines if separator in line]
        return max(((counts.count(count), count) for count in counts), default=(0, 0))

    return max(SEPARATORS, key=get_regularity)


def parse_rows(text: str, separator: str) -> list[SheetRow]:
    pattern = re.compile(rf'((?: *"(?:[^"]|"")*+")?[^{separator}\r\n]*)({separator}|\r\n?|\n|\Z)')
    rows, cells, line_number = [], [], 1
    for cell_count, match in enumerate(pattern.finditer(text)):
        if cell_count > MAX_CELLS:
            raise InputError(f"more than {MAX_CELLS:,} cells")
        raw, terminator = match.groups()
        if raw.lstrip(" ").startswith('"') and raw.count('"') == 1:
            raise InputError(f"line {line_number}: a quotation mark is never closed")
        cells.append(raw)
        if terminator != separator:
            rows.append(SheetRow(cells, terminator, line_number))
            cells, line_number = [], line_number + 1 + "".join(cells).count("\n")
        if not terminator:
            break
    return rows
