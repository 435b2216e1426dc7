"""A sitting at the table: what was heard goes to the rules, and what happened is told."""
