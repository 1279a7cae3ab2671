"""The vocabulary of the task: examples, pairs, the metric, and the files that a run leaves."""
