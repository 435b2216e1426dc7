"""Vosk, the small ear that every game starts on: its grammars, its proposals, and its free readings."""
