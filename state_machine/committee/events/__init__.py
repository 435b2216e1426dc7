"""What the rules tell the table, by topic."""
