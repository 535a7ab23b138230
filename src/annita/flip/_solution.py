"""The answer of `greedy` and `best`."""

import textwrap
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from annita._base.notebook import image_html, text_html
from annita.flip.picture import Differences, png_picture, text_picture
from annita.flip.tables import Pair, Signs


class Solution:
    """Rows and columns to flip, with the score they give. `greedy` and `best` make these."""

    def __init__(
        self, pair: Pair, row_signs: Signs, column_signs: Signs, score: int, lower_bound: int
    ) -> None:
        self._pair = pair
        self._row_signs = row_signs
        self._column_signs = column_signs
        self._score = score
        self._lower_bound = lower_bound

    # A search reports many solutions of which few are looked at, so the large parts are lazy.
    @cached_property
    def table(self) -> NDArray[Any]:
        """The table a after the flips."""
        return self._pair.flipped(self._row_signs, self._column_signs)

    @cached_property
    def rows(self) -> tuple[int, ...]:
        """The rows to flip, counted from 0, in rising order."""
        return tuple(np.flatnonzero(self._row_signs < 0).tolist())

    @cached_property
    def columns(self) -> tuple[int, ...]:
        """The columns to flip, counted from 0, in rising order."""
        return tuple(np.flatnonzero(self._column_signs < 0).tolist())

    @property
    def score(self) -> int:
        """The number of cells in which `table` differs from b."""
        return self._score

    @property
    def lower_bound(self) -> int:
        """No flips give a score below this."""
        return self._lower_bound

    @property
    def optimal(self) -> bool:
        """Whether `score` is proved to be the lowest possible."""
        return self._score == self._lower_bound

    def __str__(self) -> str:
        """The flips and the score and, for a small table, the cells that differ."""
        return "\n".join([self._summary(), *text_picture(self._differences())])

    def _repr_png_(self) -> bytes:
        return png_picture(self._differences())

    def _repr_html_(self) -> str:
        description = "The cells that differ, before and after the flips"
        return text_html(self._summary()) + image_html(self._repr_png_(), "image/png", description)

    def _summary(self) -> str:
        def listed(lines: tuple[int, ...]) -> str:
            text = " ".join(map(str, lines)) or "none"
            return textwrap.shorten(text, 64, placeholder=f" ... ({len(lines):,} in all)")

        proof = "proved optimal" if self.optimal else "not proved optimal"
        if self.lower_bound and not self.optimal:
            proof += f"; no score is below {self.lower_bound}"
        return (
            f"flip rows:    {listed(self.rows)}\n"
            f"flip columns: {listed(self.columns)}\n"
            f"score:        {np.count_nonzero(self._pair.agreement < 0)} -> {self.score} ({proof})"
        )

    def _differences(self) -> Differences:
        before = self._pair.agreement < 0
        after = before ^ (self._row_signs < 0)[:, None] ^ (self._column_signs < 0)
        return Differences(before, after, self.rows, self.columns)

    def __repr__(self) -> str:
        return (
            f"Solution(score={self.score}, lower_bound={self.lower_bound}, "
            f"optimal={self.optimal}, rows={self.rows}, columns={self.columns})"
        )
