import ast
import inspect
from importlib import import_module

import pytest
from hypothesis import assume, given

from checker.check.comparison import Verdict, compare_output
from reference import Answer, parse
from reference.fairness import find_float_trap
from reference.mistakes import CATALOGUE, Variant, list_variants, predict_output
from reference.mistakes.base import Program
from reference.mistakes.simulation import PredictedError
from reference.problem import Rule
from tests.corpus.catalogue import WRONG_PYTHON
from tests.helpers import oracle
from tests.helpers.cases import CASES
from tests.helpers.strategies import instances


def simulate(case, *names):
    mistakes = {mistake.name: mistake for mistake in CATALOGUE}
    variants = frozenset(Variant(mistakes[name]) for name in names)
    output, error = predict_output(variants, parse(CASES[case].input))
    return error or [float(token) for token in output.split()]


@given(instances())
def test_program_without_mistakes_is_correct_on_fair_inputs(instance):
    assume(find_float_trap(instance) is None)
    output, _ = predict_output(frozenset(), instance)
    assert compare_output(output.encode(), Answer(*oracle.solve(instance))).verdict is Verdict.AC


def test_mistakes_combine():
    assert simulate("B", "inertia-from-old-labels") == [1, 0, 0, 6.666667, 0, 34.666667]
    assert simulate("B", "inertia-from-old-labels", "too-few-decimals")[3:] == [
        6.66667,
        0,
        34.66667,
    ]
    assert simulate("EMPTY", "empty-reset-to-origin", "never-stops")[0] == 100
    assert (
        simulate("EMPTY", "empty-divides-by-zero", "never-stops") is PredictedError.DIVISION_BY_ZERO
    )
    assert simulate("A", "cap-ignored", "never-stops") is PredictedError.NON_TERMINATION


def test_every_mistake_has_a_unique_name_and_a_corpus_program():
    assert sorted(mistake.name for mistake in CATALOGUE) == sorted(WRONG_PYTHON)


def test_forms_override_only_existing_methods():
    for variant in list_variants(CATALOGUE):
        assert variant.methods and set(variant.methods) <= set(vars(Program))


@pytest.mark.parametrize("rule", Rule, ids=str)
def test_rule_module_has_no_uncatalogued_code(rule):
    module = import_module(f"reference.mistakes.{rule}")
    assert [mistake.name for mistake in CATALOGUE if mistake.rule is rule] == list(module.MISTAKES)
    assert find_unreachable_functions(inspect.getsource(module)) == set()


def find_unreachable_functions(source):
    """Return the top-level functions that `MISTAKES` does not refer to, directly or not."""
    references, functions = {}, set()
    for node in ast.parse(source).body:
        names = {child.id for child in ast.walk(node) if isinstance(child, ast.Name)}
        if isinstance(node, ast.FunctionDef):
            references[node.name] = names
            functions.add(node.name)
        elif isinstance(node, ast.Assign):
            references[ast.unparse(node.targets[0])] = names
        elif isinstance(node, ast.AnnAssign):
            references[ast.unparse(node.target)] = names
    pending = ["MISTAKES"]
    while pending:
        pending += references.pop(pending.pop(), ())
    return functions & references.keys()


def test_function_that_is_only_mentioned_counts_as_unreachable():
    source = "def f(): g()\ndef g(): pass\ndef h(): h()\nMISTAKES = [f, 'h']"
    assert find_unreachable_functions(source) == {"h"}
