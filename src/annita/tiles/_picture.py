"""The assembled image as a PNG."""

import io

import numpy as np

from annita.tiles._types import Pixels

# Calm water, waves and monsters. They differ in lightness too, for readers who see no colour.
_PALETTE = bytes.fromhex("0b2545 2f6690 ffc233")
_TARGET_SIDE = 768


def draw_png(image: Pixels, marked: Pixels) -> bytes:
    """A small image is enlarged by a whole factor."""
    from PIL import Image

    picture = Image.fromarray(image.astype(np.uint8) + marked)
    picture.putpalette(_PALETTE)
    side = len(image) * max(1, _TARGET_SIDE // len(image))
    file = io.BytesIO()
    picture.resize((side, side), Image.Resampling.NEAREST).save(file, "PNG")
    return file.getvalue()
