import sys
from fractions import Fraction
from pathlib import Path

import pytest

from reference import parse
from reference.formats import format_instance
from reference.generator import generate_tests
from reference.generator.random_instances import is_numerically_safe
from tests.helpers import oracle
from tests.helpers.cases import CASES
from tests.helpers.commands import (
    ROOT,
    TESTDATA,
    require_tool,
    run_command,
    run_expecting_error,
    run_lloyd,
    write_file,
)


def read_files(directory):
    return {path.name: path.read_bytes() for path in Path(directory).iterdir()}


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_testdata_matches_generated_tests(hash_seed):
    assert run_lloyd("generate", "out", env={"PYTHONHASHSEED": hash_seed}).returncode == 0
    assert read_files("out") == read_files(TESTDATA) and len(read_files("out")) == 16


@pytest.mark.slow
def test_pypy_generates_the_same_tests():
    code = f"""import sys; sys.path.append({str(ROOT)!r})
from reference.generator import generate_tests
from reference.formats import format_instance
print(*map(format_instance, generate_tests(7, 22).values()), sep="", end="")"""
    expected = "".join(map(format_instance, generate_tests(7, 22).values()))
    assert run_command(require_tool("pypy3"), "-B", "-c", code).stdout == expected


@pytest.mark.parametrize("number", [*range(1, 8), pytest.param(8, marks=pytest.mark.slow)])
def test_testdata_answers_match_oracle(number):
    (path,) = TESTDATA.glob(f"0{number}-*.in")
    iterations, centres, inertia = oracle.solve(parse(path.read_text()))
    expected = [iterations, *(round(value, 6) for value in (*sum(centres, ()), inertia))]
    assert list(map(Fraction, path.with_suffix(".ans").read_text().split())) == expected


def test_seed_changes_every_test_except_the_sample():
    samples, *others = zip(*(generate_tests(seed).values() for seed in range(5)))
    assert set(map(format_instance, samples)) == {CASES["SAMPLE"].input}
    assert [len(set(instances)) for instances in others] == [5] * 7


def test_default_tests_do_not_import_numpy():
    code = "import sys, reference.generator as g; g.generate_tests(); print('numpy' in sys.modules)"
    assert run_command(sys.executable, "-c", code).stdout == "False\n"


def test_generate_overwrites_only_with_force():
    write_file("out/05-degenerate.in", "mine")
    assert "out/05-degenerate.in: exists and differs" in run_expecting_error("generate", "out")
    assert read_files("out") == {"05-degenerate.in": b"mine"}
    assert run_lloyd("generate", "out", "--force").returncode == 0
    assert run_lloyd("generate", "out").returncode == 0
    assert read_files("out") == read_files(TESTDATA)


def test_answer_on_rounding_boundary_is_unsafe():
    assert not is_numerically_safe(parse(CASES["HALF"].input))


def test_inertia_lost_to_cancellation_is_unsafe():
    near, far = (parse(f"20 1 1 {f'{x} {x} {x + 1} {x} ' * 10} 0 0") for x in (99, 9999))
    assert is_numerically_safe(near) and not is_numerically_safe(far)


@pytest.mark.parametrize("seed", [1, 7])
def test_integer_seed_equals_its_text(seed):
    assert generate_tests(seed, 10) == generate_tests(str(seed), 10)
