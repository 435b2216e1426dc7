"""What games of moves and abilities share: moves, bands, advantage and Conditions."""
