"""The linear algebra of fitting, for Jacobians that are dense or sparse.

A district with many parents has a sparse one, as each cell involves just one state of each tail.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias, cast

import numpy as np
from scipy import sparse
from scipy.linalg.lapack import dpotrs
from scipy.sparse.linalg import splu

from admg.discrete.numerics.factors import Flags, Floats

Matrix: TypeAlias = "Floats | sparse.csr_array[np.float64]"
Solve = Callable[[Floats], Floats]
RANK_TOLERANCE = 1e-9


def scale_rows(matrix: Matrix, by: Floats) -> Matrix:
    """In place."""
    if isinstance(matrix, np.ndarray):
        matrix *= by[:, None]
    else:
        matrix.data *= np.repeat(by, np.diff(matrix.indptr))
    return matrix


def gram(matrix: Matrix, less: Matrix | None = None) -> Matrix:
    """MᵀM, less another matrix of the same kind."""
    product = matrix.T @ matrix
    return cast("Matrix", product if less is None else product - less)


def solver(matrix: Matrix, ridge: Floats) -> Solve | None:
    """Factorize a symmetric matrix with `ridge` on its diagonal, if that is positive definite."""
    if isinstance(matrix, np.ndarray):
        # NumPy and SciPy each bring a BLAS, whose threads spin when idle. Work that wakes both
        # in turn takes ten times as long, so all that can run in parallel goes to NumPy's.
        try:
            upper = np.linalg.cholesky(matrix + np.diag(ridge)).T
        except np.linalg.LinAlgError:
            return None
        return lambda right: dpotrs(upper, right)[0]
    try:
        # With every pivot on the diagonal this is Cholesky's method, which SciPy lacks here.
        lu = splu(
            sparse.csc_array(matrix + sparse.diags_array(ridge)),
            permc_spec="MMD_AT_PLUS_A",
            diag_pivot_thresh=0,
            options={"SymmetricMode": True},
        )
    except RuntimeError:  # exactly singular
        return None
    return lu.solve if (lu.perm_r == lu.perm_c).all() and lu.U.diagonal().min() > 0 else None


def inverse(information: Matrix, floor: float = 1e-100) -> Solve:
    """Multiply by the inverse, with `floor` and the least ridge that makes the matrix regular."""
    diagonal = information.diagonal() + floor
    solves = (solver(information, floor + diagonal * 10.0**power) for power in range(-14, 1))
    return next(filter(None, solves))


def inverse_diagonal(information: Matrix) -> Floats:
    """The diagonal of the inverse. Where the matrix is singular, the affected entries are huge."""
    solve, d = inverse(information), information.shape[0]
    columns = (solve(np.eye(d, min(256, d - i), -i)).diagonal(-i) for i in range(0, d, 256))
    return np.concatenate([column.copy() for column in columns])


def rank(matrix: Floats) -> int:
    return len(_row_space(matrix))


def determined(matrix: Floats) -> Flags:
    """Which unknowns the rows of a matrix determine: those with no part in its null space."""
    flags: Flags = (_row_space(matrix) ** 2).sum(axis=0) > 1 - RANK_TOLERANCE
    return flags


def _row_space(matrix: Floats) -> Floats:
    """An orthonormal basis, after the columns are scaled to one length."""
    scaled = matrix / np.maximum(np.linalg.norm(matrix, axis=0), 1e-100)
    _, singular, directions = np.linalg.svd(np.linalg.qr(scaled, mode="r"), full_matrices=False)
    return directions[singular > RANK_TOLERANCE]
