"""The rules of a game that is known only from its table file."""
