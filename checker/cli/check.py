"""`lloyd check`: the checker program, with an optional diagnosis."""

from argparse import Namespace

from checker.check.arguments import get_tolerance
from checker.check.comparison import Judgement, Verdict
from checker.check.protocols import create_check_parser, run_check
from reference.formats import InputError
from reference.problem import Instance


def main(arguments: list[str]) -> int:
    parser = create_check_parser("lloyd check")
    parser.add_argument("--diagnose", action="store_true", help="name the matching known mistakes")
    return run_check(parser, arguments, add_diagnosis)


def add_diagnosis(
    options: Namespace, instance: Instance, output: bytes, judgement: Judgement
) -> Judgement:
    if options.diagnose and options.no_limits:
        raise InputError("--diagnose needs an input within the limits, so it excludes --no-limits")
    if not options.diagnose or judgement.verdict is Verdict.AC:
        return judgement
    from checker.diagnosis.mistake_search import explain_output
    from checker.run.model import TestResult, truncate_output

    result = TestResult("", judgement.verdict, output=truncate_output(output))
    mistakes = " | ".join(explain_output(instance, result, get_tolerance(options)))
    diagnosis = mistakes or "no known mistake gives this output"
    return judgement._replace(detail=f"{judgement.detail}. Diagnosis: {diagnosis}")
