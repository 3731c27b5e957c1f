"""Show every round exactly: distances, labels, ties, empty centres, and why the run ended.

lloyd trace testdata/01-sample.in
lloyd trace --points "0 2 8 10" --start "0 10" --start "0 2" --steps 1
lloyd trace --points "1,1 2,2 8,9" --start "0,0 5,5" --html trace.html"""

import os
from argparse import Namespace
from textwrap import shorten

from checker.check.arguments import ArgumentParser
from checker.cli import OK
from checker.cli.options import check_report_paths, make_range_parser
from checker.files import STDIN, load_instance, write_file
from checker.text import escape_unprintable
from checker.trace.formats import format_traces_json, print_traces
from checker.trace.model import MAX_LISTED_POINTS, Trace
from reference.formats import INPUT_INTEGER, InputError, quote_token
from reference.problem import LIMITS, Instance, Point


def main(arguments: list[str]) -> int:
    options = parse_arguments(arguments)
    check_report_paths(options.html)
    is_1d = not options.input and "," not in options.points
    if options.input:
        if options.html and os.path.realpath(options.html) == os.path.realpath(options.input):
            raise InputError(f"{options.html}: --html would overwrite the input file")
        points, file_starts, cap = load_instance(options.input)
        title = "Standard input" if options.input == STDIN else os.path.basename(options.input)
    else:
        title = "Points " + shorten(options.points, 60, placeholder=" …")
        points, cap = parse_points("--points", options.points, is_1d, LIMITS.n), LIMITS.t
    start_sets = [parse_points("--start", text, is_1d, LIMITS.k) for text in options.start]
    traces = [
        Trace(Instance(points, starts, options.steps or cap), is_1d, options.all)
        for starts in start_sets or [file_starts]  # --points requires --start
    ]

    if options.html:
        from checker.reports.html import render_trace

        write_file(options.html, render_trace(traces, title))
    if options.json:
        print(format_traces_json(traces))
    elif options.html:
        print(escape_unprintable(f"{options.html}: written"))
    else:
        print_traces(traces)
    return OK


def parse_arguments(arguments: list[str]) -> Namespace:
    parser = ArgumentParser("lloyd trace", __doc__)
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("input", nargs="?", metavar="INPUT", help="a file, or - for stdin")
    source.add_argument("--points", help='integers on a line, "0 2 8", or in the plane, "1,1 2,2"')
    add = parser.add_argument
    add("--start", action="append", default=[], help="the centres; repeat it to compare starts")
    steps_help = f"the cap t (default: the input's, or {LIMITS.t})"
    add("--steps", type=make_range_parser(int, 1, LIMITS.t), metavar="T", help=steps_help)
    add("--all", action="store_true", help=f"show every point, even beyond {MAX_LISTED_POINTS}")
    add("--json", action="store_true", help="print the rounds as JSON")
    add("--html", metavar="FILE", help="write a page that steps through the rounds")
    # Join each list to its option with "=", or argparse would parse -1,2 as an option.
    tokens = iter(arguments)
    joined = [f"{t}={next(tokens, '')}" if t in ("--points", "--start") else t for t in tokens]
    options = parser.parse_args(joined)
    if options.points is not None and not options.start:
        parser.error("--points needs at least one --start")
    return options


def parse_points(option: str, text: str, is_1d: bool, max_count: int) -> tuple[Point, ...]:
    """Return the points in `text`, which is the value of `option`. If `is_1d`, y is 0."""
    points = []
    for token in text.split():
        values = [token, "0"] if is_1d else token.split(",")
        if len(values) != 2 or not all(map(INPUT_INTEGER.fullmatch, values)):
            expected = "an integer, as the points are" if is_1d else "a pair of integers like 1,2"
            raise InputError(f"{option}: {quote_token(token)} is not {expected}")
        x, y = map(int, values)
        if max(abs(x), abs(y)) > LIMITS.coordinate:
            raise InputError(f"{option}: {quote_token(token)} is outside ±{LIMITS.coordinate}")
        points.append((x, y))
    if not 1 <= len(points) <= max_count:
        raise InputError(f"{option}: expected 1 to {max_count} points, got {len(points)}")
    return tuple(points)
