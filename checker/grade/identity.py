"""Which row a submission belongs to, and whether it replaces what is there.

Only evidence decides: the platform's id, the path, or known content. An equal name alone is a
conflict for the teacher to settle.
"""

import os
from collections import Counter, defaultdict
from collections.abc import Sequence

from checker.grade.store import Record, ResultStore
from checker.submissions.discovery import GENERIC_NAME
from checker.submissions.loader import Submission
from checker.submissions.platforms import get_platform, parse_upload_name
from checker.text import format_list
from reference.formats import InputError


def get_origins(path: str, store: ResultStore) -> tuple[str, str]:
    """Return `path` as relative and as absolute. One of them survives a move of the directory."""
    return os.path.relpath(path, store.directory or "."), os.path.abspath(path)


def index_rows(store: ResultStore) -> defaultdict[tuple[str, ...], list[str]]:
    """Return the rows by each id, name, digest and path that they have ever had."""
    index = defaultdict[tuple[str, ...], list[str]](list)
    for row, records in store.history.items():
        keys = set[tuple[str, ...]]()
        for record in records:
            path, student, id = record.result.submission, record.result.student, record.result.id
            keys |= {("id", id, student), ("id", id), ("name", student), ("digest", record.digest)}
            keys |= {("path", record.origin or path), ("path", record.absolute_origin)}
        for key in keys:
            index[key].append(row)
    return index


def assign_rows(
    submissions: Sequence[Submission], store: ResultStore, named_paths: set[str], force: bool
) -> dict[str, list[Submission]]:
    """Return the submissions by row, with a new row for each new student.

    `named_paths` are those on the command line. With `force`, an equal name takes over its row.
    """
    index, assigned, unmatched = index_rows(store), defaultdict(list), []
    name_counts = Counter(id for id, _ in {(s.id, s.student) for s in submissions})
    for submission in submissions:
        _, student, id, *_ = submission
        rows = index["id", id, student] if id else []
        # A student may be renamed. But anyone may name a file as Canvas does.
        if id and name_counts[id] == 1 and get_platform(submission.path) != "Canvas":
            rows = rows or index["id", id]
        relative, absolute = get_origins(submission.raw_path, store)
        if rows := rows or index["path", relative] or index["path", absolute]:
            assigned[rows[0]].append(submission)
        else:
            unmatched.append(submission)

    results = {row: record.result for row, record in store.get_rows().items()}
    conflicts, new_rows = [], defaultdict[tuple[str, str], str](lambda: os.urandom(6).hex())
    for submission in unmatched:
        path, student, id, *_ = submission
        free_rows = [row for row in index["name", student] if row not in assigned]
        namesakes = [row for row in free_rows if not (id and results[row].id)]
        known = [row for row in namesakes if row in index["digest", submission.digest]]
        if known and path not in named_paths:  # the class was moved, or downloaded again
            row = known[0]
        elif not namesakes or (GENERIC_NAME.fullmatch(student) and path in named_paths):
            row = new_rows[id or path, student]
        else:
            row, *other_rows = namesakes
            if other_rows or not force:
                earlier_paths = format_list([results[row].submission for row in namesakes])
                conflicts.append(f"{path} has the same name as {earlier_paths}")
        assigned[row].append(submission)
    if conflicts:
        raise InputError(
            f"{format_list(conflicts, '; ')}, and no id tells whether that is one student; "
            "--force replaces a single earlier mark, and another name or --single adds a row"
        )
    return assigned


def select_current(
    submissions: Sequence[Submission], history: Sequence[Record], store: ResultStore
) -> Submission | None:
    """Return the one of a student's `submissions` that counts, or None if all are superseded."""
    stored_attempt = max((get_attempt(record.result.submission) for record in history), default=())
    last_attempt = max(stored_attempt, *(get_attempt(s.path) for s in submissions))
    digests = {record.digest for record in history}
    # Version 0.2.0 stored no digest, so there a superseded submission is known by its path.
    old_origins = {record.origin for record in history}
    old_origins -= {record.origin for record in history if record.digest or record is history[-1]}
    new, unchanged = {}, None
    for submission in submissions:
        attempt = get_attempt(submission.path)
        origin, _ = get_origins(submission.raw_path, store)
        is_known = submission.digest in digests or origin in old_origins
        if history and submission.digest == history[-1].digest and attempt <= stored_attempt:
            unchanged = submission
        elif attempt in ((), last_attempt) and (attempt > stored_attempt or not is_known):
            new[submission.digest] = submission
    if len(new) > 1:
        raise InputError(
            f"{format_list([s.path for s in new.values()], ' and ')} are different submissions of "
            "one student, without a date; grade the older download first, and then the newer"
        )
    return next(iter(new.values()), unchanged)


def filter_student_paths(paths: Sequence[str], store: ResultStore) -> list[str]:
    """Return those of `paths` that are the path of a stored row."""
    index = index_rows(store)
    return [path for path in paths if any(index["path", o] for o in get_origins(path, store))]


def list_blackboard_titles(store: ResultStore) -> set[str]:
    """Return the assignment titles, each with its `_`, that precede the stored usernames."""
    results = [record.result for record in store.get_rows().values()]
    names = [(parse_upload_name(result.submission), result.id) for result in results if result.id]
    return {n.student.removesuffix(id) for n, id in names if n and n.platform == "Blackboard"}


def get_attempt(path: str) -> tuple[int, ...]:
    name = parse_upload_name(path)
    return name.attempt if name else ()
