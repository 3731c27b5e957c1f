"""A filter for very many points, which labels a whole grid cell at a time.

The positions that are nearest to one centre form a convex region. So if all four corners of a cell
are certainly nearest to one centre, then so is every point in the cell.
"""

from collections.abc import Sequence
from math import hypot, isqrt

import numpy as np
from numpy.typing import NDArray

from reference.filters.base import Assignment, ExactRule
from reference.filters.vectorized import CandidateMask, PointMatrix, VectorizedFilter, to_weights
from reference.problem import Centre, Point

POINTS_PER_CELL = 16
BLOCK_SIZE = 4096  # points measured at a time: memory stays linear, and a block fits the CPU cache
NO_LABEL = 255  # for a point or a cell with several candidate centres

Labels = NDArray[np.uint8]


class GridFilter(VectorizedFilter):
    def __init__(self, points: Sequence[Point]) -> None:
        super().__init__(points)
        xy = self.matrix[:2]
        self.cells_per_axis = side = isqrt(len(points) // POINTS_PER_CELL) + 1
        origin = xy.min(axis=1, keepdims=True)
        cell_size = (xy.max(axis=1, keepdims=True) - origin) // side + 1
        column, row = ((xy - origin) / cell_size).astype(np.intp)
        self.cell_indices = column * side + row  # by point

        self.corners = np.ones((3, (side + 1) ** 2))
        self.corners[:2] = origin + cell_size * np.indices((side + 1, side + 1)).reshape(2, -1)
        self.max_norm = hypot(*np.abs(self.corners[:2]).max(axis=1))
        self.cell_totals = sum_by_group(self.matrix, self.cell_indices, side**2)

    def assign(self, centres: Sequence[Centre], exact_rule: ExactRule) -> Assignment:
        weights = to_weights(centres)
        cell_labels = self.label_cells(weights)
        totals = sum_by_group(self.cell_totals, cell_labels, NO_LABEL + 1)[:, : len(centres)]
        labels = cell_labels.take(self.cell_indices)
        (unlabelled_indices,) = (labels == NO_LABEL).nonzero()
        for start in range(0, len(unlabelled_indices), BLOCK_SIZE):
            block = unlabelled_indices[start : start + BLOCK_SIZE]
            matrix = self.matrix.take(block, axis=1)
            mask = self.find_candidates(matrix, weights)
            self.resolve_mask(mask, matrix, centres, exact_rule)
            labels[block] = block_labels = to_labels(mask)
            totals += sum_by_group(matrix, block_labels, len(centres))
        return labels.tobytes(), totals.astype(np.int64).T.tolist()

    def label_cells(self, weights: list[float]) -> Labels:
        """Return for each cell the label that its four corners share, or NO_LABEL."""
        mask = self.find_candidates(self.corners, weights)
        corners = to_labels(mask).reshape(self.cells_per_axis + 1, -1)
        first, others = corners[:-1, :-1], [corners[1:, :-1], corners[:-1, 1:], corners[1:, 1:]]
        is_uniform = np.logical_and.reduce([other == first for other in others])
        return np.where(is_uniform, first, NO_LABEL).ravel()


def to_labels(mask: CandidateMask) -> Labels:
    """Return each point's only candidate, or NO_LABEL if it has several."""
    flags = mask.view(np.uint8)
    labels: Labels = np.einsum("i,ij", np.arange(len(mask), dtype=np.uint8), flags)
    labels[flags.sum(axis=0, dtype=np.uint8) > 1] = NO_LABEL
    return labels


def sum_by_group(matrix: PointMatrix, groups: NDArray[np.integer], group_count: int) -> PointMatrix:
    """Return the sum of each group's columns. float64 holds these sums exactly."""
    indices = groups.astype(np.intp, copy=False)
    return np.array([np.bincount(indices, row, group_count) for row in matrix])
