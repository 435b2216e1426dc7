"""Words and values, with no game."""
