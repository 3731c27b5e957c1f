"""An argument parser that raises InputError instead of exiting, and the tolerance options."""

import argparse
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from typing import NoReturn

from checker.check.comparison import format_approximate, parse_decimal
from reference.formats import InputError, quote_token
from reference.problem import TOLERANCE, Tolerance


class ArgumentParser(argparse.ArgumentParser):
    def __init__(self, name: str, description: str | None) -> None:
        # An explicit width avoids importing shutil, which is a tenth of a checker's run time.
        layout = partial(argparse.RawDescriptionHelpFormatter, width=96, max_help_position=28)
        super().__init__(name, description=description, formatter_class=layout, allow_abbrev=False)

    def error(self, message: str) -> NoReturn:
        # argparse would exit with 2, which is a presentation error in testlib's protocol.
        raise InputError(f"{message} (see {self.prog} --help)")

    def parse_any_order(self, arguments: Sequence[str]) -> argparse.Namespace:
        """Like `parse_args`, but allow options between the positional arguments."""
        options, unknown = self.parse_known_any_order(arguments)
        self.reject_unknown(unknown)
        return options

    def parse_known_any_order(self, argv: Sequence[str]) -> tuple[argparse.Namespace, list[str]]:
        if "--" in argv:  # intermixed parsing mishandles it before Python 3.12
            return self.parse_known_args(argv)
        return self.parse_known_intermixed_args(argv)

    def reject_unknown(self, arguments: Sequence[str]) -> None:
        if arguments:
            self.error(f"unrecognized arguments: {' '.join(arguments)}")


def add_tolerance_options(parser: ArgumentParser, tolerance: Tolerance = TOLERANCE) -> None:
    group = parser.add_argument_group("a value is right if |got - exact| <= max(A, R * |exact|)")
    add_term = partial(group.add_argument, type=parse_tolerance_term)
    for flag, metavar, term in zip(("--abs-tol", "--rel-tol"), "AR", tolerance):
        add_term(flag, default=term, metavar=metavar, help=f"default: {format_approximate(term)}")


def get_tolerance(options: argparse.Namespace) -> Tolerance:
    return Tolerance(options.abs_tol, options.rel_tol)


def parse_tolerance_term(text: str) -> Fraction:
    try:
        value = parse_decimal(text)
    except InputError as error:
        raise argparse.ArgumentTypeError(f"{quote_token(text)} {error}") from None
    if value and not Fraction(1, 10**100) <= value <= 10**100:
        raise argparse.ArgumentTypeError(f"{quote_token(text)} must be 0 or from 1e-100 to 1e100")
    return value
