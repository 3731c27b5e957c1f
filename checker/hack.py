"""Searching for a fair input that a program fails, and shrinking it to a minimal one."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import islice, takewhile
from time import monotonic
from typing import TYPE_CHECKING, NamedTuple

from checker.check.comparison import Verdict
from checker.check.testcases import TestCase
from checker.run.model import Program, TestResult
from checker.terminal import ProgressCallback
from reference.fairness import find_float_trap
from reference.generator import DEFAULT_SEED
from reference.generator.fixed_instances import MAX_TINY_POINTS
from reference.generator.hack_candidates import generate_hack_candidates
from reference.problem import LIMITS, Instance, Point

if TYPE_CHECKING:
    from concurrent.futures import Future

    from checker.run.runner import Runner

DEFAULT_BUDGET_SECONDS = 10.0


class Hack(NamedTuple):
    case: TestCase
    result: TestResult


class HackSearchResult(NamedTuple):
    hack: Hack | None  # the smallest failing input that was found
    attempt_count: int


def find_hack(
    program: Program,
    runner: "Runner",
    budget_seconds: float = DEFAULT_BUDGET_SECONDS,
    seed: int | str = DEFAULT_SEED,
    report_progress: ProgressCallback = lambda seconds, text: None,
) -> HackSearchResult:
    """Search for up to `budget_seconds`, then shrink the failing input for half as long again."""
    # Imported here, so that `lloyd audit` can read the default budget without loading the sandbox.
    from checker.run.runner import open_thread_pool, run_test_case

    runner.verify_toolchain(program)
    with open_thread_pool(runner.sandbox.slot_count) as pool:
        start_run = partial(pool.submit, partial(run_test_case, program, runner=runner))
        search = HackSearch(runner, start_run, report_progress)
        while search.try_candidates(generate_hack_candidates(seed), budget_seconds):
            search.shrink(generate_shorter_instances, budget_seconds)
            # If the hack is still large, a later and tiny candidate may fail as well.
            if search.best and len(search.best.case.instance.points) <= MAX_TINY_POINTS:
                break
        search.shrink(generate_smaller_instances, 1.5 * budget_seconds)
    return HackSearchResult(search.best, search.attempt_count)


@dataclass
class HackSearch:
    """The inputs that a program has passed, and the smallest one that it has failed."""

    runner: "Runner"
    start_run: Callable[[TestCase], "Future[TestResult]"]
    report_progress: ProgressCallback
    start_time: float = field(default_factory=monotonic)
    passed: set[Instance] = field(default_factory=set)
    attempt_count: int = 0
    best: Hack | None = None

    def try_candidates(self, instances: Iterable[Instance], timeout: float) -> bool:
        """Set `best` to the first failing instance, and return whether there was one.

        Instances run in parallel, but their order decides. `timeout` counts from `start_time`.
        """
        in_time = takewhile(lambda _: monotonic() < self.start_time + timeout, instances)
        cases = (TestCase("hack", instance) for instance in in_time if self.should_try(instance))
        runs = ((case, self.start_run(case)) for case in cases)
        # One run more than there are slots keeps them busy while the next instance is drawn.
        pending = deque(islice(runs, self.runner.sandbox.slot_count))
        while pending:
            pending.extend(islice(runs, 1))
            case, future = pending.popleft()
            result = future.result()
            self.attempt_count += 1
            status = f"{self.attempt_count} inputs tried"
            if self.best:
                status += f", shrinking {len(self.best.case.instance.points)} points"
            self.report_progress(monotonic() - self.start_time, status)
            if result.verdict is not Verdict.AC:
                self.best = Hack(case, result)
                for _, future in pending:
                    future.cancel()
                return True
            self.passed.add(case.instance)
        return False

    def shrink(self, reduce: Callable[[Instance], Iterable[Instance]], timeout: float) -> None:
        """Replace `best` with a failing instance from `reduce`, until none fails."""
        while self.best and self.try_candidates(reduce(self.best.case.instance), timeout):
            pass

    def should_try(self, instance: Instance) -> bool:
        """Return whether `instance` is valid, smaller than `best`, new and fair."""
        points, starts, cap = instance
        return (
            min(len(points), len(starts), cap) >= 1
            and all(abs(value) <= LIMITS.coordinate for point in points + starts for value in point)
            and (not self.best or get_size_key(instance) < get_size_key(self.best.case.instance))
            and instance not in self.passed
            and not find_float_trap(instance, self.runner.settings.tolerance)
        )


def get_size_key(instance: Instance) -> tuple[int, int, int, int]:
    """Order instances by point count, then centre count, coordinate magnitudes and cap."""
    points, starts, cap = instance
    return len(points), len(starts), sum(abs(x) + abs(y) for x, y in points + starts), cap


def generate_shorter_instances(instance: Instance) -> Iterator[Instance]:
    """Yield `instance` with a lower cap, fewer centres or fewer points, largest cuts first."""
    points, starts, cap = instance
    for lower_cap in 1, 2, cap // 2:
        yield instance._replace(cap=lower_cap)
    for j in range(len(starts)):
        yield instance._replace(starts=starts[:j] + starts[j + 1 :])
    chunk_size = len(points)
    while chunk_size > 1:
        chunk_size = (chunk_size + 1) // 2
        for i in range(0, len(points), chunk_size):
            yield instance._replace(points=points[:i] + points[i + chunk_size :])


def generate_smaller_instances(instance: Instance) -> Iterator[Instance]:
    """Yield the shorter instances, then those with simpler coordinates."""
    points, starts, cap = instance
    yield from generate_shorter_instances(instance)
    for simplified in generate_simpler_points(list(points + starts)):
        yield Instance(tuple(simplified[: len(points)]), tuple(simplified[len(points) :]), cap)
    yield instance._replace(cap=cap - 1)


def generate_simpler_points(points: list[Point]) -> Iterator[list[Point]]:
    """Yield `points` translated, projected or scaled down, then with one coordinate reduced."""
    lower_left = min(x for x, _ in points), min(y for _, y in points)
    for dx, dy in lower_left, points[0]:
        yield [(x - dx, y - dy) for x, y in points]
    yield [(x, 0) for x, _ in points]
    yield [(0, y) for _, y in points]
    for divisor in 100, 10, 3, 2:
        yield [(int(x / divisor), int(y / divisor)) for x, y in points]
    for i, (x, y) in enumerate(points):
        along_x = [(new_x, y) for new_x in list_values_toward_zero(x)]
        along_y = [(x, new_y) for new_y in list_values_toward_zero(y)]
        for point in along_x + along_y:
            yield [*points[:i], point, *points[i + 1 :]]


def list_values_toward_zero(value: int) -> list[int]:
    """Return `value` reduced by steps of several sizes, so that a large one shrinks quickly."""
    steps = [int(value / divisor) for divisor in (1, 2, 8, 64, 512)] + [1 if value > 0 else -1]
    return [value - step for step in dict.fromkeys(steps)]
