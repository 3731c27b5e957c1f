"""Search for a small, fair input that a submission fails, and print it.

Exits with 1 if one is found, and describes the failure on stderr; with 0 if none is.
Shrinking the input may take half of --budget again."""

import os
import sys

from checker.check.arguments import ArgumentParser
from checker.cli import BAD_INPUT, FAILED, OK, print_error
from checker.cli.options import (
    add_entry_option,
    add_run_options,
    open_runner,
    parse_seconds,
    parse_seed,
)
from checker.hack import DEFAULT_BUDGET_SECONDS, Hack, find_hack
from checker.run.model import CompileError, NotGradableError
from checker.submissions.selection import build_submission
from checker.terminal import show_progress
from checker.text import escape_unprintable
from reference.formats import format_answer
from reference.generator import DEFAULT_SEED
from reference.generator.fixed_instances import MAX_TINY_POINTS


def main(arguments: list[str]) -> int:
    parser = ArgumentParser("lloyd hack", __doc__)
    add = parser.add_argument
    add("path", metavar="SUBMISSION", help="a source file, or a directory with one program")
    add("--seed", type=parse_seed, metavar="TEXT", help="for random inputs (default: %(default)s)")
    add("--budget", type=parse_seconds, metavar="S", help="search seconds (default: %(default)g)")
    parser.set_defaults(seed=DEFAULT_SEED, budget=DEFAULT_BUDGET_SECONDS)
    add_entry_option(parser)
    add_run_options(parser)
    options = parser.parse_args(arguments)
    path = options.path
    os.stat(path)  # report a missing file before the sandbox starts
    try:
        with open_runner(options, [path]) as runner:
            program = build_submission(path, runner, options.entry)
            with show_progress("hacking", options.budget) as on_progress:
                hack, count = find_hack(program, runner, options.budget, options.seed, on_progress)
    except CompileError as error:
        print_error(f"{path}: does not compile")
        print(error, file=sys.stderr)
        return BAD_INPUT
    except NotGradableError as error:
        return print_error(f"{path}: {error}", BAD_INPUT)
    if not hack:
        return print_error(f"{path}: no hack found; it passed all {count} inputs tried", OK)
    print_hack(hack)
    return FAILED


def print_hack(hack: Hack) -> None:
    """Print the input to stdout, and the verdict and both outputs to stderr."""
    case, result = hack
    if (n := len(case.instance.points)) > MAX_TINY_POINTS:
        print_error(f"shrinking ended at {n} points; a larger --budget may find a smaller input")
    print(case.text, end="", flush=True)
    lines = ["", f"{result.verdict.name}: {result.message}", "", "expected:"]
    lines += format_answer(case.answer).splitlines()
    lines += ["", "actual:", *(result.output.splitlines()[:40] or ["(nothing)"])]
    print(*map(escape_unprintable, lines), sep="\n", file=sys.stderr)
