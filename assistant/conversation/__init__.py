"""The conversation: what was heard goes to the rules, and what happened is told."""
