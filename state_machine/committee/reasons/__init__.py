"""Why the rules refuse a command, by topic."""
