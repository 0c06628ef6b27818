"""Positions as pictures, for `render_mode="rgb_array"`."""

import numpy as np
from numpy.typing import NDArray

from ._views import Views

# Video encoders want the sides of a frame to be multiples of 16.
CELL_PIXELS = 32

# Red, green and blue for: an open hit, any other hit, a miss, a pending cell, an unshot one
# and land.
COLOURS = np.array(
    [(213, 94, 0), (60, 60, 60), (235, 240, 245), (240, 228, 66), (0, 114, 178), (0, 158, 115)],
    np.uint8,
)
LINE_COLOUR = (150, 170, 190)


def pictures(views: Views) -> NDArray[np.uint8]:
    """Games by pixel rows by pixel columns by red, green and blue."""
    kinds = np.stack(
        [views.open_hits, views.hits, views.misses, views.pending, views.unshot, views.land]
    )
    cells: NDArray[np.uint8] = COLOURS[kinds.argmax(0)]
    pixels = cells.repeat(CELL_PIXELS, axis=1).repeat(CELL_PIXELS, axis=2)
    pixels[:, ::CELL_PIXELS] = LINE_COLOUR
    pixels[:, :, ::CELL_PIXELS] = LINE_COLOUR
    return pixels
