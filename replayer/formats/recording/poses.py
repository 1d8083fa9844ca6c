"""Poses as whole numbers, at the precision that Replayer keeps."""

import numpy as np
from numpy.typing import NDArray

POSITION_SCALE = 100
"""The engine rounds positions to hundredths, so this loses nothing."""

ROTATION_SCALE = 1200
"""Rounding a quaternion's four parts turns it by at most 2 / 1200 radians: 0.096 degrees."""

_INT32_MAX = 2**31 - 1


def quantise_positions(values: NDArray[np.float64]) -> NDArray[np.int32]:
    reach = _INT32_MAX // POSITION_SCALE
    scaled: NDArray[np.float64] = values.clip(-reach, reach) * POSITION_SCALE
    return scaled.round().astype(np.int32)


def quantise_rotations(matrices: NDArray[np.float64]) -> NDArray[np.int32]:
    """Converts rotation matrices, given row by row, to quaternions."""
    xx, xy, xz, yx, yy, yz, zx, zy, zz = matrices.clip(-1, 1).T
    # Each line is the quaternion times four times one of its own parts. The line of the largest
    # part is the one furthest from zero, and so the most exact.
    lines = np.array(
        [
            [1 + xx - yy - zz, xy + yx, xz + zx, zy - yz],
            [xy + yx, 1 - xx + yy - zz, yz + zy, xz - zx],
            [xz + zx, yz + zy, 1 - xx - yy + zz, yx - xy],
            [zy - yz, xz - zx, yx - xy, 1 + xx + yy + zz],
        ]
    )
    best = lines[lines.diagonal().argmax(axis=1), :, np.arange(len(matrices))]
    scale = np.copysign(ROTATION_SCALE, best[:, 3]) / np.linalg.norm(best, axis=1)
    quaternions: NDArray[np.int32] = np.rint(best * scale[:, None]).astype(np.int32)
    return quaternions
