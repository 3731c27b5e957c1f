"""Problem definition, exact solver, test generator and mistake catalogue.

>>> solve(parse("3 2 100  0 0  1 0  2 0  0 0  2 0")).inertia
Fraction(1, 2)
"""

from reference import solver
from reference.filters import select_filter
from reference.formats import InputError, parse
from reference.problem import LIMITS, NO_LIMITS, Answer, Instance

__all__ = ["LIMITS", "NO_LIMITS", "Answer", "InputError", "Instance", "parse", "solve"]


def solve(instance: Instance) -> Answer:
    """Return the exact answer, or raise InputError. All but small inputs use a NumPy filter."""
    return solver.solve(instance, select_filter(instance))
