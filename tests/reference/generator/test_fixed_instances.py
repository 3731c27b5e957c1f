from hashlib import sha256

import pytest

from reference import parse, solve
from reference.coverage import list_covered_branches
from reference.fairness import find_float_trap
from reference.formats import format_answer, format_instance
from reference.generator import generate_tests
from reference.generator.fixed_instances import (
    HACK_INSTANCES,
    PROBES,
    TEMPLATES,
    generate_random_probe,
    generate_rule_checks,
)
from reference.problem import Rule
from tests.helpers import oracle
from tests.helpers.commands import grade, write_file

DIGESTS = [sha256(str(number).encode()).hexdigest() for number in range(300)]
RULE_CHECK_INSTANCES = {
    instance for digest in DIGESTS for instance in generate_rule_checks(digest).values()
}


def test_rule_checks_are_few_tiny_valid_and_fair():
    assert len(generate_rule_checks(DIGESTS[0])) <= 12
    for instance in RULE_CHECK_INSTANCES:
        assert len(instance.points) <= 6
        assert parse(format_instance(instance)) == instance and find_float_trap(instance) is None


def test_cut_short_check_is_determined_by_the_digest():
    instances = [generate_rule_checks(digest)["cut-short"] for digest in DIGESTS]
    assert len(set(instances)) == len(DIGESTS)
    assert instances == [generate_rule_checks(digest)["cut-short"] for digest in DIGESTS]
    for instance in instances:
        expected = {"a tie in the first round", "the cap leaves stale labels"}
        assert expected <= set(list_covered_branches(instance))


def test_lookup_table_of_public_answers_is_rejected():
    public_instances = [*generate_tests().values(), *RULE_CHECK_INSTANCES]
    table = {
        format_instance(instance): format_answer(solve(instance)) for instance in public_instances
    }
    source = f"import sys\nprint({table!r}.get(sys.stdin.read(), 0))"
    (result,) = grade(write_file("table.py", source)).values()
    assert result["passed"] == 8 and result["verdict"] != "AC"


def test_probes_are_fair_and_cover_every_rule():
    assert {probe.rule for probe in PROBES} == set(Rule)
    random_probes = [generate_random_probe(str(digest)) for digest in range(50)]
    assert len(set(random_probes)) == 50
    assert {find_float_trap(probe.instance) for probe in PROBES + random_probes} == {None}


@pytest.mark.parametrize("probe", PROBES, ids=lambda probe: str(probe.rule))
def test_probe_has_ties_or_empty_centres_only_if_it_targets_them(probe):
    points, starts, _ = probe.instance
    history, *_ = oracle.run_rounds(*probe.instance)
    rows = [
        oracle.compute_squared_distances(point, centres)
        for centres, _ in history
        for point in points
    ]
    assert any(row.count(min(row)) > 1 for row in rows) == (probe.rule is Rule.TIES)
    expects_empty = probe.rule is Rule.EMPTY or len(starts) > len(points) or "all the" in probe.hint
    assert any(len(set(labels)) < len(starts) for _, labels in history) == expects_empty


def test_hand_written_inputs_are_within_the_limits():
    probe_instances = [probe.instance for probe in PROBES]
    for instance in *TEMPLATES.values(), *HACK_INSTANCES.values(), *probe_instances:
        assert parse(format_instance(instance)) == instance
