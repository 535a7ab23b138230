"""Tables in files: telling the formats apart, NumPy's own format, and saving."""

import io
import math
import tokenize
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from annita._base.files import StrPath, must_be_text, read_bytes, source_name
from annita.errors import InputError
from annita.flip._limits import MAX_BYTES, require_within_limits
from annita.flip._text import parse_table
from annita.flip.tables import Signs, as_signs


def read_table(path: StrPath) -> NDArray[np.int8]:
    """The table in a text or `.npy` file, or on standard input for "-".

    A file that holds no table of +1 and -1 raises an `InputError` with the place and the cause.
    """
    data = read_bytes(path, MAX_BYTES)
    try:
        if data.startswith(np.lib.format.MAGIC_PREFIX):
            return _parse_npy(data)
        return parse_table(_as_text(data), source_name(path))
    except InputError as error:
        raise InputError(error.cause, source_name(path), error.line) from None


def table_file(table: Signs, path: StrPath) -> bytes:
    """The content for `path`: NumPy's format for `.npy`, else text that suits the ending."""
    ending = Path(path).suffix.lower()
    if ending == ".npy":
        content = io.BytesIO()
        np.save(content, table)
        return content.getvalue()
    separator = {".csv": b",", ".tsv": b"\t"}.get(ending, b" ")
    cells = np.where(table > 0, b" 1" + separator, b"-1" + separator)
    cells[:, -1] = np.where(table[:, -1] > 0, b" 1\n", b"-1\n")
    return cells.tobytes() if separator == b" " else cells.tobytes().replace(b" ", b"")


def _as_text(data: bytes) -> str:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InputError("is a workbook or an archive; save the table as CSV or as one .npy file")
    return must_be_text(data, "is neither text nor a .npy file")


def _parse_npy(data: bytes) -> Signs:
    """The header is checked first, because `np.load` allocates whatever size it claims."""
    file = io.BytesIO(data)
    try:
        if np.lib.format.read_magic(file) == (1, 0):
            shape, fortran_order, dtype = np.lib.format.read_array_header_1_0(file)
        else:
            shape, fortran_order, dtype = np.lib.format.read_array_header_2_0(file)
    except (ValueError, TypeError, SyntaxError, tokenize.TokenError):
        raise InputError("is a damaged .npy file: its header cannot be read") from None
    if dtype.hasobject:
        raise InputError("holds pickled objects, which are never loaded; save table.astype(int)")
    if dtype.kind not in "biufc":
        raise InputError(f"must hold the numbers +1 and -1, but has dtype {dtype}")
    if len(shape) != 2 or min(shape) < 1:
        raise InputError(f"must hold a table with rows and columns, but has shape {shape}")
    require_within_limits(*shape)
    if len(data) - file.tell() < math.prod(shape) * dtype.itemsize:
        raise InputError(f"is a damaged .npy file: it ends before its {math.prod(shape)} cells do")
    cells = np.frombuffer(data, dtype, math.prod(shape), file.tell())
    return as_signs(cells.reshape(shape, order="F" if fortran_order else "C"), "table")
