import pytest

from reference import parse, solve
from reference.fairness import find_float_trap
from reference.formats import format_instance
from reference.generator import generate_tests
from reference.generator.fixed_instances import FIXED_RULE_CHECKS
from tests.helpers.commands import run_expecting_error, run_lloyd


@pytest.mark.parametrize("seed", [1, *(pytest.param(s, marks=pytest.mark.slow) for s in (2, 3, 4))])
def test_random_tests_are_fair_and_diverse(seed):
    tests = generate_tests(seed, 40)
    random_tests = list(tests.values())[8:]
    assert list(tests.items())[:12] == list(generate_tests(seed, 12).items())
    assert list(tests.items())[:8] == list(generate_tests(seed).items())
    for instance in random_tests:
        assert parse(format_instance(instance)) == instance and find_float_trap(instance) is None

    assert set(FIXED_RULE_CHECKS.values()) <= set(random_tests) and len(set(random_tests)) == 32
    assert {len(instance.starts) for instance in random_tests} == set(range(1, 11))
    assert len({len(instance.points) for instance in random_tests}) >= 20
    assert len({instance.cap for instance in random_tests}) >= 8
    assert len({solve(instance).iterations for instance in random_tests}) >= 8


def test_generate_writes_input_and_answer_for_each_test(tmp_path):
    assert run_lloyd("generate", "out", "--count", "10").stdout == "out: 10 tests from seed 1\n"
    names = sorted(path.name for path in (tmp_path / "out").iterdir())
    assert len(names) == 20
    assert names[-4:] == ["09-blobs.ans", "09-blobs.in", "10-cut-short.ans", "10-cut-short.in"]


@pytest.mark.parametrize("count", ["7", "501", "many"])
def test_generate_rejects_count_out_of_range(count):
    assert "must be an integer from 8 to 500" in run_expecting_error(
        "generate", "out", "--count", count
    )
