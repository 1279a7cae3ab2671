"""From the files that people publish to splits, padded dictionaries and pair sets."""
