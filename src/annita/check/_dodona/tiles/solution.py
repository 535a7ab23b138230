"""A plain solution to the tile exercise: a corner has two edges that fit no other tile."""

from collections import Counter
from pathlib import Path


def edges(rows: list[str]) -> list[str]:
    left = "".join(row[0] for row in rows)
    right = "".join(row[-1] for row in rows)
    return [min(edge, edge[::-1]) for edge in (rows[0], rows[-1], left, right)]


def corners(path: str) -> int:
    tiles = {}
    for block in Path(path).read_text().strip().split("\n\n"):
        heading, *rows = block.split("\n")
        tiles[int(heading[5:-1])] = edges(rows)
    counts = Counter(edge for tile in tiles.values() for edge in tile)
    product = 1
    for number, tile in tiles.items():
        if sum(counts[edge] == 1 for edge in tile) == 2:
            product *= number
    return product
