"""Floating-point filters, which make the solver faster and never change its answer.

A filter labels the points whose nearest centre is certain despite rounding. It passes the other,
ambiguous points to the solver's exact rule.
"""

from reference.filters.base import PointFilter
from reference.filters.hamerly import HamerlyFilter
from reference.problem import Instance

MAX_HAMERLY_POINTS = 40
MAX_VECTORIZED_POINTS = 8000


def select_filter(instance: Instance) -> PointFilter:
    """Return the fastest filter for `instance`, not counting the time to import NumPy.

    That import takes longer than a single run within the limits does with a HamerlyFilter.
    """
    if len(instance.points) <= MAX_HAMERLY_POINTS:
        return HamerlyFilter(instance.points)
    if len(instance.points) <= MAX_VECTORIZED_POINTS:
        from reference.filters.vectorized import VectorizedFilter

        return VectorizedFilter(instance.points)
    from reference.filters.grid import GridFilter

    return GridFilter(instance.points)
