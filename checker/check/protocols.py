"""The checker program, with the calling conventions of testlib, Kattis and CMS."""

import gc
import os
import re
import sys
from argparse import SUPPRESS, Namespace
from collections.abc import Callable
from contextlib import suppress

from checker.check.arguments import ArgumentParser, add_tolerance_options, get_tolerance
from checker.check.comparison import (
    REJECTION_PATTERN,
    Judgement,
    Verdict,
    compare_output,
    verify_answer_file,
)
from checker.files import STDIN, decode_text, load_instance, read_bytes
from checker.text import escape_unprintable, format_error
from reference.formats import InputError, parse
from reference.problem import LIMITS, MB, NO_LIMITS, OUTPUT_MB, TOLERANCE, Instance, Tolerance
from reference.solver import solve

# Takes the options, the input, the output and its judgement; returns the judgement to report.
Annotator = Callable[[Namespace, Instance, bytes, Judgement], Judgement]

PROTOCOLS = {  # the arguments that each takes
    "testlib": "INPUT OUTPUT [ANSWER [RESULT [-appes]]]",
    "kattis": "INPUT ANSWER FEEDBACK_DIR [FLAG...] < OUTPUT",
    "cms": "INPUT ANSWER OUTPUT",
}
TESTLIB_VERDICTS = {  # exit status, stderr prefix, XML outcome
    Verdict.AC: (0, "ok", "accepted"),
    Verdict.WA: (1, "wrong answer", "wrong-answer"),
    Verdict.PE: (2, "wrong output format", "presentation-error"),
    Verdict.JE: (3, "FAIL", "fail"),
}
XML_DECLARATION = '<?xml version="1.0" encoding="utf-8"?>'
MAX_RESULT_LENGTH = 100_000
# Matches a RESULT file that we wrote. Plain messages about a bad input are excluded, because a
# contestant's program can print "input.txt: No such file or directory" too.
RESULT_PATTERN = (
    r"(the answer is right|there is no output: .+: No such file or directory"
    rf"|(.+: the jury's answer fails: )?({REJECTION_PATTERN})(\. Diagnosis: .+)?"
    rf'|{re.escape(XML_DECLARATION)}<result outcome = "[a-z-]+">[^<>\n]+</result>)\n'
)


def create_check_parser(
    name: str, protocol: str = "testlib", tolerance: Tolerance = TOLERANCE
) -> ArgumentParser:
    """Return the checker's parser, with `protocol` and `tolerance` as the defaults."""
    description = "Judge one output exactly. The FILEs depend on the protocol:\n"
    description += "".join(f"\n  {key:8} {usage}" for key, usage in PROTOCOLS.items())
    parser = ArgumentParser(name, description)
    parser.usage = "%(prog)s [OPTIONS] FILE..."  # or argparse would format one on every call
    parser.epilog = "Under testlib the exit status is 0 accepted, 1 wrong, 2 presentation error."
    parser.epilog += "\nUnder every protocol it is 3 if the fault is the jury's."
    add_argument = parser.add_argument
    add_argument("files", nargs="*", metavar="FILE")
    add_argument("--protocol", choices=PROTOCOLS, default=protocol, help="default: %(default)s")
    add_argument("--no-limits", action="store_true", help="accept an input beyond the limits")
    add_argument("-appes", "-APPES", action="store_true", help=SUPPRESS)
    add_argument("--testset", "--group", help=SUPPRESS)  # passed by Polygon, and ignored
    add_tolerance_options(parser, tolerance)
    return parser


def run_check(parser: ArgumentParser, argv: list[str], annotate: Annotator | None = None) -> int:
    """Run the checker and return its exit status. Any exception becomes a judge error."""
    if hasattr(gc, "freeze"):  # PyPy has none
        gc.freeze()  # saves 5 ms of garbage collection over the imported modules at exit
    try:
        options = parse_check_arguments(parser, argv)
        try:
            judgement = judge_output(options, annotate)
        except (InputError, OSError) as error:
            judgement = Judgement(Verdict.JE, format_error(error))
        return REPORTERS[options.protocol](judgement, options)
    except (InputError, OSError) as error:
        return report_judge_error(format_error(error))
    except Exception as error:
        return report_judge_error(escape_unprintable(f"the checker crashed: {error!r}"))


