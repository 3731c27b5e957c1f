"""Auditing tests: which are fair, and which known mistakes or jury solutions they reject.

Only an audit of solutions runs programs, so the modules for that are imported on first use.
"""

from collections.abc import Sequence
from functools import partial
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

from checker.check.comparison import Verdict
from checker.check.testcases import TEST_GROUPS, TestCase, get_tests_directory
from checker.diagnosis.prediction import predict_verdict
from checker.files import write_files
from checker.hack import HackSearchResult, find_hack
from checker.run.model import CompileError, NotGradableError, Program, TestResult
from checker.terminal import GREEN, RED, StyledText, make_header, print_table, show_progress
from checker.text import get_natural_sort_key
from reference.fairness import find_float_trap
from reference.mistakes import CATALOGUE
from reference.problem import Tolerance

if TYPE_CHECKING:
    from checker.run.runner import Runner
    from checker.submissions.discovery import JurySolution

MAX_DISPLAYED_INPUT_LINES = 15


class AuditRow(NamedTuple):
    name: str  # of a mistake or a solution
    verdicts: dict[TestCase, Verdict]
    error_message: str  # empty if it gets its expected verdict


class Audit(NamedTuple):
    traps: dict[TestCase, str | None]  # for every test, in order: its float trap, if any
    rows: Sequence[AuditRow] = ()
    summary: str = ""  # of the rows
    notes: Sequence[str] = ()  # one line for each test that was added

    @property
    def fair_cases(self) -> list[TestCase]:
        return [case for case, trap in self.traps.items() if not trap]

    @property
    def passed(self) -> bool:
        return not any(self.traps.values()) and not any(row.error_message for row in self.rows)


def audit_fairness(cases: Sequence[TestCase], tolerance: Tolerance) -> Audit:
    return Audit({case: find_float_trap(case.instance, tolerance) for case in cases})


def audit_mistakes(cases: Sequence[TestCase], tolerance: Tolerance) -> Audit:
    """Return a row for each catalogued mistake, with its predicted verdicts on the fair tests."""
    audit, rows = audit_fairness(cases, tolerance), []
    for mistake in CATALOGUE:
        verdicts = {case: predict_verdict(case, mistake, tolerance) for case in audit.fair_cases}
        is_caught = any(verdict is not Verdict.AC for verdict in verdicts.values())
        error_message = "" if is_caught else f"gets through: {mistake.advice}"
        rows.append(AuditRow(mistake.name, verdicts, error_message))
    uncaught = [row.name for row in rows if row.error_message]
    summary = f"{len(rows) - len(uncaught)} of {len(rows)} mistakes are caught; "
    summary += f"these get through: {', '.join(uncaught)}" if uncaught else "none gets through"
    return Audit(audit.traps, rows, summary)


class AuditedSolution:
    """A jury solution, built on construction, and its results so far."""

    def __init__(self, solution: "JurySolution", runner: "Runner") -> None:
        from checker.submissions.discovery import EXPECTED_VERDICTS
        from checker.submissions.selection import build_submission

        path, directory, self.name = solution
        self.expected_verdicts = EXPECTED_VERDICTS[directory]
        self.results: dict[TestCase, TestResult] = {}
        self.program: Program | None = None
        self.error_message = ""  # from the build or the hack search; a failed test overrides it
        try:
            self.program = build_submission(path, runner)
        except CompileError as error:
            self.error_message = f"does not compile: {' '.join(str(error).split())[:200]}"
        except NotGradableError as error:
            self.error_message = f"cannot be run: {error}"
        else:
            runner.verify_toolchain(self.program)  # or a broken toolchain would look like RE

    def find_first_failure(self) -> TestResult | None:
        failures = (result for result in self.results.values() if result.verdict is not Verdict.AC)
        return min(failures, key=lambda result: get_natural_sort_key(result.name), default=None)

    def to_row(self) -> AuditRow:
        message = self.error_message
        if failure := self.find_first_failure():
            description = f"gets {failure.verdict.name} on {failure.name}: {failure.message}"
            message = "" if failure.verdict in self.expected_verdicts else description
        verdicts = {case: result.verdict for case, result in self.results.items()}
        return AuditRow(self.name, verdicts, message)


