"""A state machine over an assignment's life, against a simple model of who has which mark.

Programs are not run: each states its own score, and all else is the real `lloyd grade`.
"""

import io
import re
import shutil
import tempfile
from contextlib import ExitStack, nullcontext, redirect_stderr, redirect_stdout
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from checker.check.comparison import Verdict
from checker.cli.grade import parse_arguments
from checker.cli.grade_pipeline import GradePipeline
from checker.grade.grader import make_ungraded_result
from reference.formats import InputError
from reference.problem import RULES
from tests.helpers.cases import CASES
from tests.helpers.commands import write_file
from tests.helpers.downloads import create_zip, make_moodle_upload, write_files
from tests.helpers.marks import read_table

NAMES = {"1": "Alex", "2": "Alex", "3": "Kim", "4": "Lloyd"}
WORKSHEET = "Identifier,Full name,Marker,Grade,Maximum grade\n" + "".join(
    f"Participant {id},{name},Kim,,100\n" for id, name in NAMES.items()
)
IDS, KEPT_COUNTS = st.sampled_from(list(NAMES)), st.integers(0, 10)
GENERATED_FILES = st.sampled_from(["marks.csv", "marks.xlsx", "gradebook.csv", "report.html"])


class ScriptedGrader:
    """Gives each program the number of kept rules that it names, and stops after `budget`."""

    def __init__(self, budget):
        self.budget, self.graded_ids = budget, []

    def get_fingerprint(self, language):
        return language

    def grade_all(self, submissions, suite):
        for submission in submissions:
            if len(self.graded_ids) == self.budget:
                raise KeyboardInterrupt
            self.graded_ids.append(submission.id)
            kept_count = parse_kept_count(submission.programs[0].source.files["a.py"].decode())
            rules = {name: "kept" if i < kept_count else "broken" for i, name in enumerate(RULES)}
            result = make_ungraded_result(submission, suite, Verdict.WA)
            yield result._replace(rules=rules, entry="a.py")


def parse_kept_count(source):
    return int(re.search(r"kept = (\d+)", source)[1])


