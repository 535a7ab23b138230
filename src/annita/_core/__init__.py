"""What every wumpus game shares: cells, knowledge, players, tallies and scenes."""
