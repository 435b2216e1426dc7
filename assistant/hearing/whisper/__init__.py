"""Whisper, which reads where Parakeet is not to be had."""