class MarksMachine(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.root = Path(tempfile.mkdtemp(dir=".")).absolute()
        self.marks = self.root / "marks"
        self.file_count = 0
        self.on_platform = {}  # the latest source, by id
        self.downloads = []  # those that were graded to the end, with their sources
        self.graded = {}  # the model: the source that counts, by id
        self.overrides, self.applied_overrides, self.edits = {}, {}, {}

    def create_path(self, suffix=""):
        self.file_count += 1
        return self.root / f"{self.file_count}{suffix}"

    def create_source(self, kept_count):
        return f"input()\nkept = {kept_count}\nversion = '{self.create_path().name}'\n"

    def compute_scores(self, overrides):
        scores = {}
        for id, source in self.graded.items():
            score, adjustment = overrides.get(id, (None, 0))
            score = round(100 * parse_kept_count(source) / 11, 1) if score is None else score
            scores[id] = round(min(max(score + adjustment, 0), 100), 1)
        return scores

    def run_grade(self, arguments, new_sources, budget=None):
        """Run the command, update the model, and return whether the run came to its end."""
        grader, stderr = ScriptedGrader(budget), io.StringIO()
        options, defaults = parse_arguments([*map(str, arguments), "--out", str(self.marks)])
        with ExitStack() as stack, redirect_stdout(io.StringIO()), redirect_stderr(stderr):
            try:
                pipeline = GradePipeline(options, defaults, stack)
            except InputError as error:
                assert self.edits and "overrides.csv" in str(error)
                return False
            assert not self.edits
            pipeline.open_grader = lambda sandbox: nullcontext(grader)
            is_complete = pipeline.run(None) != 130
        if not is_complete and not pipeline.update.graded:
            return False
        old_scores = self.compute_scores(self.applied_overrides)
        self.graded |= {id: new_sources[id] for id in grader.graded_ids}
        self.applied_overrides = dict(self.overrides)
        scores = self.compute_scores(self.overrides)
        expected = {(id, f"{s:g}") for id, s in scores.items() if old_scores.get(id) != s}
        printed = set(re.findall(r"changed: \w+ \((\d)\): .* -> (.*)", stderr.getvalue()))
        assert printed == expected or not old_scores
        self.check_outputs(scores)
        return is_complete

    def check_outputs(self, scores):
        rows = read_table(self.marks / "marks.csv")
        assert len({row["id"] for row in rows}) == len(rows)
        assert {row["id"]: float(row["score"]) for row in rows if row["score"]} == scores
        assert {row["total"] for row in rows} == {"1"}
        cells = {
            row["Identifier"][-1]: row["Grade"] for row in read_table(self.marks / "gradebook.csv")
        }
        assert {id: float(cell) for id, cell in cells.items() if cell} == scores
        pages = {self.marks / row["feedback"]: row for row in rows}
        assert set(self.marks.glob("feedback/*")) == set(pages)
        for path, row in pages.items():
            assert not row["score"] or f"<b>{float(row['score']):g}</b>" in path.read_text()

    def write_download(self):
        files = {}
        for id, source in self.on_platform.items():
            files |= make_moodle_upload(NAMES[id], id, {"a.py": source})
        return write_file(self.create_path(".zip"), create_zip(files))

    @initialize(kept_counts=st.dictionaries(IDS, KEPT_COUNTS, min_size=2))
    def grade_first_download(self, kept_counts):
        self.on_platform = {id: self.create_source(count) for id, count in kept_counts.items()}
        tests = write_file(self.root / "tests/A.in", CASES["A"].input).parent
        sheet = write_file(self.root / "worksheet.csv", WORKSHEET)
        self.downloads.append(self.write_download())
        self.run_grade(
            [self.downloads[0], "--tests", tests, "--gradebook", sheet], self.on_platform
        )

    @rule(kept_counts=st.dictionaries(IDS, KEPT_COUNTS), budget=st.none() | st.integers(0, 2))
    def grade_new_download(self, kept_counts, budget):
        """With a `budget` it is interrupted. A student's correction is not in it."""
        self.on_platform |= {id: self.create_source(count) for id, count in kept_counts.items()}
        path = self.write_download()
        if self.run_grade([path], self.on_platform, budget):
            self.downloads.append(path)

    @rule(id=IDS, kept_count=KEPT_COUNTS, is_download_repeated=st.booleans())
    def grade_late_or_corrected_file(self, id, kept_count, is_download_repeated):
        source = self.create_source(kept_count)
        path = write_files(self.create_path(), make_moodle_upload(NAMES[id], id, {"a.py": source}))
        if self.run_grade([path], {id: source}):
            assert self.graded[id] == source
        if is_download_repeated:
            self.run_grade([self.downloads[-1]], new_sources={})

    @rule(data=st.data())
    def grade_old_download(self, data):
        self.run_grade([data.draw(st.sampled_from(self.downloads))], new_sources={})

    @rule(data=st.data(), score=st.none() | st.integers(0, 100), adjustment=st.integers(-30, 30))
    def add_override(self, data, score, adjustment):
        self.overrides[data.draw(st.sampled_from(sorted(self.graded)))] = score, adjustment
        lines = [f",{id},{'' if s is None else s},{a}," for id, (s, a) in self.overrides.items()]
        write_file(
            self.marks / "overrides.csv", "\n".join(["student,id,score,adjustment,comment", *lines])
        )
        self.run_grade([], new_sources={})

    @rule(name=GENERATED_FILES)
    def edit_file(self, name):
        self.edits[name] = f"edit {self.create_path().name}".encode()
        write_file(self.marks / name, self.edits[name])

    @rule(name=GENERATED_FILES | st.just("feedback"))
    def delete_file(self, name):
        shutil.rmtree(self.marks / name, ignore_errors=True)
        (self.marks / name).unlink(missing_ok=True)
        self.edits.pop(name, None)

    @precondition(lambda self: self.edits)
    @rule()
    def rename_edited_files(self):
        while self.edits:
            shutil.move(self.marks / self.edits.popitem()[0], self.create_path())

    @rule()
    def move_directory(self):
        self.marks = Path(shutil.move(self.marks, self.create_path() / "deeper" / "marks"))

    @invariant()
    def check_edits_survive(self):
        assert all((self.marks / name).read_bytes() == text for name, text in self.edits.items())


@pytest.mark.parametrize("example_count", [25, pytest.param(150, marks=pytest.mark.slow)])
def test_marks_follow_the_model(example_count):
    options = settings(max_examples=example_count, stateful_step_count=20)
    run_state_machine_as_test(MarksMachine, settings=options)
