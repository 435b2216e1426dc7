"""Telling the players apart by their voices."""

from dataclasses import dataclass


@dataclass(frozen=True)
class KnownVoices:
    """What the ear needs to name a speaker."""
