"""One run's changes to the stored marks: validated first, then applied result by result."""

import re
from collections.abc import Sequence

from checker.check.comparison import Verdict
from checker.grade.conditions import Conditions
from checker.grade.grader import make_ungraded_result
from checker.grade.identity import assign_rows, get_origins, select_current
from checker.grade.result import Result
from checker.grade.score import Override, add_score
from checker.grade.store import RESULTS_FILE, Record, ResultStore
from checker.submissions.loader import Submission
from checker.text import format_list
from reference.formats import InputError


class MarksUpdate:
    """A change of conditions is atomic: it is stored only once every mark has been given anew."""

    def __init__(
        self, store: ResultStore, conditions: Conditions, scoring: str | None, force: bool
    ) -> None:
        self.store, self.conditions, self.force = store, conditions, force
        self.scoring = scoring or (store.latest and store.latest.scoring) or "rules"
        self.previous = store.get_rows()
        self.is_regrade = bool(conditions.changes and self.list_stale_paths({}))
        self.submissions: list[Submission] = []  # those to grade
        self.templates: dict[str, Record] = {}  # for each of them, by path
        self.graded: dict[str, Record] = {}  # by row
        self.unchanged_rows: list[str] = []  # whose submissions in this run are all superseded
        self.overrides: dict[str, Override] = {}
        self.notices: list[str] = []
        self.class_entry = store.state.get("entry")  # the --entry of a run over the whole class
        results = {row: record.result for row, record in self.previous.items()}
        # A run that was killed has stored results, but has not reported their changes.
        stored_scores = {row: result.score for row, result in results.items()}
        self.reported_scores = store.state.get("scores", stored_scores)
        self.page_names = {result.feedback.casefold() for result in results.values()}
        self.pages = {row: r.feedback or self.allocate_page(r) for row, r in results.items()}

    def plan(
        self, submissions: Sequence[Submission], named_paths: set[str], entry: str | None
    ) -> None:
        """Decide what to grade, or raise InputError. Nothing is stored yet."""
        store = self.store
        if len(self.previous) < len(self.reported_scores) and not self.force:
            raise InputError(
                f"{store.get_path(RESULTS_FILE)}: has {len(self.previous)} of the "
                f"{len(self.reported_scores)} students; restore it, or drop the others with --force"
            )
        for row, candidates in assign_rows(submissions, store, named_paths, self.force).items():
            is_forced = self.force and all(s.path in named_paths for s in candidates)
            history = () if is_forced else store.history.get(row, ())
            current = select_current(candidates, history, store)
            if current:
                self.add_submission(row, current, entry)
            else:
                self.unchanged_rows.append(row)
            reason = "superseded (to restore it, name it alone, unzipped, with --force)"
            self.notices += [f"skipped {s.path}: {reason}" for s in candidates if s is not current]
        planned = {template.row: template for template in self.templates.values()}
        paths = self.list_stale_paths(planned)
        self.class_entry = entry if entry and not paths else self.class_entry
        if self.is_regrade and paths:
            raise InputError(
                f"{store.directory}: its marks were given with other values of "
                f"{format_list(self.conditions.changes)}; keep those, or regrade everyone "
                f"(this run lacks the submissions that count for {format_list(paths)})"
            )
        if self.previous and "conditions" not in store.state:
            self.notices.append("0.2.0 stored no tolerance or limits, so this run's now apply")
        if store.directory:
            from checker.grade.overrides import OVERRIDES_FILE, load_overrides

            records = self.previous | planned
            results = {row: self.score_record(row, r).result for row, r in records.items()}
            self.overrides = load_overrides(store.get_path(OVERRIDES_FILE), results)

    def add_submission(self, row: str, submission: Submission, entry: str | None) -> None:
        previous = self.previous.get(row)
        entry = entry or (previous.entry_option if previous else self.class_entry)
        submission = submission.shortlist_programs(entry)
        if previous and not submission.id:
            submission = submission._replace(id=previous.result.id)
        suite, message = self.conditions.suite, "not graded: interrupted"
        result = make_ungraded_result(submission, suite, Verdict.JE, message)
        if not previous or previous.result.label != result.label:
            self.pages[row] = self.allocate_page(result)
        origins = get_origins(submission.raw_path, self.store)
        fields = suite.digest, self.scoring, *origins, submission.digest, entry or ""
        self.templates[submission.path] = Record(result, "", row, *fields)
        self.submissions.append(submission)

    def allocate_page(self, result: Result) -> str:
        """Return a path for the student's page that is unique even where case is ignored."""
        stem = "_".join(sanitize_file_name(text) for text in (result.student, result.id) if text)
        path, count = f"feedback/{stem}.html", 1
        while path.casefold() in self.page_names:
            count += 1
            path = f"feedback/{stem} ({count}).html"
        self.page_names.add(path.casefold())
        return path if self.store.directory else ""

    def list_stale_paths(self, regraded: dict[str, Record]) -> list[str]:
        """Return the submissions that have a stored mark but no record among `regraded`."""
        marks = (r.result for row, r in self.previous.items() if row not in regraded)
        return [result.submission for result in marks if result.is_mark]

    def add_result(self, key: str, result: Result) -> Result:
        """Store the `result` of one of the submissions, and return it with its scores."""
        template = self.templates[result.submission]
        record = self.score_record(template.row, template._replace(result=result, key=key))
        self.graded[record.row] = record
        if not self.is_regrade:
            self.store.update_state(conditions=self.conditions.serialize())
            self.store.add_records([record] if self.can_replace(record) else [])
        return record.result

    def can_replace(self, record: Record) -> bool:
        previous = self.previous.get(record.row)
        is_loss = previous and previous.result.is_mark and not record.result.is_mark
        return not is_loss or (self.force and not record.result.is_judge_error)

    def score_record(self, row: str, record: Record) -> Record:
        scoring = self.scoring if record.result.entry else "tests"  # format 1 has no report card
        result = add_score(record.result, scoring, self.overrides.get(row))
        result = result._replace(feedback=self.pages[row])
        return record._replace(result=result, row=row, scoring=self.scoring)

    def list_results(self) -> list[Result]:
        """Return a result for each student in this run, with JE for those not yet graded."""
        records = {template.row: template for template in self.templates.values()} | self.graded
        records |= {row: self.previous[row] for row in self.unchanged_rows}
        return [self.score_record(row, record).result for row, record in records.items()]

    def commit(self) -> bool:
        """Store what remains and apply the overrides. Return False if a regrade is incomplete."""
        replacements = {row: r for row, r in self.graded.items() if self.can_replace(r)}
        for result in (r.result for row, r in self.graded.items() if row not in replacements):
            reason = "JE" if result.is_judge_error else "NG (--force replaces it)"
            self.notices.append(f"{result.label} keeps the earlier mark; this run gave {reason}")
        if self.is_regrade and (paths := self.list_stale_paths(replacements)):
            self.notices.append(f"no mark is changed, since {format_list(paths)} got no new one")
            return False
        records = {t.row: t for t in self.templates.values()} | self.previous | replacements
        self.store.add_records(self.score_record(row, record) for row, record in records.items())
        rows = self.store.get_rows()
        for row, record in rows.items() if self.reported_scores else ():
            self.describe_change(row, record)
        scores = {row: record.result.score for row, record in rows.items()}
        conditions = self.conditions.serialize()
        self.store.update_state(conditions=conditions, scores=scores, entry=self.class_entry)
        return True

    def describe_change(self, row: str, new: Record) -> None:
        label, old_score = new.result.label, self.reported_scores.get(row)
        if old_score != new.result.score:
            scores = ("no mark" if s is None else f"{s:g}" for s in (old_score, new.result.score))
            self.notices.append(f"changed: {label}: {' -> '.join(scores)}")
        if row in self.overrides and self.previous.get(row, new).digest not in ("", new.digest):
            self.notices.append(f"{label} handed in something new; the override still applies")


def sanitize_file_name(text: str) -> str:
    """Return a name that is valid on any system, of at most 100 bytes."""
    name = re.sub(r'^[.~ -]|[<>:"/\\|?*]', "_", text)
    name = "".join(character if character.isprintable() else "_" for character in name)
    return name.encode()[:100].decode(errors="ignore") or "_"
