"""Phones as microphones and earphones: who holds a seat, what they send, and what the table is told of it."""
