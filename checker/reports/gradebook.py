"""The teacher's own gradebook, with the scores filled in and nothing else changed."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence

from checker.csv_editor import Sheet, SheetRow
from checker.grade.result import Result
from checker.reports.gradebook_layouts import detect_layout, parse_number
from checker.text import format_list
from reference.formats import InputError

EMPTY_CELLS = ("", "-", "needs grading", "in progress")  # the last two are Blackboard's
# By the number of results that match the student.
UNFILLED_REASONS = "in the gradebook, but with no submission", "not graded", "matched twice"
# Moodle's title of the group column follows the user's language.
GROUP_TITLE = re.compile(
    r"(?i)group|groupe|gruppe|grupo|gruppo|grupp|grupa|grupė|grup|groep|skupina|csoport|ryhmä"
    r"|группа|група|ομάδα|グループ|小组|群組|그룹|모둠|مجموعة|קבוצה|nhóm|กลุ่ม|kelompok"
)


class Gradebook:
    def __init__(self, sheet: Sheet, column: str | None, out_of: float | None) -> None:
        """`column` and `out_of` are the values of those options."""
        self.sheet = sheet
        self.written: dict[str, list[str]] = {}  # the values that we entered, by id, latest last
        self.header, self.students, self.maxima, self.is_moodle = detect_layout(sheet)
        self.column = self.find_column(column)
        self.title, stated = self.header[self.column], self.maxima.get(self.column, "")
        self.out_of = out_of or float(parse_number(stated) or 0)
        if not self.out_of:
            raise InputError(f"cannot parse maximum {stated!r} of {self.title!r}; pass --out-of")
        # The maximum shows the sheet's decimal sign, or else a mark does, or else the separator.
        numbers = [stated, *(row.get_text(self.column) for _, row in self.students)]
        signs = re.findall(r"([.,])\d+$", "\n".join(filter(parse_number, numbers)), re.MULTILINE)
        self.decimal_sign = signs[0] if signs else "," if sheet.separator == ";" else "."

    def find_column(self, name: str | None) -> int:
        """`name` is a whole title, or the name or the number in an assignment's title."""

        def matches_title(title: str) -> bool:
            match = re.fullmatch(r"(.*?) ?(?:\((\d+)\)|\[[^\[]*\] ?\|(\d+))", title.casefold())
            return str(name).casefold() in (title.casefold(), *(match.groups() if match else ()))

        titles = list(enumerate(self.header))
        columns = [c for c, t in titles if t == name] or [c for c, t in titles if matches_title(t)]
        columns = columns if name else list(self.maxima)
        if len(columns) == 1:
            return columns[0]
        choices = format_list([repr(self.header[c]) for c in columns or self.maxima], ", ", 8)
        problem = f"are named {name!r}" if name else "hold marks"
        advice = "name one with --column" + (choices and f", among {choices}")
        raise InputError(f"{len(columns) or 'no'} columns {problem}; {advice}")

    def find_foreign_cells(self) -> dict[str, str]:
        """Return, by id, the cells that hold a value which we did not write for that student."""
        cells = {}
        for id, row in self.students:
            text, own_values = row.get_text(self.column), self.written.get(id, ())
            is_own = parse_number(text) in map(parse_number, own_values)
            if text.lower() not in EMPTY_CELLS and not is_own:
                cells[id] = text
        return cells

    def fill(self, results: Sequence[Result], force: bool = False) -> list[str]:
        """Enter the scores, and return a summary. Only `force` overwrites a foreign cell."""
        labels, owners = defaultdict(list), defaultdict(list)
        for result, ids in zip(results, self.match_ids(results)):
            for id in ids:
                owners[id].append(result)
            if not ids:
                labels["with a submission, but not in the gradebook"].append(result.label)
        foreign_cells, filled_count = self.find_foreign_cells(), 0
        for id, row in self.students:
            label, text = f"{self.get_name(row)} ({id})", row.get_text(self.column)
            score = owners[id][0].score if len(owners[id]) == 1 else None
            new_text = "" if score is None else self.format_score(score)
            is_changed = parse_number(text) != parse_number(new_text)
            if not new_text:
                labels[UNFILLED_REASONS[min(len(owners[id]), 2)]].append(label)
                if owners[id] and is_changed and id not in foreign_cells:  # the mark is withdrawn
                    self.sheet.set_text(row, self.column, "")
            elif id in foreign_cells and is_changed and not force:
                labels["kept, as not our own"].append(f"{label} has {text}, not {new_text}")
            else:
                if is_changed and text.lower() not in EMPTY_CELLS:
                    labels["replaced"].append(f"{label} {text} -> {new_text}")
                self.sheet.set_text(row, self.column, new_text)
                self.written[id] = [*sorted({*self.written.get(id, ())} - {new_text}), new_text]
                filled_count += 1
        summary = f"{filled_count} filled in under {self.title!r}, out of {self.out_of:g}"
        return [summary, *(f"{reason}: {'; '.join(names)}" for reason, names in labels.items())]

    def match_ids(self, results: Sequence[Result]) -> list[list[str]]:
        """Return the gradebook's ids for each result: one, none, or a Moodle group's."""
        ids = {id.lower(): id for id, _ in self.students}
        submitted_ids = {result.id for result in results}
        members = self.index_cells(GROUP_TITLE)
        groups = [members.get(result.student, {}) for result in results]
        if any(groups):  # a group's id may be some student's too, so ids say nothing here
            return [[] if len(set(group.values())) > 1 else list(group) for group in groups]
        other_cells = self.index_cells(re.compile(".*"))
        matches = []
        for result in results:
            unpadded = result.id.lstrip("0")  # a spreadsheet drops the zeros of 00123
            id = ids.get(result.id.lower()) or (unpadded not in submitted_ids and ids.get(unpadded))
            # Beside a group column, or if only other rows have its name, it may be a group's id.
            # An older Moodle writes Group-Full Name, with the participant's id.
            names = [result.student, *(result.student.removeprefix(f"{g}-") for g in members)]
            namesakes = [key for name in names for key in other_cells.get(name, ())]
            is_student = id in namesakes or not (namesakes or members)
            matches.append([id] if id and is_student else [])
        return matches

    def index_cells(self, title_pattern: re.Pattern[str]) -> Mapping[str, dict[str, str]]:
        """Return the cells under the matching titles of a Moodle worksheet, each by its student's
        id, under the name that Moodle would give a directory for that text."""
        cells = defaultdict[str, dict[str, str]](dict)
        for column, title in enumerate(self.header if self.is_moodle else ()):
            for id, row in self.students if title_pattern.fullmatch(title) else ():
                text = unicodedata.normalize("NFC", row.get_text(column))
                cells[re.sub(r"""[\x00-\x1f&<>"`|':\\/]""", "", text.replace("_", " "))][id] = text
        return cells

    def format_score(self, score: float) -> str:
        return f"{score * self.out_of / 100:.2f}".replace(".", self.decimal_sign)

    def get_name(self, row: SheetRow) -> str:
        if self.header[0].lower().startswith("last"):
            return f"{row.get_text(0)}, {row.get_text(1)}"
        return row.get_text(1 if self.is_moodle else 0)
