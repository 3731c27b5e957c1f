"""How each learning platform names the files that students upload."""

import os
import posixpath
import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from checker.submissions import filesystem
from checker.submissions.filesystem import DiskNode, FileNode
from checker.submissions.source_file import can_contain_code
from reference.formats import InputError

MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
# Canvas keeps what Ruby's \w matches, which unlike Python's includes combining marks.
CANVAS_NAME = r"(?P<student>(?:\w|[^\x00-\x7f\w])*?)(_LATE)?"

# A pattern matches the whole name of a file or a directory. `file` is the student's name for it.
PLATFORMS = {
    "Moodle": [
        r"(?P<student>.+?)(_(?P<id>\d+))?_assignsubmission_(?P<plugin>[a-z0-9]+)(_(?P<file>.*))?",
    ],
    "Blackboard": [
        r"(?P<student>.+?_.+?)_attempt_(?P<stamp>\d{4}(-\d\d){5})(\.txt|_(?P<file>.+))",
    ],
    "Brightspace": [
        r"(?P<id>\d+)-\d+ - (?P<student>.+?) ?- "
        rf"(?P<month>{'|'.join(MONTHS)})[a-z]*\.? (?P<day>\d\d?), (?P<year>\d{{4}}) "
        r"(?P<hour>\d\d?)(?P<minute>\d\d)\s?(?P<half>[AP]M)( - (?P<file>.+))?",
    ],
    "Canvas": [
        r"(LATE_)?(?P<student>anon)_(?P<id>[A-Za-z0-9]+)_"
        r"((?P<stamp>\d+)_(?P<file>.+)|(text|link)\.html)",
        # A name may end in a small number, as team_1 does, so two long numbers are tried first.
        CANVAS_NAME + r"_(?P<id>\d{3,})_((?P<stamp>\d{3,})_(?P<file>.+)|(text|link)\.html)",
        CANVAS_NAME + r"_(?=\d{3}|\d+_\d{3})(?P<id>\d+)_(?P<stamp>\d+)_(?P<file>.+)",
        CANVAS_NAME + r"_(?P<id>\d+)_(text|link)\.html",
    ],
}


class UploadName(NamedTuple):
    """What the name of a file or a directory says of its owner."""

    student: str
    id: str = ""
    attempt: tuple[int, ...] = ()  # grows with time: a timestamp, or Canvas's attachment id
    file: str = ""  # the student's own name for it; empty for a directory that the platform made
    platform: str = ""


Uploads = dict[FileNode, UploadName]


def parse_upload_name(path: str) -> UploadName | None:
    """Return the fields of the last component of `path`, or None if no platform names it so."""
    name = posixpath.basename(path.rstrip("/"))
    for platform, patterns in PLATFORMS.items():
        if match := next(filter(None, (re.fullmatch(p, name) for p in patterns)), None):
            groups = {key: text for key, text in match.groupdict().items() if text}
            file = groups.get("file", "")
            if groups.get("plugin", "file") != "file":
                file = f"{groups['plugin']}/{file}".rstrip("/")
            student, id = groups.get("student") or groups["id"], groups.get("id", "")
            return UploadName(student, id, parse_attempt(groups), file, platform)
    return None


def parse_attempt(groups: dict[str, str]) -> tuple[int, ...]:
    if "month" in groups:
        hour = int(groups["hour"]) % 12 + (12 if groups["half"] == "PM" else 0)
        date = int(groups["year"]), MONTHS.index(groups["month"]) + 1, int(groups["day"])
        return *date, hour, int(groups["minute"])
    return tuple(map(int, re.findall(r"\d+", groups.get("stamp", ""))))


def get_platform(path: str) -> str:
    name = parse_upload_name(path)
    return name.platform if name else ""


def is_moodle_upload(path: str) -> bool:
    return "_assignsubmission_" in path


