"""The notation, its graph, and matching exact wordings."""
