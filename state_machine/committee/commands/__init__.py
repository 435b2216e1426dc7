"""What the table can ask of the rules, by topic."""
