"""Check that inputs are valid tests: within the limits, fair to programs in doubles, and in the
judge's exact layout (single spaces, LF, no BOM)."""

from argparse import Namespace

from checker.check.arguments import ArgumentParser
from checker.check.validator import add_fairness_options, validate_test
from checker.cli import BAD_INPUT, FAILED, OK, print_error
from checker.files import read_bytes
from checker.text import escape_unprintable, format_error
from reference.formats import InputError


def main(arguments: list[str]) -> int:
    parser = ArgumentParser("lloyd validate", __doc__)
    parser.add_argument("inputs", nargs="+", metavar="INPUT", help="a file, or - for stdin")
    add_fairness_options(parser)
    options = parser.parse_any_order(arguments)
    return max(validate_file(path, options) for path in options.inputs)


def validate_file(path: str, options: Namespace) -> int:
    try:
        validate_test(read_bytes(path), options)
    except OSError as error:
        return print_error(format_error(error), BAD_INPUT)
    except InputError as error:
        return print_error(f"{path}: {error}", FAILED)
    print(escape_unprintable(f"{path}: valid"))
    return OK
