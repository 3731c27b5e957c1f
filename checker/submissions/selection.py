"""Selecting the solution among a student's programs. The sample decides, never a secret test."""

from collections.abc import Sequence
from contextlib import suppress
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from checker.check.comparison import Verdict
from checker.check.testcases import TestCase, generate_test_cases
from checker.run.model import CompileError, NotGradableError, Program
from checker.run.runner import Runner, run_test_case
from checker.submissions.entry_points import Candidate
from checker.submissions.loader import Submission, load_submission
from checker.text import format_list


class SampleOutcome(IntEnum):
    """How much a program's run on the sample looks like a solution's."""

    NO_OUTPUT = 0
    FAILURE = 1
    MALFORMED_OUTPUT = 2
    WRONG_ANSWER = 3
    ACCEPTED = 4


class Build(NamedTuple):
    candidate: Candidate
    product: Program | CompileError | NotGradableError

    def get_program(self) -> Program:
        if isinstance(self.product, Exception):
            raise self.product
        return self.product

    def is_part_of(self, other: "Build") -> bool:
        return self.candidate.part_hashes < other.candidate.part_hashes


def build_submission(path: str, runner: Runner, entry: str | None = None) -> Program:
    """Build one person's file, directory or zip. Raises CompileError or NotGradableError."""
    return select_solution(load_submission(path, entry), runner).get_program()


def select_solution(submission: Submission, runner: Runner) -> Build:
    """Return the build to grade, or raise NotGradableError if a person must choose."""
    builds = [build_candidate(candidate, runner) for candidate in submission.programs]
    if len(builds) == 1 and not submission.error:
        return builds[0]
    outcomes = [run_sample(build, runner) for build in builds]
    if accepted := [b for b, outcome in zip(builds, outcomes) if outcome is SampleOutcome.ACCEPTED]:
        first, *others = accepted
        distinct = [b for b in others if not (b.is_part_of(first) or first.is_part_of(b))]
        return require_one([first, *distinct], "answer the sample")
    if submission.error:
        raise NotGradableError(submission.error)
    keys = [get_likelihood(build, outcome, builds) for build, outcome in zip(builds, outcomes)]
    best = [build for build, key in zip(builds, keys) if key == max(keys)]
    return require_one(best, "could be the solution")


def build_candidate(candidate: Candidate, runner: Runner) -> Build:
    try:
        return Build(candidate, runner.build(candidate.source))
    except (CompileError, NotGradableError) as error:
        if candidate.source.units and isinstance(error, CompileError):
            with suppress(CompileError, NotGradableError):  # a leftover file must not cost the mark
                return Build(candidate, runner.build(candidate.source._replace(units=())))
        return Build(candidate, error)


def run_sample(build: Build, runner: Runner) -> SampleOutcome:
    if isinstance(build.product, CompileError):
        return SampleOutcome.FAILURE
    if isinstance(build.product, NotGradableError):  # it may well be the solution
        return SampleOutcome.WRONG_ANSWER
    result = run_test_case(build.product, get_sample(), runner)
    if result.verdict is Verdict.PE:
        return SampleOutcome.MALFORMED_OUTPUT if result.output.strip() else SampleOutcome.NO_OUTPUT
    outcomes = {Verdict.AC: SampleOutcome.ACCEPTED, Verdict.WA: SampleOutcome.WRONG_ANSWER}
    return outcomes.get(result.verdict, SampleOutcome.FAILURE)


@cache
def get_sample() -> TestCase:
    return generate_test_cases()[0]


def get_likelihood(build: Build, outcome: SampleOutcome, builds: Sequence[Build]) -> list[int]:
    """Return a sort key for programs that all fail the sample. The greatest is graded."""
    is_silent = outcome is SampleOutcome.NO_OUTPUT
    is_library = any(
        not user.candidate.is_auxiliary or (is_silent and isinstance(user.product, Program))
        for user in filter(build.is_part_of, builds)
    )
    candidate = build.candidate
    return [not is_library, not candidate.is_auxiliary, outcome, not candidate.is_unfinished]


def require_one(builds: Sequence[Build], predicate: str) -> Build:
    if len(builds) > 1:
        names = format_list([build.candidate.name for build in builds])
        raise NotGradableError(
            f"{len(builds)} different programs {predicate}: {names}; --entry NAME says which"
        )
    return builds[0]
