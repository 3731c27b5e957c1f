"""The only reader of earlier runs' state. No report is ever parsed to recover any of it.

A marks directory has two append-only files of JSON lines:

results.jsonl  a Record per line. The last one with a given `row` is that student's mark.
state.jsonl    values by name, of which the last counts; and the hash of each file generated.
"""

import json
import os
from collections import defaultdict
from collections.abc import Callable, Iterable
from hashlib import sha256
from typing import Any, NamedTuple

from checker.files import attach_path_to_errors
from checker.grade.result import FORMAT, Result, deserialize_result
from reference.formats import InputError

RESULTS_FILE, STATE_FILE = "results.jsonl", "state.jsonl"


class Record(NamedTuple):
    result: Result
    key: str = ""  # the cache key
    # The others are only in a marks directory.
    row: str = ""  # identifies the student
    suite: str = ""  # the digest of the tests
    scoring: str = ""
    origin: str = ""  # the submission's path, relative to the marks directory
    absolute_origin: str = ""
    digest: str = ""  # of the uploaded code
    entry_option: str = ""  # the --entry that was given for this student

    def to_json(self) -> str:
        return self.result.to_json(**{k: v for k, v in zip(self._fields[1:], self[1:]) if v})


class JsonLog:
    """An append-only file of JSON lines, locked until `file` is closed."""

    def __init__(self, path: str, load_line: Callable[[dict[str, Any]], None]) -> None:
        import fcntl

        self.path, self.file = path, open(path, "a+b")  # noqa: SIM115
        try:
            fcntl.flock(self.file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError(f"{path}: another grader is writing to it") from None
        self.file.seek(0)
        line = b"\n"
        for line_number, line in enumerate(self.file, 1):
            try:
                if text := line.decode("utf-8-sig").strip():
                    load_line(json.loads(text))
            except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
                starts = b'{"submission": ', b'{"state": ', b'{"file": '
                if line.endswith(b"\n") or all(s[: len(line)] != line[: len(s)] for s in starts):
                    message = f"{path}: line {line_number}: invalid record: {error}"
                    raise InputError(message) from None
                self.file.truncate(self.file.tell() - len(line))  # a write that was interrupted
                return
        if not line.endswith(b"\n"):
            self.append([""])

    def append(self, lines: Iterable[str], should_sync: bool = True) -> None:
        with attach_path_to_errors(self.path), open(self.path, "ab") as file:
            file.write("".join(f"{line}\n" for line in lines).encode())
            if should_sync:
                file.flush()
                os.fsync(file.fileno())


class ResultStore:
    """The state in a marks `directory`, or in a lone `results_path`, or else only in memory."""

    def __init__(self, directory: str | None = None, results_path: str | None = None) -> None:
        self.directory = directory
        self.history = defaultdict[str, list[Record]](list)  # by row, oldest first
        self.cached_results: dict[str, Result] = {}  # by key
        self.state: dict[str, Any] = {}
        self.file_hashes = defaultdict[str, set[str]](set)  # by file name
        self.latest: Record | None = None
        self.state_log = None
        if directory:
            if os.path.lexists(directory) and not os.path.isdir(directory):
                raise InputError(f"{directory}: is not a directory")
            os.makedirs(directory, exist_ok=True)
            results_path = self.get_path(RESULTS_FILE)
            self.state_log = JsonLog(self.get_path(STATE_FILE), self.load_state_line)
        self.result_log = JsonLog(results_path, self.load_result_line) if results_path else None

    def close(self) -> None:
        for log in filter(None, [self.state_log, self.result_log]):
            log.file.close()

    def load_result_line(self, fields: dict[str, Any]) -> None:
        if fields["format"] > FORMAT:
            raise ValueError(f"format {fields['format']!a} needs a later version of lloyd")
        values = {name: fields[name] for name in Record._fields[1:] if name in fields}
        self.index_record(Record(deserialize_result(fields), **values))

    def load_state_line(self, fields: dict[str, Any]) -> None:
        if "file" in fields:
            self.file_hashes[fields["file"]] = set(fields["sha256"])
        else:
            self.state |= fields["state"]

    def index_record(self, record: Record) -> None:
        self.history[record.row or record.result.submission].append(record)
        self.latest = record
        if not record.result.is_judge_error:
            self.cached_results[record.key] = record.result

    def get_path(self, name: str) -> str:
        return os.path.join(self.directory or "", name)

    def get_rows(self) -> dict[str, Record]:
        """Return each student's current record, by row."""
        return {row: records[-1] for row, records in self.history.items()}

    def add_records(self, records: Iterable[Record]) -> None:
        """Append, in one write, those of `records` that differ from their row's current one."""
        lines = []
        for record in records:
            history = self.history[record.row or record.result.submission]
            old = history[-1] if history else None
            if not old or (old != record and old.to_json() != record.to_json()):
                self.index_record(record)
                lines += [record.to_json()] if self.result_log else []
        if self.result_log and lines:
            self.result_log.append(lines)

    def update_state(self, **values: Any) -> None:
        changes = {name: value for name, value in values.items() if self.state.get(name) != value}
        if self.state_log and changes:
            self.state_log.append([json.dumps({"state": changes})])
        self.state |= changes

    def is_generated(self, name: str, content: bytes) -> bool:
        """Return whether `content` is what we last wrote to the file `name`."""
        return sha256(content).hexdigest() in self.file_hashes.get(name, ())

    def register_file(self, name: str, content: bytes, is_written: bool) -> None:
        """Call it before and after a write. In between, both versions count as ours."""
        digest = sha256(content).hexdigest()
        if self.state_log and self.file_hashes[name] != {digest}:
            hashes = [digest] if is_written else sorted({digest, *self.file_hashes[name]})
            self.state_log.append([json.dumps({"file": name, "sha256": hashes})], should_sync=False)
            self.file_hashes[name] = set(hashes)
