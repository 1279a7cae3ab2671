"""The vocabulary of the task. Training depends on this package, so an edit here retrains."""
