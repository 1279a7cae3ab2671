"""Following a training from outside, as MLflow and `--estimate` do."""

from typing import NamedTuple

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
