"""Build, run and judge submissions in Python, Go, C, C++ or Java, confined.

A directory or a zip is a class, as Moodle, Canvas, Blackboard or Brightspace gives it, or with a
file or a subdirectory for each student:

    lloyd grade submissions.zip --out marks/

marks/ remembers its secret tests and these options, so a late student needs only --out. Scores by
hand, penalties and comments go into marks/overrides.csv; `lloyd grade --out marks/` applies them.

Exits with 0 if all are accepted, 1 if any is not, and 3 if a fault of ours left any unjudged."""

import os
from argparse import ArgumentTypeError, Namespace
from contextlib import ExitStack, nullcontext

from checker.check.arguments import ArgumentParser
from checker.cli import options as shared
from checker.run.sandbox.client import Sandbox

# The options that decide a mark, apart from the tests. A marks directory stores them.
STORED_OPTIONS = (
    "abs_tol rel_tol time_limit memory_limit output_limit build_limit python stdlib_only"
)


def main(arguments: list[str]) -> int:
    options, defaults = parse_arguments(arguments)
    shared.install_signal_handlers()
    sandbox = None if options.scheduler else Sandbox(options.jobs, not options.no_sandbox)
    with sandbox or nullcontext(), ExitStack() as stack:
        # Imported only now, so that the sandbox starts on another core meanwhile.
        from checker.cli.grade_pipeline import GradePipeline

        return GradePipeline(options, defaults, stack).run(sandbox)


def parse_arguments(arguments: list[str]) -> tuple[Namespace, dict[str, object]]:
    """Return the options, and apart the defaults of STORED_OPTIONS, which are None if not given."""
    parser = ArgumentParser("lloyd grade", __doc__)
    add = parser.add_argument
    add("paths", nargs="*", metavar="SUBMISSION", help="a source file, a directory or a zip")
    shared.add_test_options(parser)
    add("--single", action="store_true", help="each SUBMISSION is one student's, and no class")
    shared.add_entry_option(parser)
    add("--zip-encoding", type=parse_encoding, metavar="NAME", help="of file names, as shift_jis")
    add("--scheduler", metavar="ADDRESS", help="grade on this Dask cluster")

    add = parser.add_argument_group("marks and feedback").add_argument
    add("--out", metavar="DIR", help="keep marks, a report and feedback here, across runs")
    add("--score", choices=("rules", "tests", "verdict"), help="what is counted (default: rules)")
    add("--gradebook", metavar="FILE", help="fill in a copy of this platform's CSV, in DIR")
    add("--column", metavar="TITLE", help="the gradebook's column, if it has several")
    parse_maximum = shared.make_range_parser(float, 0.01, 1e6)
    add("--out-of", type=parse_maximum, metavar="N", help="the gradebook's full mark")
    add("--force", action="store_true", help="replace edited files, and marks that would be kept")

    add = parser.add_argument_group("single reports").add_argument
    add("--json", action="store_true", help="print a line of JSON as each submission is finished")
    add("--csv", metavar="FILE", help="write the marks for a spreadsheet")
    add("--html", metavar="FILE", help="write a page that explains each failure")
    add("--results", metavar="FILE", help="append each result here; a rerun skips what is there")
    shared.add_run_options(parser)

    defaults = {name: parser.get_default(name) for name in STORED_OPTIONS.split()}
    parser.set_defaults(**dict.fromkeys(defaults))
    options = parser.parse_any_order(arguments)
    if options.gradebook and not options.out:
        parser.error("--gradebook needs --out DIR")
    if (options.column or options.out_of) and not options.gradebook:
        parser.error("--column and --out-of need --gradebook FILE")
    if not options.paths and not (options.out and os.path.isfile(f"{options.out}/results.jsonl")):
        parser.error("name a SUBMISSION, or give --out an existing marks directory")
    for path in filter(None, [*options.paths, options.tests, options.gradebook]):
        os.stat(path)
    shared.check_report_paths(options.csv, options.html, options.results)
    return options, defaults


def parse_encoding(name: str) -> str:
    try:
        b"\xff".decode(name, "backslashreplace")
    except (LookupError, ValueError):
        raise ArgumentTypeError(f"{name!a} is not a text encoding that Python knows") from None
    return name
