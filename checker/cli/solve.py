"""Print the answer to an input: the iterations, the final centres and the inertia."""

import reference
from checker.check.arguments import ArgumentParser
from checker.cli import OK
from checker.files import STDIN, load_instance
from reference.formats import format_answer
from reference.problem import LIMITS, NO_LIMITS
from reference.solver import solve


def main(arguments: list[str]) -> int:
    parser = ArgumentParser("lloyd solve", __doc__)
    parser.add_argument("input", nargs="?", default=STDIN, metavar="INPUT", help="default: stdin")
    parser.add_argument("--exact", action="store_true", help="print fractions, not six decimals")
    bounds = "n up to {:,}, k up to {}, t up to {:,} and |x| up to {:,}".format(*NO_LIMITS)
    parser.add_argument("--no-limits", action="store_true", help=f"accept {bounds}")
    options = parser.parse_args(arguments)
    instance = load_instance(options.input, NO_LIMITS if options.no_limits else LIMITS)
    # Within the limits, the plain solver finishes sooner than NumPy would load.
    answer = reference.solve(instance) if options.no_limits else solve(instance)
    print(format_answer(answer, options.exact), end="")
    return OK
