"""The rules of The Committee for the Exploration of Mysteries."""
