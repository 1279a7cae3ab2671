"""What a report has to say about scores that are absent, or that this workspace did not make."""

from collections import defaultdict
from dataclasses import dataclass, field

from benchmark.core.documents import Document, Record

REUSED_FILE = "runs/reused.json"


class Reuse(Record):
    scores: str
    """A hash of the scores, so that this note ends with them."""
    commit: str | None
    """That made them; for scores of version 0.1, that stored them."""
    same_recipe: bool


class Reused(Document):
    FORMAT = "adbench-reused"

    stages: dict[str, Reuse] = {}


@dataclass(frozen=True)
class Gaps:
    missing: dict[str, str] = field(default_factory=dict)
    """Why there are no usable scores, by stage, such as `train@bm25`."""
    other_options: list[str] = field(default_factory=list)
    """Runs whose scores were made with other options than the profile has now."""
    reused: dict[str, Reuse] = field(default_factory=dict)

    def describe_missing(self) -> str:
        """A run that was not trained is named once."""
        by_cause = defaultdict(list)
        for stage, cause in self.missing.items():
            training = stage.replace("sensitivity@", "train@")
            if training == stage or training not in self.missing:
                by_cause[cause.rstrip(".")].append(stage)
        return "; ".join(f"{', '.join(stages)} ({cause})" for cause, stages in by_cause.items())
