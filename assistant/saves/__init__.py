"""Keeping games on disk."""
