"""The arrays that the package passes around."""

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.bool_]  # True is '#'
Integers = NDArray[np.int64]

# A pose is one tile in one orientation, numbered 8 * (the tile's index) + orientation.
# A layout is the square grid of poses that makes the image.
Layout = Integers
