"""Options, argument types and process setup that several commands share."""

import os
import re
import signal
from argparse import ArgumentTypeError, Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from checker.check.arguments import ArgumentParser, add_tolerance_options, get_tolerance
from checker.files import check_writable
from checker.run.languages import LANGUAGE_BY_SUFFIX
from checker.run.model import Settings
from reference.formats import InputError, quote_token
from reference.problem import CPU_SECONDS

if TYPE_CHECKING:
    from checker.run.runner import Runner

MAX_JOBS = 128


def make_range_parser(kind: type[float], low: float, high: float) -> Callable[[str], float]:
    """Return an argparse type for a `kind`, int or float, from `low` to `high` inclusive."""

    def parse_number(text: str) -> float:
        with suppress(ValueError):
            if low <= (value := kind(text)) <= high:
                return value
        expected = "an integer" if kind is int else "a number"
        raise ArgumentTypeError(f"{quote_token(text)} must be {expected} from {low:g} to {high:g}")

    return parse_number


parse_seconds = make_range_parser(float, 0.01, 3600)
parse_memory_mb = make_range_parser(int, 32, 65536)  # even an empty program uses about 13 MB
parse_output_mb = make_range_parser(float, 0.001, 64)
parse_jobs = make_range_parser(int, 1, MAX_JOBS)


def parse_time_limit(text: str) -> list[tuple[str, float]]:
    """Return (language, seconds) pairs: for every language from `2`, for one from `java=2`."""
    language, _, seconds = text.rpartition("=")
    if language and language not in CPU_SECONDS:
        raise ArgumentTypeError(f"{quote_token(language)} is not one of {', '.join(CPU_SECONDS)}")
    return [(name, parse_seconds(seconds)) for name in CPU_SECONDS if language in ("", name)]


def parse_seed(text: str) -> str:
    """Return `text`, with an integer normalized so that "007" and "+7" give the tests of "7"."""
    if not text or re.search(r"[\ud800-\udfff]", text):  # undecodable bytes arrive as surrogates
        raise ArgumentTypeError(f"{quote_token(text)} must be non-empty UTF-8 text")
    with suppress(ValueError):
        return str(int(text))
    return text


def add_test_options(parser: ArgumentParser) -> None:
    add = parser.add_mutually_exclusive_group().add_argument
    add("--tests", metavar="DIR", help="use the *.in files in DIR, not the 8 tests")
    add("--seed", type=parse_seed, metavar="TEXT", help="use the 8 tests from another seed")


def add_entry_option(parser: ArgumentParser) -> None:
    parser.add_argument("--entry", metavar="NAME", help="the file to run, if a submission has it")


def add_run_options(parser: ArgumentParser) -> None:
    """Add --jobs and the options that `get_settings` reads."""
    defaults = Settings()
    time_limits = " ".join(f"{name}={limit:g}" for name, limit in CPU_SECONDS.items())
    time_help = f"CPU seconds per test; repeat it for several languages (default: {time_limits})"
    add = parser.add_argument_group("running").add_argument
    add("--jobs", "-j", type=parse_jobs, metavar="N", help="parallel runs (default: %(default)s)")
    parser.set_defaults(jobs=count_cores())
    add("--time-limit", type=parse_time_limit, action="extend", metavar="[LANG=]S", help=time_help)
    for flag, parse, default, unit, text in (
        ("--memory-limit", parse_memory_mb, defaults.memory_mb, "MB", "resident memory"),
        ("--output-limit", parse_output_mb, defaults.output_mb, "MB", "output per test"),
        ("--build-limit", parse_seconds, defaults.build_seconds, "S", "CPU seconds to compile"),
    ):
        add(flag, type=parse, default=default, metavar=unit, help=f"{text} (default: {default:g})")
    add("--python", metavar="INTERPRETER", help="for submissions (default: lloyd's, with NumPy)")
    add("--stdlib-only", action="store_true", help="give Python no package, not even NumPy")
    add("--no-sandbox", action="store_true", help="do not confine: only for trusted programs")
    add_tolerance_options(parser)


def count_cores() -> int:
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(count or 1, MAX_JOBS)


def get_settings(options: Namespace) -> Settings:
    return Settings(
        cpu_seconds=CPU_SECONDS | dict(options.time_limit or ()),
        memory_mb=options.memory_limit,
        output_mb=options.output_limit,
        build_seconds=options.build_limit,
        tolerance=get_tolerance(options),
        python=options.python,
        confined=not options.no_sandbox,
        stdlib_only=options.stdlib_only,
    )


@contextmanager
def open_runner(options: Namespace, hidden_paths: list[str]) -> Iterator["Runner"]:
    """Start a sandbox in which programs cannot read `hidden_paths`, and yield its runner."""
    from checker.run.runner import Runner
    from checker.run.sandbox.client import Sandbox

    install_signal_handlers()
    with Sandbox(options.jobs, not options.no_sandbox) as sandbox:
        sandbox.wait_until_ready()
        yield Runner(sandbox, get_settings(options), hidden_paths)


def check_report_paths(*optional_paths: str | None) -> list[str]:
    """Return the paths that are not None. Raise InputError if one is unsafe or unwritable."""
    paths = [path for path in optional_paths if path is not None]
    for path in paths:
        # Catches a forgotten file name, as in `--csv a.py b.py`.
        if os.path.splitext(path)[1].lower() in (*LANGUAGE_BY_SUFFIX, ".in", ".ans"):
            raise InputError(f"{path}: a report must not take the name of a source or a test")
        check_writable(path)
    if len(set(map(os.path.realpath, paths))) < len(paths):
        raise InputError(f"{paths[-1]}: each report needs a file of its own")
    return paths


def install_signal_handlers() -> None:
    """Raise KeyboardInterrupt on SIGTERM and SIGHUP, unless they are ignored, as under nohup."""
    for name in "SIGTERM", "SIGHUP":
        number = getattr(signal, name, None)  # Windows has no SIGHUP
        if number and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)
