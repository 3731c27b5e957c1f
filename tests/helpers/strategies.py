"""Hypothesis strategies."""

import random

from hypothesis import strategies as st

from reference import Instance


@st.composite
def instances(draw, sizes=(1, 12), limit=10**4):
    """Instances on small grids, where ties are common, at the origin or in the far corners."""
    rng = random.Random(draw(st.integers(0, 10**6)))
    spread = draw(st.sampled_from([1, 3, 6, limit // 2]))
    offsets = draw(st.sampled_from([[0], [limit - spread], [spread - limit, limit - spread]]))
    n, k = draw(st.integers(*sizes)), draw(st.integers(1, 10))
    values = [rng.choice(offsets) + rng.randint(-spread, spread) for _ in range(2 * (n + k))]
    points = tuple(zip(values[::2], values[1::2]))
    return Instance(points[:n], points[n:], draw(st.sampled_from([1, 2, 3, 100])))
