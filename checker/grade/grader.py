"""Building and running submissions on this machine, up to a verdict and a report card."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from functools import lru_cache, partial
from hashlib import sha256
from itertools import islice
from typing import NamedTuple, Protocol

from checker.check.comparison import Verdict
from checker.check.testcases import TestCase
from checker.diagnosis.model import KEPT
from checker.grade.result import Result
from checker.run.model import CompileError, NotGradableError, Program, TestResult
from checker.run.runner import Runner, open_thread_pool, run_test_case
from checker.run.sandbox.protocol import SandboxError
from checker.submissions.loader import Submission
from checker.submissions.selection import select_solution
from checker.text import escape_unprintable, format_error
from reference.generator.fixed_instances import generate_rule_checks
from reference.problem import RULES, TOLERANCE, Tolerance


class TestSuite:
    def __init__(self, cases: Sequence[TestCase], has_rule_checks: bool) -> None:
        self.cases = cases
        self.has_rule_checks = has_rule_checks  # whether those decide too, as with built-in tests
        self.digest = hash_values([(case.name, case.text) for case in cases], has_rule_checks)


class Grader(Protocol):
    """This machine, or a cluster."""

    def get_fingerprint(self, language: str) -> str: ...

    def grade_all(self, submissions: Sequence[Submission], suite: TestSuite) -> Iterator[Result]:
        """Yield the results in the order of their completion."""


class LocalGrader(NamedTuple):
    runner: Runner

    def get_fingerprint(self, language: str) -> str:
        return self.runner.get_fingerprint(language)

    def grade_all(self, submissions: Sequence[Submission], suite: TestSuite) -> Iterator[Result]:
        self.runner.register_builds([program.source for s in submissions for program in s.programs])
        slots = self.runner.sandbox.slot_count
        # One submission more than there are slots keeps them busy while another is finishing.
        with open_thread_pool(slots) as run_pool, open_thread_pool(slots + 1) as grading_pool:
            task = partial(grade_submission, suite=suite, runner=self.runner, pool=run_pool)
            yield from iter_completed(grading_pool, task, submissions, suite, window=slots + 1)


def iter_completed(
    executor: Executor,
    task: Callable[[Submission], Result],
    submissions: Iterable[Submission],
    suite: TestSuite,
    window: int,
) -> Iterator[Result]:
    """Yield results as they complete, with at most `window` pending. An exception becomes JE."""
    queue = iter(submissions)
    pending: dict[Future[Result], Submission] = {}
    completed: set[Future[Result]] = set()
    while True:
        # The next ones start before the completed ones are yielded.
        for submission in islice(queue, window - len(pending) + len(completed)):
            pending[executor.submit(task, submission)] = submission
        for future in completed:
            submission = pending.pop(future)
            try:
                result = future.result()
            except Exception as error:
                message = f"grading failed: {escape_unprintable(repr(error)[:300])}"
                result = make_ungraded_result(submission, suite, Verdict.JE, message)
            yield result
        if not pending:
            return
        completed = wait(pending, return_when=FIRST_COMPLETED).done


def make_ungraded_result(
    submission: Submission, suite: TestSuite, verdict: Verdict, message: str = ""
) -> Result:
    languages = {program.source.language for program in submission.programs}
    language = languages.pop() if len(languages) == 1 else ""
    path, student, id, *_ = submission
    return Result(path, student, language, verdict, len(suite.cases), message, id=id)


def grade_submission(
    submission: Submission, suite: TestSuite, runner: Runner, pool: Executor
) -> Result:
    result = make_ungraded_result(submission, suite, Verdict.AC)
    try:
        build = select_solution(submission, runner)
        candidate = build.candidate
        result = result._replace(language=candidate.source.language, entry=candidate.name)
        return grade_program(result, build.get_program(), suite, candidate.digest, runner, pool)
    except CompileError as error:
        return result._replace(verdict=Verdict.CE, message=str(error))
    except NotGradableError as error:
        return result._replace(verdict=Verdict.NG, message=str(error), package=error.package)
    except (SandboxError, OSError) as error:
        return result._replace(verdict=Verdict.JE, message=format_error(error))


def grade_program(
    result: Result, program: Program, suite: TestSuite, digest: str, runner: Runner, pool: Executor
) -> Result:
    """Return `result` with the verdict and the report card. `digest` is a hash of the source."""
    tolerance = runner.settings.tolerance
    tests, checks, notes = run_test_cases(program, suite.cases, runner, pool), {}, []
    if all(test.verdict in (Verdict.RE, Verdict.MLE) for test in tests.values()):
        runner.verify_toolchain(program)
    for case, test in tests.items():
        if test.verdict is Verdict.WA and (trap := get_float_trap(case, tolerance)):
            notes.append(f"{case.name} is a float trap, which a correct program can fail: {trap}")
            tests[case] = test._replace(message=f"{test.message}; {notes[-1]}")
    result = result._replace(tests=list(tests.values()), notes=notes)

    if failures := [test for test in tests.values() if test.verdict is not Verdict.AC]:
        verdict, message = failures[0].verdict, f"{failures[0].name}: {failures[0].message}"
    else:
        if suite.has_rule_checks:
            checks = run_test_cases(program, list_fair_checks(digest, tolerance), runner, pool)
        failed = next((case for case in checks if checks[case].verdict is not Verdict.AC), None)
        if not failed:
            return result._replace(verdict=Verdict.AC, rules=dict.fromkeys(RULES, KEPT))
        verdict, input_text = Verdict.WA, " / ".join(failed.text.splitlines())
        message = f"rule check {failed.name} ({input_text}): {checks[failed].message}"

    from checker.diagnosis.report_card import create_report_card

    rules, witnesses = create_report_card(program, digest, tests, checks, runner, pool)
    return result._replace(verdict=verdict, message=message, rules=rules, witnesses=witnesses)


def run_test_cases(
    program: Program, cases: Sequence[TestCase], runner: Runner, pool: Executor
) -> dict[TestCase, TestResult]:
    longest_first = sorted(cases, key=lambda case: -case.distance_count)
    futures = {case: pool.submit(run_test_case, program, case, runner) for case in longest_first}
    for case in longest_first:
        _ = case.answer  # solved while the program runs
    return {case: futures[case].result() for case in cases}


def list_fair_checks(digest: str, tolerance: Tolerance) -> list[TestCase]:
    checks = [TestCase(name, instance) for name, instance in generate_rule_checks(digest).items()]
    return [c for c in checks if tolerance == TOLERANCE or not get_float_trap(c, tolerance)]


@lru_cache(maxsize=1024)
def get_float_trap(case: TestCase, tolerance: Tolerance) -> str | None:
    from reference.fairness import find_float_trap

    return find_float_trap(case.instance, tolerance)


def hash_values(*values: object) -> str:
    return sha256(ascii(values).encode()).hexdigest()
