"""What an answer to each exercise looks like."""

from annita.check._intake.prolog_source import PROLOG
from annita.check._intake.python_source import FLIP, TILES
from annita.check._intake.walk_source import WALKING

# The first wins a tie. Any program may have a function `corners` or `score`, so those come last.
LANGUAGES = {"wumpus": PROLOG, "walk": WALKING, "tiles": TILES, "flip": FLIP}
# It takes the files that are not plainly another's.
USUAL = "wumpus"
