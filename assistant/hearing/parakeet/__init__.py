"""Parakeet TDT, the better ear: its network, and the search for what was said."""
