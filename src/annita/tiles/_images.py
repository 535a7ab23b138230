"""Black-and-white images from arrays, drawings in text and picture files."""

import io
import operator
import re
import statistics
import warnings
from itertools import dropwhile

import numpy as np
from numpy.typing import ArrayLike

from annita._base.files import StrPath, must_be_text, read_bytes, source_name
from annita.errors import InputError
from annita.tiles._types import Pixels

MAX_FILE_BYTES = 64 * 2**20
MAX_IMAGE_SIDE = 4096

_PICTURE_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP")
_NOT_DRAWN = re.compile(r"[^#.\s]")


def read_image(path: StrPath) -> Pixels:
    """A boolean array from a drawing in '#' and '.', or from a PNG, JPEG, GIF, BMP or WebP file.

    In a picture, what is darker than mid-grey is True, and what is transparent is False.
    """
    data, source = read_bytes(path, MAX_FILE_BYTES), source_name(path)
    picture = _from_picture(data, source)
    if picture is not None:
        return picture
    text = must_be_text(data, "is neither text nor a PNG, JPEG, GIF, BMP or WebP picture", source)
    return _from_drawing(text, source)


def as_image(image: ArrayLike, name: str) -> Pixels:
    """A new boolean array from a drawing or a table of 0 and 1; errors call it `name`."""
    if isinstance(image, str):
        return _from_drawing(image, name)
    return as_pixels(image, name, dimensions=2)


def as_pixels(values: ArrayLike, name: str, *, dimensions: int) -> Pixels:
    try:
        array = np.asarray(values)
    except ValueError:
        raise InputError(f"{name} must have rows of one length") from None
    if array.ndim != dimensions:
        raise InputError(f"{name} must have {dimensions} dimensions, not {array.ndim}")
    if array.dtype != bool and not (array.dtype.kind in "iuf" and np.isin(array, (0, 1)).all()):
        raise InputError(f"{name} must hold only 0 and 1, or booleans")
    return array.astype(bool, order="C")


def _from_drawing(text: str, source: str) -> Pixels:
    text = text.replace("…", "...").replace("\r\n", "\n").rstrip()
    if not text:
        raise InputError("is empty", source)
    if stray := _NOT_DRAWN.search(text):
        cause = f"stray character {stray[0]!r}; a drawing holds only '#', '.' and spaces"
        raise InputError(cause, source, text.count("\n", 0, stray.start()) + 1)
    if text.count("\n") > 2 * MAX_IMAGE_SIDE:  # room for a blank line after each row
        raise _too_large(source)
    lines = text.split("\n")
    rows = _dotted_rows(lines, source) if "." in text else _spaced_rows(lines)
    width = max(map(len, rows))
    _check_size(len(rows), width, source)
    data = "".join(row.ljust(width) for row in rows).encode("ascii", "replace")
    pixels: Pixels = np.frombuffer(data, np.uint8).reshape(len(rows), width) == ord("#")
    return pixels


def _dotted_rows(lines: list[str], source: str) -> list[str]:
    """With '.' for blank pixels, white space means nothing."""
    rows = {line: row for line, text in enumerate(lines, 1) if (row := "".join(text.split()))}
    width = statistics.mode(map(len, rows.values()))
    for line, row in rows.items():
        if len(row) != width:
            raise InputError(f"the row's length is {len(row)}, not {width}", source, line)
    return list(rows.values())


def _spaced_rows(lines: list[str]) -> list[str]:
    """With spaces for blank pixels, only the margins mean nothing."""
    rows = list(dropwhile(operator.not_, (line.rstrip().expandtabs() for line in lines)))
    indent = min(row.index("#") for row in rows if row)
    return [row[indent:] for row in rows]


def _from_picture(data: bytes, source: str) -> Pixels | None:
    from PIL import Image, ImageOps, UnidentifiedImageError

    try:
        # Our own limit is far below the size that Pillow warns of.
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", Image.DecompressionBombWarning)
            opened = Image.open(io.BytesIO(data), formats=_PICTURE_FORMATS)
        _check_size(opened.height, opened.width, source)
        picture = ImageOps.exif_transpose(opened) or opened
        if picture.mode.startswith("I"):  # 16-bit grey, which convert() would clip
            return np.asarray(picture) < 2**15
        paper = Image.new("RGBA", picture.size, "white")
        return np.asarray(Image.alpha_composite(paper, picture.convert("RGBA")).convert("L")) < 128
    except UnidentifiedImageError:
        return None
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise _too_large(source) from None
    except (OSError, SyntaxError, ValueError) as error:
        raise InputError(f"is a damaged picture: {error}", source) from None


def _check_size(height: int, width: int, source: str) -> None:
    if max(height, width) > MAX_IMAGE_SIDE:
        raise _too_large(source)


def _too_large(source: str) -> InputError:
    return InputError(f"is larger than the limit of {MAX_IMAGE_SIDE} pixels a side", source)
