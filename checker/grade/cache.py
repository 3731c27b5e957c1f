"""Grading each distinct program once, however many students hand it in and however often."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from hashlib import sha256
from pathlib import Path

from checker.check.comparison import Verdict
from checker.grade.grader import Grader, TestSuite, hash_values, make_ungraded_result
from checker.grade.result import Result
from checker.run.model import Settings
from checker.run.sandbox.protocol import PROJECT_ROOT, SandboxError
from checker.submissions.loader import Submission

PRESENTATION_PACKAGES = {"cli", "export", "reports", "trace"}  # no verdict depends on these


class CachingGrader:
    def __init__(
        self, grader: Grader, suite: TestSuite, settings: Settings, stored: dict[str, Result] | None
    ) -> None:
        """`stored` holds earlier results by key. It is None if no key outlasts this run."""
        self.grader, self.suite, self.settings, self.stored = grader, suite, settings, stored or {}
        self.hash_environment = cache(str if stored is None else self.compute_environment_hash)

    def compute_environment_hash(self, language: str) -> str:
        """Return a hash of all that decides a verdict in `language`, but the program and tests."""
        try:
            toolchain = self.grader.get_fingerprint(language)
        except SandboxError:
            toolchain = "missing"
        settings = self.settings._replace(  # without what concerns only other languages
            cpu_seconds={language: float(self.settings.cpu_seconds[language])},
            output_mb=float(self.settings.output_mb),
            python=None,
            stdlib_only=self.settings.stdlib_only and language == "python",
        )
        return hash_values(hash_project_files(), toolchain, settings)

    def get_key(self, submission: Submission, with_name: bool = True) -> str:
        """Return a key that two submissions share only if they have the same result."""
        programs = submission.programs
        names = [program.name for program in programs] if with_name or programs[1:] else []
        hashes = [(p.digest, self.hash_environment(p.source.language)) for p in programs]
        return hash_values(self.suite.digest, submission.error, names, hashes)

    def grade_all(self, submissions: Sequence[Submission]) -> Iterator[tuple[str, Result]]:
        """Yield each submission's key and result, in the order of completion."""
        queue = []
        for submission in submissions:
            key = self.get_key(submission)
            if key in self.stored:
                yield key, copy_result(self.stored[key], submission)
            elif not submission.programs:
                result = make_ungraded_result(submission, self.suite, Verdict.NG, submission.error)
                yield key, result
            else:
                queue.append(submission)
        # A copy under another name is graded by itself if the result may quote the file's name.
        for with_name in False, True:
            groups = defaultdict(list)
            for submission in queue:
                groups[self.get_key(submission, with_name)].append(submission)
            copies, queue = {group[0].path: group for group in groups.values()}, []
            originals = [group[0] for group in groups.values()]
            for result in self.grader.grade_all(originals, self.suite) if groups else ():
                group = copies[result.submission]
                for submission in group:
                    key = self.get_key(submission)
                    if key == self.get_key(group[0]) or not can_contain_file_name(result):
                        yield key, copy_result(result, submission)
                    else:
                        queue.append(submission)


def can_contain_file_name(result: Result) -> bool:
    """A file's name may be its student's, which a classmate's result must not reveal."""
    witnesses = [witness._replace(advice=()) for witness in result.witnesses]
    anonymous = result._replace(submission="", student="", id="", entry="", witnesses=witnesses)
    has_suffix = bool(re.search(r"\.[A-Za-z]", anonymous.to_json()))
    return has_suffix or result.verdict not in (Verdict.AC, Verdict.WA)


def copy_result(result: Result, submission: Submission) -> Result:
    """Return the `result` of the same program as that of `submission`."""
    if len(submission.programs) == 1 and result.entry:
        result = result._replace(entry=submission.programs[0].name)
    path, student, id, *_ = submission
    return result._replace(submission=path, student=student, id=id, feedback="")


@cache
def hash_project_files() -> str:
    """Return a hash of every file of ours, in any language, that can decide a result."""
    digest = sha256()
    for package in "reference", "checker":
        for path in sorted(Path(PROJECT_ROOT, package).rglob("*")):
            name = path.relative_to(PROJECT_ROOT)
            is_relevant = name.parts[1] not in PRESENTATION_PACKAGES
            if is_relevant and "__pycache__" not in name.parts and path.is_file():
                digest.update(name.as_posix().encode() + path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()
