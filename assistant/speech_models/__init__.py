"""Getting, checking and keeping speech models."""
