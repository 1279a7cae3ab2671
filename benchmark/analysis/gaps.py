"""What a report has to say about the scores that it leaves out."""

from collections import defaultdict
from dataclasses import dataclass, field

from benchmark.core.documents import Document, Record

REUSED_FILE = "runs/reused.json"


class Reuse(Record):
    """An entry of version 0.2's reused.json, which is kept so that the file opens."""

    scores: str
    commit: str | None
    same_recipe: bool


class Reused(Document):
    FORMAT = "adbench-reused"

    stages: dict[str, Reuse] = {}


@dataclass(frozen=True)
class Gaps:
    missing: dict[str, str] = field(default_factory=dict)
    """Why a stage, such as `train@bm25`, has no current scores."""
    # These two stay empty, and are kept for code written for version 0.2.
    other_options: list[str] = field(default_factory=list)
    reused: dict[str, Reuse] = field(default_factory=dict)

    def describe_missing(self) -> str:
        """The missing stages with their causes. A run that was not trained is named once."""
        by_cause = defaultdict(list)
        for stage, cause in self.missing.items():
            training = stage.replace("sensitivity@", "train@")
            if training == stage or training not in self.missing:
                by_cause[cause.rstrip(".")].append(stage)
        return "; ".join(f"{', '.join(stages)} ({cause})" for cause, stages in by_cause.items())
