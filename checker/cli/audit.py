"""Report whether each input is fair to programs in doubles and, for a directory, which known
mistakes its fair tests catch. Exits with 1 for a float trap or an uncaught mistake.

With --solutions, your solutions replace the known mistakes. Each must get the verdict that its
directory names, such as accepted/ or wrong_answer/. A wrong one that passes is hacked."""

import os
from argparse import Namespace

from checker import audit
from checker.check.arguments import ArgumentParser, get_tolerance
from checker.check.testcases import load_test_case, load_test_cases
from checker.cli import BAD_INPUT, FAILED, OK, print_error
from checker.cli.options import add_run_options, open_runner, parse_seconds
from checker.hack import DEFAULT_BUDGET_SECONDS
from checker.terminal import print_table
from checker.text import format_error
from reference.formats import InputError
from reference.problem import Tolerance


def main(arguments: list[str]) -> int:
    parser = ArgumentParser("lloyd audit", __doc__)
    add = parser.add_argument
    add("paths", nargs="+", metavar="PATH", help="an input, a directory of *.in, or a package")
    add("--solutions", metavar="DIR", help="a directory laid out like a package's submissions/")
    add("--add", action="store_true", help="write each hack into PATH, as a test")
    add("--budget", type=parse_seconds, metavar="S", help="seconds per hack (default: %(default)g)")
    parser.set_defaults(budget=DEFAULT_BUDGET_SECONDS)
    add_run_options(parser)
    options = parser.parse_any_order(arguments)
    if options.solutions:
        if len(options.paths) > 1 or os.path.isfile(options.paths[0]):
            parser.error("--solutions takes one directory of tests")
        return run_solution_audit(options.paths[0], options)
    if options.add:
        parser.error("--add needs --solutions")
    return max(run_test_audit(path, get_tolerance(options)) for path in options.paths)


def run_test_audit(path: str, tolerance: Tolerance) -> int:
    is_directory = os.path.isdir(path)
    try:
        cases = load_test_cases(path) if is_directory else [load_test_case(path)]
    except (InputError, OSError) as error:
        return print_error(format_error(error), BAD_INPUT)
    if is_directory:
        result = audit.audit_mistakes(cases, tolerance)
        audit.print_audit(path, result, "mistake")
    else:
        result = audit.audit_fairness(cases, tolerance)
        print_table([f"{path}:", audit.format_fairness(result.traps[cases[0]])])
    return OK if result.passed else FAILED


def run_solution_audit(tests_directory: str, options: Namespace) -> int:
    from checker.submissions.discovery import EXPECTED_VERDICTS, find_jury_solutions

    solutions, skipped_paths = find_jury_solutions(options.solutions)
    if not solutions:
        raise InputError(f"{options.solutions}: no solution under {'/, '.join(EXPECTED_VERDICTS)}/")
    for path in skipped_paths:
        print_error(f"warning: {path} is skipped, since no directory names its verdict")
    cases = load_test_cases(tests_directory)
    hack_directory = tests_directory if options.add else None
    with open_runner(options, [tests_directory, options.solutions]) as runner:
        result = audit.audit_solutions(cases, solutions, runner, options.budget, hack_directory)
    audit.print_audit(tests_directory, result, "solution")
    return OK if result.passed else FAILED
