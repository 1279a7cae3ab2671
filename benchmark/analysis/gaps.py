"""What a report has to say about the scores that it leaves out."""

from collections import defaultdict
from collections.abc import Mapping


def describe_missing(missing: Mapping[str, str]) -> str:
    """Stages, such as `train@bm25`, with their causes. A run that was not trained is named once."""
    by_cause = defaultdict(list)
    for stage, cause in missing.items():
        training = stage.replace("sensitivity@", "train@")
        if training == stage or training not in missing:
            by_cause[cause.rstrip(".")].append(stage)
    return "; ".join(f"{', '.join(stages)} ({cause})" for cause, stages in by_cause.items())
