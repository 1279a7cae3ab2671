"""Following a training from outside, as MLflow and `--estimate` do."""

from typing import NamedTuple

CHECKPOINT_BYTES_PER_SECOND = 1e6
"""A checkpoint is followed by this little writing: BERT-base's by half an hour without one."""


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
        """This must not fail, or it stops the training."""

    def has_seen_enough(self) -> bool:
        """If so, training validates once more and ends."""
        return False


watchers: list[Watcher] = []
