"""The `lloyd` command. Each subcommand is a module, imported only when it is called."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

from checker.text import escape_unprintable, format_error
from reference.formats import InputError, quote_token
from reference.problem import TITLE

OK, FAILED, BAD_INPUT, INTERNAL_ERROR, INTERRUPTED, BROKEN_PIPE = 0, 1, 2, 3, 130, 141

COMMANDS = {
    "solve": "print the exact answer to an input",
    "validate": "check inputs for the limits, the exact layout and fairness",
    "check": "judge one output, as a testlib, Kattis or CMS checker",
    "generate": "write the 8 tests, or more",
    "audit": "say whether tests are fair, and which mistakes or solutions they catch",
    "grade": "build, run and judge submissions, or a whole class",
    "hack": "find a small input that a submission fails",
    "trace": "show every round of a run, exactly",
    "export": "write a package, a checker or a validator for another judge",
}
USAGE = "\n".join(
    [
        "usage: lloyd COMMAND [ARGUMENTS]\n",
        f'The judge\'s kit for "{TITLE}".\n',
        *(f"  {name:10}{summary}" for name, summary in COMMANDS.items()),
        "\nlloyd COMMAND --help describes a command, and lloyd --version prints the version.",
        "Exit status: 0 success, 1 what was examined failed, 2 bad input, 3 internal error.",
    ]
)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the subcommand that `arguments` names, and return its exit status."""
    name, *rest = (sys.argv[1:] if arguments is None else arguments) or [""]
    # Our matrices are small, and starting BLAS threads would cost more than the computation.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status = dispatch_command(name, rest)
        print(end="", flush=True)  # sys.stdout is None if the caller closed it
        return status
    except BrokenPipeError:  # as in `lloyd trace big.in | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return BROKEN_PIPE
    except (InputError, OSError) as error:
        return print_error(format_error(error), BAD_INPUT)
    except KeyboardInterrupt:
        return print_error("interrupted", INTERRUPTED)
    except Exception as error:
        from checker.run.sandbox.protocol import SandboxError

        if isinstance(error, SandboxError):
            return print_error(str(error), INTERNAL_ERROR)
        if os.environ.get("LLOYD_TRACEBACK"):
            raise
        message = f"internal error: {error!r} (set LLOYD_TRACEBACK=1 for the traceback)"
        return print_error(message, INTERNAL_ERROR)


def dispatch_command(name: str, arguments: list[str]) -> int:
    if name in COMMANDS:
        # Usually an unset shell variable. But a judge may pass an empty argument to a checker.
        if "" in arguments and name != "check":
            raise InputError(f"argument {arguments.index('') + 1} of {name} is empty")
        status: int = import_module(f"checker.cli.{name}").main(arguments)
        return status
    if name == "--version":
        print("lloyd", import_module("importlib.metadata").version("lloyd-kit"))
        return OK
    if name in ("", "-h", "--help", "help"):
        print(USAGE, file=sys.stdout if name else sys.stderr)
        return OK if name else BAD_INPUT
    raise InputError(f"{quote_token(name)} is not a command; choose from {', '.join(COMMANDS)}")


def print_error(message: str, status: int = OK) -> int:
    """Print `message` to stderr, and return `status` for the caller to exit with."""
    with suppress(OSError):  # the terminal may have been closed
        print(f"lloyd: {escape_unprintable(message)}", file=sys.stderr)
    return status
