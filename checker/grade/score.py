"""A result's score from 0 to 100: computed, and then overridden by the teacher."""

from typing import NamedTuple

from checker.check.comparison import Verdict
from checker.diagnosis.model import KEPT
from checker.grade.result import Result


class Override(NamedTuple):
    score: float | None = None
    adjustment: float = 0
    comment: str = ""


def add_score(result: Result, scoring: str, override: Override | None = None) -> Result:
    """Return `result` with its scores. `scoring` is the value of --score."""
    computed_score = compute_score(result, scoring)
    score, adjustment, comment = override or Override()
    score = computed_score if score is None else score
    if score is not None and adjustment:
        score = min(max(round(score + adjustment, 6), 0), 100)
    return result._replace(computed_score=computed_score, score=score, comment=comment)


def compute_score(result: Result, scoring: str) -> float | None:
    if not result.is_mark:
        return None
    if result.verdict is Verdict.AC:
        return 100
    if scoring == "verdict":
        return 0
    if scoring == "tests":
        earned, possible = result.passed, result.total
    else:
        earned, possible = list(result.rules.values()).count(KEPT), len(result.rules)
    # It failed something, even if that was only a rule check or has no rule on the report card.
    return round(100 * min(earned, possible - 1) / possible, 1)
