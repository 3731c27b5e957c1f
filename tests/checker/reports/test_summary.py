import csv
import os
import pty
import subprocess
from contextlib import suppress

import pytest

from reference.problem import RULES
from tests.corpus.catalogue import WRONG_PYTHON
from tests.helpers.commands import LLOYD, MODEL, run_lloyd, write_file

HOSTILE = "<script>alert(1)<\x1b[2J\u202e"


@pytest.fixture(scope="module")
def directory(tmp_path_factory):
    directory = tmp_path_factory.mktemp("reports")
    for name, source in {
        "zoe.py": MODEL,
        "Bo.py": WRONG_PYTHON["empty-reset-to-origin"],
        "al.py": WRONG_PYTHON["empty-reset-to-origin"] + "#",
        "=1+1;@x.py": "print('2 1e999 0 1e300 0 nan 0 0')",
        f"{HOSTILE}.py": f"print({HOSTILE!r})",
        "crash.py": f"raise SystemExit({HOSTILE!r})",
        "syntax.py": f"{HOSTILE}",
    }.items():
        write_file(directory / "class" / name, source)
    process = run_lloyd("grade", "class", "--csv", "marks.csv", cwd=directory)
    write_file(directory / "terminal", process.stdout)
    return directory


def test_summary_counts_mistakes_and_escapes_control_codes(directory):
    text = (directory / "terminal").read_text()
    assert "7 submissions: 1 AC, 2 WA, 2 PE, 1 RE, 1 CE" in text
    assert "2  empty-reset-to-origin  an empty centre is reset" in text
    assert text.replace("\n", "").isprintable() and "<script>alert(1)<\\x1b[2J\\u202e" in text


def test_terminal_gets_progress_bar_and_colours(directory):
    parent_fd, child_fd = pty.openpty()
    env = {**os.environ, "TERM": "xterm", "NO_COLOR": ""}
    output = b""
    with subprocess.Popen(
        [LLOYD, "grade", directory / "class"], stdout=child_fd, stderr=child_fd, env=env
    ):
        os.close(child_fd)
        with suppress(OSError):
            while data := os.read(parent_fd, 4096):
                output += data
    os.close(parent_fd)
    assert b"grading" in output and b"\x1b[32mAC" in output and b"\x1b[2J" not in output


def test_csv_has_the_documented_columns(directory):
    assert (directory / "marks.csv").read_bytes().startswith(b"\xef\xbb\xbfstudent,")
    with open(directory / "marks.csv", encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    assert (
        ",".join(header[:8])
        == "student,submission,language,verdict,passed,total,diagnosis,01-sample"
    )
    assert [row[0] for row in rows[1:]] == ["'=1+1;@x", "al", "Bo", "crash", "syntax", "zoe"]
    assert rows[-1][:15] == ["zoe", "class/zoe.py", "python", "AC", "8", "8", "", *["AC"] * 8]
    assert header[15:] == [
        "id",
        "score",
        "message",
        *RULES,
        "computed_score",
        "comment",
        "feedback",
    ]
    assert rows[-1][15:] == ["", "100", "", *["kept"] * 11, "100", "", ""]
    assert rows[2][6:9] == ["empty-reset-to-origin", "AC", "WA"]
    assert {len(row) for row in rows} == {len(header)}
