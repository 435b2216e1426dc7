"""The words, table file, views and buttons of mysteries, for any game of moves."""
