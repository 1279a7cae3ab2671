"""Expanding the acronyms in a user's own text."""
