"""Tables and progress bars. Tables are aligned here because Rich takes seconds on a long trace."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import zip_longest
from typing import NamedTuple
from unicodedata import category, east_asian_width

from checker.text import escape_unprintable

BOLD, DIM, RED, GREEN, YELLOW, MAGENTA, CYAN = "1", "2", "31", "32", "33", "35", "36"  # SGR codes


class StyledText(NamedTuple):
    text: str
    style: str = ""


TableRow = Sequence[str | StyledText]
ProgressCallback = Callable[[float, str], None]  # takes the completed amount and a description


def print_table(*rows: TableRow) -> None:
    """Print `rows` in aligned columns. The last cell of a row does not affect column widths."""
    is_colour_disabled = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    use_colour = sys.stdout.isatty() and not is_colour_disabled
    table = [[prepare_cell(cell, use_colour) for cell in row] for row in rows]
    cell_widths = [[get_display_width(cell.text) for cell in row[:-1]] for row in table]
    column_widths = [max(column) for column in zip_longest(*cell_widths, fillvalue=0)]
    lines = []
    for row, widths in zip(table, cell_widths):
        texts = [f"\x1b[{style}m{text}\x1b[m" if style and text else text for text, style in row]
        for column, width in enumerate(widths):
            texts[column] += " " * (column_widths[column] - width + 2)
        lines.append("".join(texts).rstrip())
    print(*lines, sep="\n")


def make_header(*titles: str) -> TableRow:
    return [StyledText(title, BOLD) for title in titles]


def prepare_cell(cell: str | StyledText, use_colour: bool) -> StyledText:
    text, style = (cell, "") if isinstance(cell, str) else cell
    return StyledText(escape_unprintable(text), style if use_colour else "")


def get_display_width(text: str) -> int:
    if text.isascii():
        return len(text)
    visible = (c for c in text if category(c) not in ("Mn", "Cf"))  # not accents or joiners
    return sum(2 if east_asian_width(c) in "WF" else 1 for c in visible)


@contextmanager
def show_progress(title: str, total: float, enabled: bool = True) -> Iterator[ProgressCallback]:
    """Yield a callback that updates a progress bar, shown only if stderr is a terminal."""
    if not (enabled and sys.stderr.isatty()):
        yield lambda completed, text: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TimeElapsedColumn

    columns = title, BarColumn(), "{task.description}", TimeElapsedColumn()
    console = Console(stderr=True)
    # If redirected, stdout would go to the console's stream, with its long lines wrapped.
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=total)
        yield lambda completed, text: bar.update(task, completed=completed, description=text)
