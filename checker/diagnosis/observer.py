"""Runs of a failed program on public inputs, within a budget."""

import re
from collections.abc import Sequence
from concurrent.futures import Executor
from functools import lru_cache
from typing import NamedTuple

from checker.check.comparison import Verdict
from checker.check.testcases import TestCase
from checker.diagnosis.output_parser import OutputValues, has_final_answer, parse_output_leniently
from checker.run.error_messages import FAILURE_PATTERNS
from checker.run.model import FailureKind, Program, TestResult
from checker.run.runner import Runner, run_test_case
from reference.formats import format_answer
from reference.generator.fixed_instances import Probe
from reference.problem import Instance

MAX_SHORT_TIMEOUT_POINTS = 200  # inputs with at most this many points use the short timeout
MAX_OUTPUT_BYTES = 200_000  # retained per run: the answer may follow many debug lines
COMMON_INPUT_FILES = ("input.txt", "in.txt", "data.txt")
SAFE_FILE_NAME = re.compile(r"\w[\w.-]{0,50}")


class Observation(NamedTuple):
    probe: Probe
    expected: OutputValues
    result: TestResult
    output: str
    values: OutputValues | None  # None if the program printed no answer

    @property
    def is_targeted(self) -> bool:
        """Whether the probe targets one rule, so that a failure on it points to that rule."""
        return self.probe.rule is not None

    @property
    def is_nonterminating(self) -> bool:
        return self.result.verdict in (Verdict.TLE, Verdict.OLE)

    @property
    def has_silent_error_exit(self) -> bool:
        """Whether the program exited with a non-zero status and an empty stderr."""
        failure = self.result.failure
        return failure is not None and failure.status > 0 and not failure.has_stderr

    @property
    def failure_kind(self) -> FailureKind:
        if self.result.failure:
            return self.result.failure.kind
        # A program that catches an exception may print it instead of the answer.
        word = "".join(self.output.split()[:1]) if self.result.verdict is Verdict.PE else ""
        kinds = (kind for kind, pattern in FAILURE_PATTERNS.items() if re.search(pattern, word))
        return next(kinds, FailureKind.OTHER)

    @property
    def failure_signature(self) -> int | str | Verdict:
        """The signal, the exception or the verdict: equal for failures with the same cause."""
        failure, verdict = self.result.failure, self.result.verdict
        if failure is None or verdict is not Verdict.RE:
            return verdict
        return failure.status if failure.status < 0 else failure.exception or verdict

    @property
    def distance_count(self) -> int:
        """The number of distances that a run on the input computes."""
        points, starts, _ = instance = self.probe.instance
        return len(points) * len(starts) * (get_test_case(instance).answer.iterations + 2)


@lru_cache(maxsize=256)
def get_test_case(instance: Instance) -> TestCase:
    return TestCase("", instance)


def create_observation(probe: Probe, result: TestResult) -> Observation:
    """Return `result` with the values that the lenient parser finds in its output."""
    answer, verdict = get_test_case(probe.instance).answer, result.verdict
    expected = OutputValues.from_numbers([answer.iterations, *map(float, answer.reals)])
    output = format_answer(answer) if verdict is Verdict.AC else result.output  # AC retains none
    observation = Observation(probe, expected, result, output, None)
    has_answer = verdict in (Verdict.AC, Verdict.WA, Verdict.PE)
    if verdict is Verdict.RE:  # after any other crash, the numbers are from debug lines
        has_answer = (
            observation.has_silent_error_exit
            or observation.failure_kind is FailureKind.END_OF_INPUT
            or has_final_answer(output, len(answer.centres))
        )
    values = parse_output_leniently(output, expected) if has_answer else None
    return observation._replace(values=values)


class Observer:
    def __init__(
        self, program: Program, runner: Runner, executor: Executor, timeout: float, max_runs: int
    ) -> None:
        """`timeout` is the CPU time limit for a small input, in seconds."""
        self.program, self.runner, self.executor = program, runner, executor
        self.timeout, self.remaining_runs = timeout, max_runs
        self.input_files: Sequence[str] = ()  # the program gets its input in these files too

    def run_probes(self, probes: Sequence[Probe]) -> list[Observation]:
        """Return observations for as many of `probes` as the remaining runs allow."""
        probes = probes[: self.remaining_runs]
        self.remaining_runs -= len(probes)
        return list(self.executor.map(self._run_probe, probes))

    def _run_probe(self, probe: Probe) -> Observation:
        case = get_test_case(probe.instance)
        files = dict.fromkeys(self.input_files, case.text.encode()) | self.program.files
        timeout = self.timeout if len(probe.instance.points) <= MAX_SHORT_TIMEOUT_POINTS else None
        program = self.program._replace(files=files)
        result = run_test_case(program, case, self.runner, timeout, MAX_OUTPUT_BYTES)
        return create_observation(probe, result)

    def retry_with_input_file(self, failed: Observation) -> Observation | None:
        """Return a rerun with the input in a file, if it answers. Later runs then get that file."""
        path = failed.result.failure.missing_path if failed.result.failure else ""
        self.input_files = [path] if SAFE_FILE_NAME.fullmatch(path) else COMMON_INPUT_FILES
        for rerun in self.run_probes([failed.probe]):
            if rerun.values:
                return rerun
        self.input_files = ()
        return None
