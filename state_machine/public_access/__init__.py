"""The rules of Public Access."""
