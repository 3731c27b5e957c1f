"""The tests and the options under which all marks of one directory are given."""

import os
from fractions import Fraction
from typing import Any, NamedTuple

from checker.check.testcases import TestCase, select_test_cases
from checker.grade.grader import TestSuite
from checker.grade.store import Record, ResultStore
from reference.formats import InputError, parse
from reference.problem import CPU_SECONDS, Tolerance


class Conditions(NamedTuple):
    suite: TestSuite
    seed: str | None  # None for --tests and for the public tests
    options: dict[str, Any]  # from `merge_options`
    changes: list[str]  # the options that differ from those of the stored marks

    @property
    def tolerance(self) -> Tolerance:
        return Tolerance(Fraction(self.options["abs_tol"]), Fraction(self.options["rel_tol"]))

    def serialize(self) -> dict[str, Any]:
        tests = [[case.name, case.text] for case in self.suite.cases]
        fields = {"has_rule_checks": self.suite.has_rule_checks, "seed": self.seed}
        return {"tests": tests, **fields, "options": self.options}


def merge_options(
    given: dict[str, Any], defaults: dict[str, Any], store: ResultStore
) -> dict[str, Any]:
    """Return a JSON value for each key of `defaults`: the given one, or else the stored one."""
    options = defaults | store.state.get("conditions", {}).get("options", {})
    time_limits = CPU_SECONDS | (options["time_limit"] or {}) | dict(given["time_limit"] or ())
    options |= {name: given[name] for name in defaults if given[name] is not None}
    if os.sep in (options["python"] or ""):
        options["python"] = os.path.abspath(options["python"])
    tolerance = {name: str(options[name]) for name in ("abs_tol", "rel_tol")}  # exact fractions
    return {**options, **tolerance, "time_limit": time_limits}


def resolve_conditions(
    store: ResultStore, tests_directory: str | None, seed: str | None, options: dict[str, Any]
) -> Conditions:
    """Return this run's conditions. Without `tests_directory` or `seed`, the stored tests apply.

    A new marks directory gets a secret seed. One from version 0.2.0 has only its tests' digest.
    """
    stored = store.state.get("conditions")
    stored_options = stored["options"] if stored else options
    changes = [f"--{k.replace('_', '-')}" for k, v in stored_options.items() if options[k] != v]
    if stored and not tests_directory and seed in (None, stored["seed"]):
        cases = [TestCase(name, parse(text)) for name, text in stored["tests"]]
        suite = TestSuite(cases, stored["has_rule_checks"])
        return Conditions(suite, stored["seed"], options, changes)

    is_unspecified = not tests_directory and seed is None
    if is_unspecified and store.directory and not store.latest:
        seed = os.urandom(16).hex()
    suite = TestSuite(select_test_cases(tests_directory, seed), has_rule_checks=not tests_directory)
    conditions = Conditions(suite, seed, options, changes)
    if stored:
        if any(stored[key] != conditions.serialize()[key] for key in ("tests", "has_rule_checks")):
            changes.append("the tests")
    elif store.latest and not is_graded_on(store.latest, suite):
        if is_unspecified and store.latest.suite:
            raise InputError(
                f"{store.directory} does not store its tests yet; repeat its --seed or --tests once"
            )
        changes.append("the tests")
    return conditions


def is_graded_on(record: Record, suite: TestSuite) -> bool:
    if record.suite:
        return record.suite == suite.digest
    names = [test.name for test in record.result.tests]  # format 1 says no more than this
    return not names or names == [case.name for case in suite.cases]
