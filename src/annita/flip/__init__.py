"""Sign flips: make one table of +1 and -1 resemble another by negating rows and columns.

`score`, `volgende` and `losOp` are the exercise's functions, and `greedy` tells which flips
`losOp` makes. `best` looks for the lowest score that any flips reach, and for a proof of it.
"""

from annita.flip._exercise import greedy, losOp, score, volgende
from annita.flip._search import best
from annita.flip._solution import Solution
from annita.flip.formats import read_table

__all__ = ["Solution", "best", "greedy", "losOp", "read_table", "score", "volgende"]
