"""Dice as data: what is rolled, how it is read, and the odds of each result."""
