"""The verdict and the printed values of a program with catalogued mistakes, by simulation."""

from collections.abc import Sequence
from functools import lru_cache
from math import nan

from checker.check.comparison import Verdict, compare_output
from checker.check.testcases import TestCase
from checker.diagnosis.output_parser import OutputValues
from reference.mistakes import Mistake, Variant, predict_output
from reference.mistakes.simulation import CRASH_ERRORS, MistakeSet, PredictedError, create_program
from reference.problem import TOLERANCE, FloatPoint, Instance, Tolerance


def predict_verdict(case: TestCase, mistake: Mistake, tolerance: Tolerance = TOLERANCE) -> Verdict:
    output, error = predict_output(frozenset([Variant(mistake)]), case.instance)
    if error:
        return Verdict.TLE if error is PredictedError.NON_TERMINATION else Verdict.RE
    return compare_output(output.encode(), case.answer, tolerance).verdict


@lru_cache(maxsize=20_000)
def predict_values(mistake_set: MistakeSet, instance: Instance) -> OutputValues | PredictedError:
    output, error = predict_output(mistake_set, instance)
    return error or OutputValues.from_numbers([float(token) for token in output.split()])


def predict_inertia(
    mistake_set: MistakeSet, instance: Instance, centres: Sequence[FloatPoint]
) -> float:
    """Return the inertia that a program with `mistake_set` prints for the final `centres`."""
    program = create_program(mistake_set, instance)
    program.centres = program.old_centres = list(centres)
    try:
        program.labels = program.assign_labels()
        return float(program.format_value(program.compute_inertia()))
    except CRASH_ERRORS:  # NaN, or too few centres
        return nan