def audit_solutions(
    cases: Sequence[TestCase],
    jury_solutions: Sequence["JurySolution"],
    runner: "Runner",
    budget_seconds: float,
    hack_directory: str | None,
) -> Audit:
    """Run each solution on the fair tests, and hack the wrong ones that pass them all.

    If `hack_directory` is given, each hack is added to the tests there.
    """
    from checker.run.runner import open_thread_pool, run_test_case

    def run_solutions(new_cases: Sequence[TestCase]) -> None:
        futures = [
            (index, case, pool.submit(run_test_case, solution.program, case, runner))
            for index, solution in enumerate(solutions)
            if solution.program
            for case in new_cases
        ]
        for index, case, future in futures:
            report_progress(index, solutions[index].name)
            solutions[index].results[case] = future.result()

    with (
        open_thread_pool(runner.sandbox.slot_count) as pool,
        show_progress("auditing", len(jury_solutions)) as report_progress,
    ):
        audit, notes = audit_fairness(cases, runner.settings.tolerance), []
        solutions = list(pool.map(partial(AuditedSolution, runner=runner), jury_solutions))
        run_solutions(audit.fair_cases)
        for index, solution in enumerate(solutions):
            may_pass = Verdict.AC in solution.expected_verdicts
            if may_pass or not solution.program or solution.find_first_failure():
                continue
            report_progress(index, f"hacking {solution.name}")
            search = find_hack(solution.program, runner, budget_seconds)
            solution.error_message = f"gets through; {describe_hack_search(search)}"
            if hack_directory and search.hack:
                case = add_test(hack_directory, search.hack.case)
                notes.append(f"{case.name} is added, for {solution.name}")
                audit.traps[case] = None  # a hack is always fair
                run_solutions([case])  # other solutions may fail it too, even accepted ones
    traps = dict(sorted(audit.traps.items(), key=lambda item: get_natural_sort_key(item[0].name)))
    rows = [solution.to_row() for solution in solutions]
    passed_count = sum(not row.error_message for row in rows)
    return Audit(traps, rows, f"{passed_count} of {len(rows)} solutions get their verdict", notes)


def add_test(directory: str, case: TestCase) -> TestCase:
    """Write `case` as hack-N with the first unused N, under secret/ if the tests have groups."""
    root = get_tests_directory(directory)
    is_flat = root.absolute().name in TEST_GROUPS or any(root.glob("[!.]*.[iI][nN]"))
    group = "" if is_flat and not (root / "secret").is_dir() else "secret/"
    existing_stems = {path.name.lower().split(".")[0] for path in root.glob(f"{group}*")}
    number = next(number for number in count(1) if f"hack-{number}" not in existing_stems)
    new_case = TestCase(f"{group}hack-{number}", case.instance)
    # The .ans is written first, so that an interruption leaves no input without an answer.
    write_files(str(root), dict(reversed(new_case.files.items())), force=False)
    return new_case


def describe_hack_search(search: HackSearchResult) -> str:
    if not search.hack:
        return f"it also passed all {search.attempt_count} inputs that were tried"
    case, result = search.hack
    lines = case.text.splitlines()
    if len(lines) > MAX_DISPLAYED_INPUT_LINES:
        return f"it gets {result.verdict.name} on an input of {len(case.instance.points)} points"
    return f"it gets {result.verdict.name} on {' / '.join(lines)}"


def print_audit(path: str, audit: Audit, row_title: str) -> None:
    """Print the numbered tests, then each row's verdicts on the fair ones, then the summary."""
    numbers = {case: str(number) for number, case in enumerate(audit.traps, 1)}
    print_table(*((f"{numbers[c]:>2}", c.name, format_fairness(audit.traps[c])) for c in numbers))
    cases = audit.fair_cases
    table = [[""], make_header(row_title, *(numbers[case] for case in cases), "")]
    for name, verdicts, error_message in audit.rows:
        cells = (format_verdict(verdicts.get(case)) for case in cases)
        table.append([name, *cells, StyledText(error_message, RED)])
    print_table(*table)
    summary = f"{path}: {len(cases)} of {len(numbers)} tests are fair; {audit.summary}"
    print_table([""], *([note] for note in audit.notes), [summary])


def format_fairness(trap: str | None) -> StyledText:
    return StyledText(f"float trap: {trap}", RED) if trap else StyledText("fair", GREEN)


def format_verdict(verdict: Verdict | None) -> str:
    if verdict is None:  # the solution could not be built
        return "-"
    return "." if verdict is Verdict.AC else verdict.name
