"""Comparison of an observed output with the prediction for a set of mistakes."""

from collections.abc import Sequence
from typing import NamedTuple

from checker.check.comparison import Verdict
from checker.diagnosis.observer import Observation
from checker.diagnosis.output_parser import CLOSE_DISTANCE, OutputValues
from checker.diagnosis.prediction import predict_inertia, predict_values
from checker.run.model import FailureKind
from reference.generator.fixed_instances import BASELINE_PROBE
from reference.mistakes.simulation import MistakeSet, PredictedError
from reference.problem import FloatPoint, Tolerance

EQUAL, CLOSE, DIFFERENT = 1.0, 0.6, 0.0  # match scores. CLOSE: equal up to coarse rounding

PREDICTED_ERRORS = {
    FailureKind.DIVISION_BY_ZERO: PredictedError.DIVISION_BY_ZERO,
    FailureKind.MISSING_KEY: PredictedError.MISSING_KEY,
}


class Match(NamedTuple):
    """The match score of each part of an output."""

    iterations: float
    centres: float
    inertia: float


FULL_MATCH, NO_MATCH = Match(EQUAL, EQUAL, EQUAL), Match(DIFFERENT, DIFFERENT, DIFFERENT)


class Matcher:
    def __init__(self, tolerance: Tolerance) -> None:
        # Two roundings to six decimals may differ by 1.5 units of the last decimal.
        self.absolute = max(1.5e-6, float(tolerance.absolute))
        self.relative = max(1e-12, float(tolerance.relative))

    def match(self, mistake_set: MistakeSet, observation: Observation) -> Match:
        """Return how well a program with `mistake_set` reproduces `observation`."""
        instance, actual = observation.probe.instance, observation.values
        predicted = predict_values(mistake_set, instance)
        if isinstance(predicted, PredictedError):
            return FULL_MATCH if matches_error(observation, predicted) else NO_MATCH
        if not actual:
            return NO_MATCH
        match = self.match_values(predicted, actual)
        if match.centres > DIFFERENT:
            return match
        if not observation.is_targeted:
            return NO_MATCH
        # With wrong centres the count says little, but the inertia can be checked against them.
        iterations = match.iterations if observation.probe == BASELINE_PROBE else DIFFERENT
        inertia = predict_inertia(mistake_set, instance, actual.centres)
        return Match(iterations, DIFFERENT, self.match_inertia(inertia, actual.inertia))

    def match_values(self, expected: OutputValues, actual: OutputValues) -> Match:
        iterations = EQUAL if actual.iterations in (expected.iterations, None) else DIFFERENT
        centres = self.match_centres(expected.centres, actual.centres)
        return Match(iterations, centres, self.match_inertia(expected.inertia, actual.inertia))

    def match_centres(self, expected: Sequence[FloatPoint], actual: Sequence[FloatPoint]) -> float:
        is_complete = len(expected) == len(actual)
        return min(map(self.match_point, expected, actual)) if is_complete else DIFFERENT

    def match_point(self, expected: FloatPoint, actual: FloatPoint) -> float:
        return min(map(self.match_number, expected, actual))

    def match_inertia(self, expected: float | None, actual: float | None) -> float:
        if expected is None or actual is None:
            return EQUAL
        return self.match_number(expected, actual, CLOSE_DISTANCE + 1e-4 * abs(expected))

    def match_number(self, expected: float, actual: float, close: float = CLOSE_DISTANCE) -> float:
        difference = abs(expected - actual)
        if difference <= max(self.absolute, self.relative * abs(expected)):
            return EQUAL
        return CLOSE if difference <= close else DIFFERENT


def matches_error(observation: Observation, error: PredictedError) -> bool:
    """Return whether the real program failed in the way that `error` predicts."""
    if values := observation.values:  # most languages divide by zero without a crash, to give NaN
        return error is PredictedError.DIVISION_BY_ZERO and not values.has_finite_centres
    if error is PredictedError.NON_TERMINATION:
        return observation.is_nonterminating
    if observation.failure_kind in PREDICTED_ERRORS:
        return error is PREDICTED_ERRORS[observation.failure_kind]
    # A program may reject its input with any other crash or message.
    has_error_verdict = observation.result.verdict in (Verdict.RE, Verdict.PE)
    return error is PredictedError.REJECTED_INPUT and has_error_verdict
