"""Following a run from outside: progress bars, and watchers such as MLflow and `--estimate`."""

import sys
from typing import Any, NamedTuple

from tqdm import tqdm

CHECKPOINT_BYTES_PER_SECOND = 1e6
"""The average rate at which checkpoints may be written. BERT-base's come every half hour."""


class Event(NamedTuple):
    """What took `seconds`: a `step`, `loss`, `validation`, `checkpoint` or new `best` weights."""

    kind: str
    step: int
    total_steps: int
    seconds: float = 0
    values: dict[str, float] | None = None


class Watcher:
    def seed_starts(self, seed: int) -> None:
        """A stage begins to train this seed."""

    def notice(self, event: Event) -> None:
        """Take note of an event. An exception here would stop the training."""

    def has_seen_enough(self) -> bool:
        """Whether training should validate once more and then end."""
        return False


watchers: list[Watcher] = []


def progress_bar(title: str, total: int, done: int = 0) -> "tqdm[Any]":
    seconds_between_updates = 0.5 if sys.stderr.isatty() else 30  # a log keeps every update
    return tqdm(
        desc=title,
        total=total,
        initial=done,
        leave=False,
        delay=max(seconds_between_updates, 2),
        mininterval=seconds_between_updates,
        maxinterval=60,
        smoothing=0.05,
    )
