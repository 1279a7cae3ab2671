"""Whether a stored result counts: what a run was asked and what it read, against today's."""
