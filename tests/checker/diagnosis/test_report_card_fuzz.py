"""The diagnosis must not raise on any output, because the student would lose the verdict."""

import random
from types import SimpleNamespace

import pytest

from checker.check.comparison import Verdict, compare_output
from checker.diagnosis import observer
from checker.diagnosis.matcher import PREDICTED_ERRORS
from checker.diagnosis.mistake_search import VARIANTS, add_variant
from checker.diagnosis.report_card import create_report_card
from checker.run.model import Failure, FailureKind, Program, Settings, TestResult
from reference.mistakes import predict_output

FAILURE_KINDS = {error: kind for kind, error in PREDICTED_ERRORS.items()}
BAD_TOKENS = [
    "nan",
    "inf",
    "-inf",
    "1e308",
    "1e999",
    "0",
    "-1",
    "7.5",
    "",
    "x",
    "1,5",
    "1 2 3",
    "\n",
]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(150))
def test_report_card_is_created_for_corrupted_outputs(monkeypatch, seed):
    rng, mistake_set = random.Random(seed), frozenset()
    for variant in rng.sample(VARIANTS, rng.randint(1, 5)):
        mistake_set = add_variant(mistake_set, variant)
    noise = rng.choice([0, 0, 0.01, 0.1, 0.5])

    def simulate_run(program, case, *_):
        output, error = predict_output(mistake_set, case.instance)
        if error or rng.random() < noise / 4:
            verdict = rng.choice([Verdict.RE, Verdict.TLE])
            failure = Failure(1, FAILURE_KINDS.get(error, FailureKind.OTHER), has_stderr=True)
            failure = failure if verdict is Verdict.RE else None
            return TestResult("", verdict, message=error or "killed", failure=failure)
        output = " ".join(
            rng.choice(BAD_TOKENS) if rng.random() < noise else t for t in output.split()
        )
        judgement = compare_output(output.encode(), case.answer)
        return TestResult("", judgement.verdict, message=judgement.message, output=output)

    monkeypatch.setattr(observer, "run_test_case", simulate_run)
    runner, pool = SimpleNamespace(settings=Settings()), SimpleNamespace(map=map)
    program = Program("python", {}, "", {})
    states, witnesses = create_report_card(program, str(seed), {}, {}, runner, pool)
    broken = [rule for rule, state in states.items() if state == "broken"]
    assert [witness.rule for witness in witnesses] == broken
    assert all(witness.message for witness in witnesses)
