"""Observable behaviour as version 0.2.0 had it. A refactoring must not change any of it."""

from hashlib import sha256
from pathlib import Path

import pytest

from tests.helpers.cases import CASES
from tests.helpers.commands import ROOT, grade, run_command, run_lloyd, write_file

GENERATED_DIGESTS = {
    ("1", 8): "8d3a1fbfcdfd4452",
    ("2", 8): "f9ca523cd43d9887",
    ("2718", 8): "500cd35e569c6e8e",
    ("-5", 8): "9df818c6100b0b88",
    ("7", 40): "2b512cfc73038b43",
}
RESULT_FIELDS = """submission language verdict passed student total message diagnosis advice tests
    id entry rules witnesses score package format"""
TEST_FIELDS = "name verdict cpu_seconds memory_mb message output"
WITNESS_FIELDS = "rule input expected output message mistakes advice"
PACKAGE_FILES = """.timelimit domjudge-problem.ini input_validators/layout/validate.py
    output_validators/exact/check.py problem.yaml problem_statement/problem.en.tex
    problem_statement/problem.html"""


@pytest.mark.parametrize("seed, count", GENERATED_DIGESTS)
def test_generate_writes_the_recorded_bytes(seed, count):
    run_lloyd("generate", "out", f"--seed={seed}", "--count", count)
    content = b"".join(
        path.name.encode() + path.read_bytes() for path in sorted(Path("out").iterdir())
    )
    assert sha256(content).hexdigest()[:16] == GENERATED_DIGESTS[seed, count]


def test_json_keeps_the_fields_of_format_2():
    (result,) = grade(ROOT / "docs/examples/kmeans.py").values()
    assert list(result)[:4] == RESULT_FIELDS.split()[:4]
    assert set(result) >= set(RESULT_FIELDS.split())
    assert list(result["tests"][0]) == TEST_FIELDS.split()
    assert list(result["witnesses"][0]) == WITNESS_FIELDS.split()
    assert result["diagnosis"] == [
        "empty-divides-by-zero",
        "confirming-round-counted",
        "inertia-from-old-labels",
    ]


@pytest.mark.slow
def test_legacy_package_has_the_recorded_files():
    run_lloyd("export", "icpc-legacy", "lloyd")
    names = [str(path.relative_to("lloyd")) for path in Path("lloyd").rglob("*") if path.is_file()]
    metadata = [name for name in names if not name.startswith(("data/", "submissions/"))]
    assert sorted(metadata) == PACKAGE_FILES.split()
    counts = {path.name: len(list(path.iterdir())) for path in Path("lloyd/submissions").iterdir()}
    assert counts == {"accepted": 2, "run_time_error": 4, "wrong_answer": 51}


@pytest.mark.parametrize(
    "output, status, prefix",
    [
        ("1 1 0 9 0 4", 0, "ok "),
        ("2 1 0 9 0 4", 1, "wrong answer "),
        ("1 1 0 9 0", 2, "wrong output format "),
    ],
)
def test_exported_checker_keeps_its_exit_statuses(output, status, prefix):
    run_lloyd("export", "checker", "check.py")
    process = run_command(
        "./check.py", write_file("A.in", CASES["A"].input), write_file("A.out", output)
    )
    assert process.returncode == status and process.stderr.startswith(prefix)


@pytest.mark.parametrize("case_name, status", [("A", 0), ("TRAP", 3)])
def test_exported_validator_keeps_its_exit_statuses(case_name, status):
    run_lloyd("export", "validator", "validate.py")
    assert run_command("./validate.py", stdin=CASES[case_name].input).returncode == status
