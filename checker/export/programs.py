"""The exported single-file programs: checker, validator, exact solution and wrong solutions."""

import ast
import textwrap
from functools import partialmethod
from typing import Any

from checker.export.bundler import bundle_program
from checker.export.simplifier import simplify_source
from reference.mistakes import Mistake
from reference.problem import TITLE, Tolerance

CHECKER_MAIN = '''\
import sys
from fractions import Fraction
from checker.check.protocols import check_for_dmoj, create_check_parser, run_check
from reference.problem import Tolerance

CHOSEN_TOLERANCE = {tolerance!r}

def check(process_output, judge_output, judge_input, **kwargs):
    """DMOJ imports this file and calls this function."""
    return check_for_dmoj(bytes(judge_input), judge_output, process_output, CHOSEN_TOLERANCE)

if __name__ == "__main__":
    parser = create_check_parser(sys.argv[0], {protocol!r}, CHOSEN_TOLERANCE)
    sys.exit(run_check(parser, sys.argv[1:]))
'''
VALIDATOR_MAIN = """\
import sys
from fractions import Fraction
from checker.check.validator import run_validator
from reference.problem import Tolerance

sys.exit(run_validator({protocol!r}, {tolerance!r}, {arguments}))
"""
EXACT_SOLUTION_MAIN = """\
from checker.files import STDIN, load_instance
from reference.formats import format_answer
from reference.solver import solve

print(format_answer(solve(load_instance(STDIN))), end="")
"""
WRONG_SOLUTION_MAIN = """\
import sys
from functools import partialmethod
from reference.mistakes.base import Program
{imports}

class Wrong(Program):
{methods}

n, k, t, *values = map(int, sys.stdin.read().split())
points = list(zip(values[::2], values[1::2]))
print(Wrong(points[:n], points[n:], t).run())
"""


def bundle_checker(protocol: str, tolerance: Tolerance) -> str:
    docstring = f'The exact checker for "{TITLE}", in the {protocol} protocol.'
    return bundle_program(docstring, CHECKER_MAIN.format(protocol=protocol, tolerance=tolerance))


def bundle_validator(protocol: str, tolerance: Tolerance, allow_traps: bool) -> str:
    docstring = f'The input validator for "{TITLE}", in the {protocol} protocol.'
    arguments = '["--allow-traps", *sys.argv[1:]]' if allow_traps else "sys.argv[1:]"
    main = VALIDATOR_MAIN.format(protocol=protocol, tolerance=tolerance, arguments=arguments)
    return bundle_program(docstring, main)


def bundle_exact_solution() -> str:
    return bundle_program("A solution in exact arithmetic.", EXACT_SOLUTION_MAIN)


def bundle_wrong_solution(mistake: Mistake) -> str:
    """Return a short, readable program that is correct except for `mistake`."""
    overrides = mistake.forms[0]
    functions = [f for method in overrides.values() for f in unpack_method(method) if callable(f)]
    main = WRONG_SOLUTION_MAIN.format(
        imports="\n".join(f"from {f.__module__} import {f.__name__}" for f in functions),
        methods="\n".join(f"    {name} = {format_method(overrides[name])}" for name in overrides),
    )
    docstring = textwrap.fill(f"Wrong on purpose: {mistake.advice}.", width=96)
    marker = f"# THE MISTAKE: all above is right. This replaces {', '.join(overrides)}."
    lines = ["#!/usr/bin/env python3", f'"""{docstring}\n\nLook for THE MISTAKE below.\n"""']
    for statement in simplify_source(bundle_program("", main), "Program"):
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            lines.append("")
        lines.append(ast.unparse(statement))
        if isinstance(statement, ast.ClassDef):
            lines.append(f"\n\n{marker}" if statement.name == "Program" else "")
    return "\n".join(lines) + "\n"


def unpack_method(method: Any) -> list[Any]:
    """Return the function of `method`, followed by its bound arguments if it is a partialmethod."""
    return [method.func, *method.args] if isinstance(method, partialmethod) else [method]


def format_method(method: Any) -> str:
    terms = ", ".join(t.__name__ if callable(t) else repr(t) for t in unpack_method(method))
    return f"partialmethod({terms})" if isinstance(method, partialmethod) else terms
