"""One game: asking for each move, storing it and telling the watchers."""