def parse_check_arguments(parser: ArgumentParser, argv: list[str]) -> Namespace:
    """Return the options, with `input`, `output` and `answer` set as the protocol orders them."""
    options, unknown = parser.parse_known_any_order(argv)
    protocol, paths = options.protocol, options.files
    if protocol != "kattis":  # Kattis may pass flags that are meant for other checkers
        parser.reject_unknown(unknown)
    if protocol == "testlib" and 2 <= len(paths) <= 4:
        options.input, options.output, options.answer, options.result = [*paths, "", ""][:4]
    elif protocol == "kattis" and len(paths) >= 3:
        options.input, options.answer, options.feedback = paths[:3]
        options.output = STDIN
    elif protocol == "cms" and len(paths) == 3:
        options.input, options.answer, options.output = paths
    else:
        raise InputError(f"the {protocol} protocol takes {PROTOCOLS[protocol]}")
    return options


def judge_output(options: Namespace, annotate: Annotator | None) -> Judgement:
    instance = load_instance(options.input, NO_LIMITS if options.no_limits else LIMITS)
    answer = solve(instance)
    if options.answer:
        verify_answer_file(options.answer, answer)
    try:
        output = read_bytes(options.output, OUTPUT_MB * MB)
    except FileNotFoundError as error:
        return Judgement(Verdict.PE, "there is no output", format_error(error))
    judgement = compare_output(output, answer, get_tolerance(options))
    return annotate(options, instance, output, judgement) if annotate else judgement


def check_for_dmoj(test: bytes, jury_answer: bytes, output: bytes, tolerance: Tolerance) -> bool:
    """Return whether `output` is accepted. DMOJ treats an exception as a judge error."""
    answer = solve(parse(decode_text(test)))
    if jury_answer and (jury := compare_output(jury_answer, answer)).verdict is not Verdict.AC:
        raise InputError(f"the jury's answer fails: {jury.message}")
    return compare_output(output, answer, tolerance).verdict is Verdict.AC


def report_to_testlib(judgement: Judgement, options: Namespace) -> int:
    status, prefix, outcome = TESTLIB_VERDICTS[judgement.verdict]
    message = result = judgement.message or "the answer is right"
    if options.appes:
        text = message.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
        result = f'{XML_DECLARATION}<result outcome = "{outcome}">{text}</result>'
    if options.result:
        for path in options.input, options.output, options.answer:
            if path and is_same_file(options.result, path):
                raise InputError(f"{options.result}: RESULT must not be the same file as {path}")
        if not can_overwrite(options.result, result):  # as in `lloyd check test.in *.out`
            raise InputError(
                f"{options.result}: not recognized as an earlier result, and RESULT would "
                f"overwrite it; the testlib protocol takes {PROTOCOLS['testlib']}"
            )
        write_line(options.result, result)
    print(prefix, message, file=sys.stderr)
    return status


def report_to_kattis(judgement: Judgement, options: Namespace) -> int:
    if judgement.verdict is Verdict.AC:
        return 42
    write_line(os.path.join(options.feedback, "judgemessage.txt"), judgement.message)
    if judgement.verdict is Verdict.JE:
        return report_judge_error(judgement.message)
    write_line(os.path.join(options.feedback, "teammessage.txt"), judgement.summary)
    return 43


def report_to_cms(judgement: Judgement, options: Namespace) -> int:
    if judgement.verdict is Verdict.JE:
        return report_judge_error(judgement.message)
    is_accepted = judgement.verdict is Verdict.AC
    print("1.0" if is_accepted else "0.0")
    # CMS shows the first line of stderr to the contestant, and the second to the jury.
    rejection = f"translate:wrong\nADMIN_MESSAGE: {judgement.message}"
    print("translate:success" if is_accepted else rejection, file=sys.stderr)
    return 0


REPORTERS = {"testlib": report_to_testlib, "kattis": report_to_kattis, "cms": report_to_cms}


def report_judge_error(message: str) -> int:
    with suppress(OSError):  # an uncaught exception would exit with 1, which means WA
        print("FAIL", message, file=sys.stderr)
    return 3


def is_same_file(path: str, other_path: str) -> bool:
    try:
        return os.path.samefile(path, other_path)
    except OSError:  # one of them does not exist
        return os.path.realpath(path) == os.path.realpath(other_path)


def can_overwrite(path: str, result: str) -> bool:
    """Return whether writing the line `result` to `path` loses at most an earlier result."""
    if not os.path.isfile(path):  # missing, or a stream such as /dev/stdout
        return True
    with open(path, encoding="utf-8", errors="surrogateescape") as file:
        content = file.read(MAX_RESULT_LENGTH)
    return content in ("", f"{result}\n") or bool(re.fullmatch(RESULT_PATTERN, content))


def write_line(path: str, line: str) -> None:
    with open(path, "w", encoding="utf-8") as file:
        print(line, file=file)
