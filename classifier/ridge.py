"""Kernel ridge regression, solved once for all words and then read off for any subset of them.

Given the inverse of the penalized kernel, the regression refitted without some words has a closed form in which
their targets cancel out. Cross-validation then costs little more than one fit.
"""

import numpy as np
from scipy import linalg

from classifier.features import BLOCK, similarities


class Ridge:
    def __init__(self, words: np.ndarray, targets: np.ndarray, penalty: float) -> None:
        # Single precision and in place: this matrix is the peak of a run's memory.
        kernel = np.empty((len(words), len(words)), dtype=np.float32)
        for rows, block in similarities(words, words):
            kernel[rows] = block
        kernel[np.diag_indices_from(kernel)] += penalty
        self.inverse = _invert(kernel)
        self.targets = targets.astype(np.float32)
        self.weights = self.inverse @ self.targets

    def leave_one_out(self) -> np.ndarray:
        """Each word's scores from the regression on all the others."""
        return self.targets - self.weights / self.inverse.diagonal()[:, None]

    def refitted(self, train: np.ndarray, test: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """From the regression without `test`: the leave-one-out scores of `train`, and the scores of `test`."""
        rows = self.inverse[test]
        shares = _invert(rows.take(test, axis=1)) @ rows
        # Zeroed, not just cancelled, so that not even a rounding error depends on the levels being scored.
        targets = self.targets.copy()
        targets[test] = 0
        weights = self.inverse @ targets - shares.T @ (rows @ targets)
        diagonal = self.inverse.diagonal() - np.einsum("ij,ij->j", rows, shares)
        return targets[train] - weights[train] / diagonal[train, None], -shares @ targets


def _invert(matrix: np.ndarray) -> np.ndarray:
    """Invert a symmetric positive definite matrix in place, by Gauss-Jordan elimination on its lower triangle.

    SciPy would do it in one call, but holds the interpreter's lock meanwhile: on a large gold standard that is many
    seconds without progress or cancelling. NumPy's products release it.
    """
    blocks = [slice(start, start + BLOCK) for start in range(0, len(matrix), BLOCK)]
    for pivot in blocks:
        column = np.vstack([matrix[pivot, : pivot.start].T, matrix[pivot.start :, pivot]])
        factor = linalg.cholesky(matrix[pivot, pivot], lower=True)
        root = linalg.solve_triangular(factor, np.eye(len(factor), dtype=factor.dtype), lower=True)
        half = column @ root.T
        for rows in blocks:
            matrix[rows, : rows.stop] -= half[rows] @ half[: rows.stop].T
        column = half @ root
        column[pivot] = -root.T @ root
        matrix[pivot.start :, pivot] = column[pivot.start :]
        matrix[pivot, : pivot.start] = column[: pivot.start].T
    for rows in blocks:
        matrix[: rows.start, rows] = matrix[rows, : rows.start].T
    return np.negative(matrix, out=matrix)
