"""Mysteries, their Clues and Questions, and the roll that answers one, for any game of moves."""
