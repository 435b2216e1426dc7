"""The table display, the players' pages and the chronicle. They name no game."""
