"""The input validator: the limits, the judge's exact layout, and fairness."""

import os
import sys
from argparse import Namespace

from checker.check.arguments import ArgumentParser, add_tolerance_options, get_tolerance
from checker.files import STDIN, read_bytes, validate_input
from reference.fairness import find_float_trap
from reference.formats import InputError
from reference.problem import TOLERANCE, Tolerance

VALIDATOR_EXIT_STATUSES = {"testlib": (0, 3), "kattis": (42, 43)}  # valid, invalid


def add_fairness_options(parser: ArgumentParser, tolerance: Tolerance = TOLERANCE) -> None:
    parser.add_argument("--allow-traps", action="store_true", help="accept float traps too")
    add_tolerance_options(parser, tolerance)


def validate_test(data: bytes, options: Namespace) -> None:
    """Raise InputError unless `data` is a valid test under the fairness `options`."""
    instance = validate_input(data)
    if not options.allow_traps and (trap := find_float_trap(instance, get_tolerance(options))):
        raise InputError(f"float trap: {trap}")


def run_validator(protocol: str, tolerance: Tolerance, argv: list[str]) -> int:
    """Validate stdin and return the exit status. Unknown flags, such as --testset, are ignored."""
    valid, invalid = VALIDATOR_EXIT_STATUSES[protocol]
    parser = ArgumentParser("validator", f"Exit with {valid} if stdin is valid, else {invalid}.")
    add_fairness_options(parser, tolerance)
    try:
        options, _ = parser.parse_known_args(argv)
        data = read_bytes(STDIN)
        if protocol == "testlib":  # testlib expects CRLF on Windows
            data = data.replace(os.linesep.encode(), b"\n")
        validate_test(data, options)
    except (InputError, OSError) as error:
        print("FAIL", error, file=sys.stderr)
        return invalid
    return valid
