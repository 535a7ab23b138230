"""What the search chooses from, and what can be ruled out before it starts.

Tiles with the same border in some orientation are one kind, and the poses that show the same
four edges are one option. A thousand blank tiles are thus a single choice.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice, product

import numpy as np
from numpy.typing import NDArray

from annita.tiles._edges import BOTTOM, LEFT, READING, RIGHT, SIDES, TOP, Edges
from annita.tiles._types import Integers, Layout

# Stands for a neighbour's edge where there is no neighbour.
ANY = -1

# An option with more pairs of neighbours than this is taken to fit a block, without a look.
_MOST_PROBED = 100


class Kinds:
    """The options of a puzzle. The lists are indexed by option, but `stock` by kind."""

    def __init__(self, edges: Edges) -> None:
        borders, first_pose, option_of = np.unique(
            edges.borders, axis=0, return_index=True, return_inverse=True
        )
        self.option_of_pose: Integers = option_of.ravel()
        # A kind goes by the number of its first option.
        kind_of_tile = self.option_of_pose.reshape(-1, 8).min(axis=1)
        self.stock: list[int] = np.bincount(kind_of_tile).tolist()
        self.kind: list[int] = kind_of_tile[first_pose // 8].tolist()
        self.border: list[list[int]] = borders.tolist()
        self._kind_of_tile: list[int] = kind_of_tile.tolist()

        # The options by the edges that they need above and to the left.
        self.fitting: dict[tuple[int, int], list[int]] = {}
        for option, (top, _, _, left) in enumerate(self.border):
            for key in (top, left), (top, ANY), (ANY, left):
                self.fitting.setdefault(key, []).append(option)

        on_rim = self._sides_on_rim()
        tile, sides = first_pose[:, None] // 8, READING[first_pose % 8] % 4
        self.pattern: list[list[int]] = edges.patterns[tile, sides].tolist()
        # The sides that must face outwards, with bit 1 << side for each.
        self.outward: list[int] = (on_rim[tile, sides] @ (1 << np.arange(4))).tolist()
        self.certain_corners = int((on_rim.sum(axis=1) >= 2).sum())
        undecided = edges.patterns[~on_rim]
        self.spare_rim = edges.spare_rim(undecided, taken=int(on_rim.sum()))
        self.odd_patterns = set(np.flatnonzero(np.bincount(undecided) % 2).tolist())

    def first_options(self) -> list[int]:
        """Options for the top left cell: enough to meet every layout in some orientation."""
        corner = 1 << TOP | 1 << LEFT
        options = [
            option
            for option, (top, right, bottom, left) in enumerate(self.border)
            if (top, right) <= (left, bottom)  # or else its mirror image in the diagonal
        ]
        for option in options:
            if self.outward[option] == corner:
                return [other for other in options if self.kind[other] == self.kind[option]]
        return sorted(options, key=self._rim_likeness, reverse=True)

    def layout(self, options: Integers) -> Layout:
        """A grid of options filled with actual tiles."""
        unused = defaultdict(list)
        for tile, kind in enumerate(self._kind_of_tile):
            unused[kind].append(tile)
        tiles = np.array([unused[self.kind[option]].pop() for option in options.ravel().tolist()])
        fits = self.option_of_pose.reshape(-1, 8)[tiles] == options.reshape(-1, 1)
        layout: Layout = (8 * tiles + fits.argmax(axis=1)).reshape(options.shape)
        return layout

    def _rim_likeness(self, option: int) -> int:
        return sum(
            2 if self.outward[option] >> side & 1 else pattern in self.odd_patterns
            for side, pattern in zip(SIDES, self.pattern[option], strict=True)
            if side in (TOP, LEFT)
        )

    def _sides_on_rim(self) -> NDArray[np.bool_]:
        """[tile, side]: an edge inside the image lies in a 2×2 block, so the others cannot."""
        opens_block = np.array([self._opens_block(option) for option in range(len(self.border))])
        tiles, orientations = np.nonzero(opens_block[self.option_of_pose].reshape(-1, 8))
        on_rim = np.ones((len(self._kind_of_tile), 4), bool)
        on_rim[tiles, READING[orientations, RIGHT] % 4] = False
        return on_rim

    def _opens_block(self, option: int) -> bool:
        """Whether the option may be the top left of four tiles that fit."""
        border = self.border
        beside = list(islice(self._others(option, ANY, border[option][RIGHT]), _MOST_PROBED + 1))
        below = list(islice(self._others(option, border[option][BOTTOM], ANY), _MOST_PROBED + 1))
        if len(beside) * len(below) > _MOST_PROBED:
            return True
        return any(
            self._in_stock(option, second, third, fourth)
            for second, third in product(beside, below)
            for fourth in self.fitting.get((border[second][BOTTOM], border[third][RIGHT]), ())
        )

    def _others(self, option: int, top: int, left: int) -> Iterator[int]:
        kind = self.kind[option]
        for other in self.fitting.get((top, left), ()):
            if self.kind[other] != kind or self.stock[kind] > 1:
                yield other

    def _in_stock(self, *options: int) -> bool:
        kinds = [self.kind[option] for option in options]
        return all(kinds.count(kind) <= self.stock[kind] for kind in kinds)