def find_uploads(nodes: Sequence[FileNode], is_nested: bool = False) -> Uploads:
    """Return those of one directory's `nodes` that a platform has named.

    Anyone may name a file smith_2026_10_main.py. So Canvas's names count only if they are
    consistent, and if a program has a long attachment id or most nodes have such a name. The latter
    needs two students if the directory `is_nested` in another, and so may be one student's.
    """
    uploads = {node: name for node in nodes if (name := parse_upload_name(node.name))}
    others = {node: name for node, name in uploads.items() if name.platform != "Canvas"}
    canvas = {n: name for n, name in uploads.items() if n not in others and not n.is_directory}
    owners = {(name.id, name.student) for name in canvas.values()}
    programs = [name for node, name in canvas.items() if can_contain_code(node)]
    has_long_id = any(name.attempt > (999,) for name in programs)
    is_majority = 2 * len(canvas) > len(nodes) - len(others)
    is_class = is_majority and (not is_nested or len({name.student for name in programs}) > 1)
    is_consistent = len(owners) == len(dict(owners))  # one name per id, and one file per attachment
    is_consistent &= len(programs) == len({(name.id, name.attempt) for name in programs})
    return others | canvas if is_consistent and (has_long_id or is_class) else others


def find_uploads_by_parent(nodes: Sequence[FileNode]) -> Uploads:
    """Return those of `nodes` that lie in a directory which a platform made for their student."""
    parents = {node: DiskNode(os.path.dirname(os.path.abspath(node.path))) for node in nodes}
    names = {node: find_uploads([parent]).get(parent) for node, parent in parents.items()}
    return {node: name._replace(file=node.name) for node, name in names.items() if name}


def select_last_attempt(uploads: Uploads) -> Uploads:
    """Return those of one student's `uploads` that no later one replaces."""
    if any(name.platform != "Canvas" for name in uploads.values()):
        last = max(name.attempt for name in uploads.values())
        return {node: name for node, name in uploads.items() if name.attempt == last}
    # Canvas names a student's second main.py main-1.py. If both are present, that one counts.
    file_names, latest = {name.file for name in uploads.values()}, {}
    for node, name in sorted(uploads.items(), key=lambda item: (len(item[1].file), item[1][:4])):
        original = re.sub(r"-\d+(?=\.\w+$)", "", name.file)
        latest[original if original in file_names else name.file or node.name] = node
    return {node: uploads[node] for node in latest.values()}


def resolve_usernames(uploads: Uploads, known_titles: Collection[str] | None) -> Uploads:
    """Split Blackboard's `Title_username`, in which both parts may contain `_`.

    A receipt decides, or else a known title with its `_`. If neither does, that is an InputError;
    but `known_titles` is None if no mark is stored, and then the id merely stays empty.
    """
    joined = {node: name.student for node, name in uploads.items() if name.platform == "Blackboard"}
    receipts = dict(pair for node in joined for pair in read_receipt(node, uploads[node]))
    titles = {*(known_titles or ()), *(key.removesuffix(id) for key, (_, id) in receipts.items())}
    titles |= {key.split("_")[0] + "_" for key in joined.values() if key.count("_") == 1}
    if len(filesystem.find_common_prefix([key.split("_") for key in joined.values()])) == 1:
        titles.add(min(joined.values()).split("_")[0] + "_")  # no longer title fits them all
    resolved = dict(uploads)
    for node, key in joined.items():
        usernames = [key.removeprefix(title) for title in titles if key.startswith(title)]
        id = usernames[0] if len(usernames) == 1 else ""
        student, id = receipts.get(key, (id, id))
        if not id and known_titles is not None:
            raise InputError(f"{node.path}: the username is ambiguous; put its receipt beside it")
        resolved[node] = uploads[node]._replace(student=student or id or key, id=id)
    return resolved


def read_receipt(node: FileNode, name: UploadName) -> list[tuple[str, tuple[str, str]]]:
    """Return `Title_username` with the full name and the username, if a receipt states them."""
    if name.file:  # a late student's file may be named without the receipt that lies beside it
        node = DiskNode(node.path.removesuffix(f"_{name.file}") + ".txt")
    is_receipt = os.path.isfile(node.path) or not (name.file or node.is_directory)
    text = node.read_head(1000).decode("utf-8-sig", "replace") if is_receipt else ""
    pairs = re.findall(r"^[^:\n]*: *(.*?) *\(([^()\n]+)\)\s*$", text, re.MULTILINE)
    return [(name.student, pair) for pair in pairs if name.student.endswith(f"_{pair[1]}")][:1]
