"""Labelled examples and a dictionary, from the definitions in a corpus."""
