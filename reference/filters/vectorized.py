"""A filter in NumPy, which measures every point against every centre in one matrix product."""

from collections.abc import Sequence
from contextvars import copy_context
from itertools import compress
from math import sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from reference.filters.base import Assignment, ExactRule, PointFilter
from reference.formats import pack_points
from reference.problem import Centre, Point

# For a point p and a centre c the filter computes the score |c|² - 2·c·p, which is the squared
# distance minus |p|². Let S = C² + 2·C·R, where C is the largest |c| and R the largest |p|, and let
# u be the relative error of one rounding. The point is exact. The weights -2·c and |c|² are found
# in float64, to within 4u, or within u once they are rounded to float32. The product adds 3u·S, in
# any order, fused or not. Two scores are compared, and adding the bound rounds once more. That is
# 15u·S in float64 and 9u·S in float32, plus terms in u².
SCORE_ERRORS = {"d": 16 * 2.0**-53, "f": 10 * 2.0**-24}  # by dtype.char, relative to S

PointMatrix = NDArray[Any]  # a column per point, with the rows x, y and 1
CandidateMask = NDArray[np.bool_]  # a column per point, and a row per centre


class VectorizedFilter(PointFilter):
    def __init__(self, points: Sequence[Point]) -> None:
        self.matrix = np.ones((3, len(points)))
        self.matrix[:2] = np.frombuffer(pack_points(points), np.int32).reshape(-1, 2).T
        squares = np.square(self.matrix[:2])
        self.max_norm = sqrt((squares[0] + squares[1]).max())

        # float32 is faster, and holds these points and their sums exactly up to 2**24.
        fits_float32 = len(points) * sqrt(squares.max()) <= 2**24
        self.fast_matrix = self.matrix.astype(np.float32 if fits_float32 else float, copy=False)
        self.summands = self.fast_matrix[:, :, np.newaxis]
        self.label_values = np.arange(256, dtype=self.fast_matrix.dtype)

        # NumPy copies a row that it broadcasts, unless the row is longer than its buffer.
        self.call_with_small_buffer = copy_context().run
        self.call_with_small_buffer(np.setbufsize, 512)

    def assign(self, centres: Sequence[Centre], exact_rule: ExactRule) -> Assignment:
        weights = to_weights(centres)
        mask = self.find_candidates(self.fast_matrix, weights)
        if np.count_nonzero(mask) > mask.shape[1]:
            mask = self.find_candidates(self.matrix, weights)
            self.resolve_mask(mask, self.matrix, centres, exact_rule)
        membership = mask.astype(self.fast_matrix.dtype)
        labels = self.label_values[: len(centres)].dot(membership).astype(np.uint8).tobytes()
        (totals,) = (membership @ self.summands).astype(np.int64).T.tolist()
        return labels, totals

    def find_candidates(self, matrix: PointMatrix, weights: list[float]) -> CandidateMask:
        """Return, for each point in `matrix`, which centres may be its nearest."""
        scores = np.array(weights, matrix.dtype).reshape(-1, 3).dot(matrix)
        centre_norm = sqrt(max(weights[2::3]))
        bound = np.minimum.reduce(scores)
        bound += SCORE_ERRORS[matrix.dtype.char] * centre_norm * (centre_norm + 2 * self.max_norm)
        mask: CandidateMask = self.call_with_small_buffer(np.less_equal, scores, bound)
        return mask

    def resolve_mask(
        self,
        mask: CandidateMask,
        matrix: PointMatrix,
        centres: Sequence[Centre],
        exact_rule: ExactRule,
    ) -> None:
        """Reduce each point's candidates in `mask` to the one that `exact_rule` chooses."""
        (indices,) = (np.add.reduce(mask.view(np.uint8), dtype=np.uint8) > 1).nonzero()
        if len(indices) == 0:
            return
        xs, ys, _ = matrix.take(indices, 1).astype(np.int64).tolist()
        labels, rows = range(len(centres)), mask.take(indices, 1).T.tolist()
        candidates = (tuple(compress(labels, row)) for row in rows)
        ambiguous_points = zip(indices.tolist(), zip(xs, ys), candidates)
        mask[:, indices] = False
        for index, label in self.resolve_exactly(ambiguous_points, centres, exact_rule):
            mask[label, index] = True

    def sum_squared_norms(self) -> int:
        values = self.matrix[:2].ravel().astype(np.int64)
        if len(values) * self.max_norm**2 >= 2**63:
            values = values.astype(object)  # Python's integers do not overflow
        return int(values.dot(values))


def to_weights(centres: Sequence[Centre]) -> list[float]:
    """Return -2x, -2y and x² + y² for each centre, in one flat list."""
    weights: list[float] = []
    for centre_x, centre_y in centres:  # float() would take three times as long
        numerator_x, denominator_x = centre_x.as_integer_ratio()
        numerator_y, denominator_y = centre_y.as_integer_ratio()
        x, y = numerator_x / denominator_x, numerator_y / denominator_y
        weights += -2.0 * x, -2.0 * y, x * x + y * y
    return weights
