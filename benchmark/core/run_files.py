"""What a run leaves behind: its scores and the record of how they were made."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from benchmark.core.documents import Document, Record
from benchmark.core.errors import BenchmarkError
from benchmark.core.examples import Example, Scores
from benchmark.core.recipe import Recipe

SCORES_FILE, COMPACT_SCORES_FILE = "scores.json", "scores.json.xz"
RECORD_FILE = "run.json"
RECIPE_FILE = "recipe.json"


class ScoreSet(Record):
    """One model's scores on one split with one dictionary, by example id, in dictionary order."""

    split: str
    seed: int
    num: int
    data_hash: str
    scores: dict[str, list[float]]


class StoredScores(Document):
    FORMAT = "adbench-scores"
    COMPACT = True

    sets: list[ScoreSet]

    def store(self, folder: Path, *, compact: bool = False) -> Path:
        """Write the folder's scores. Compact ones take a fifth of the room, and rank alike."""
        sets = list(map(_compact, self.sets)) if compact else []
        file = folder / (COMPACT_SCORES_FILE if compact else SCORES_FILE)
        (StoredScores(sets=sets) if compact else self).write(file)
        return file


def scores_file(folder: Path) -> Path:
    compact = folder / COMPACT_SCORES_FILE
    return compact if compact.exists() else folder / SCORES_FILE


def _compact(part: ScoreSet) -> ScoreSet:
    """The scores to five significant digits, or to as many more as keep an example's apart.

    Those with padding, which take most of the room, start from three.
    """

    def shortened(row: list[float]) -> list[float]:
        tries = (
            [float(f"{x:.{digits}g}") for x in row] for digits in range(3 if part.num else 5, 9)
        )
        return next((short for short in tries if len(set(short)) == len(set(row))), row)

    return part.model_copy(update={"scores": {n: shortened(x) for n, x in part.scores.items()}})


def by_id(examples: Sequence[Example], scores: Sequence[Scores]) -> dict[str, list[float]]:
    """Scores as they are stored: to nine significant digits, which tell all float32s apart."""
    return {
        example.id: [float(f"{score:.9g}") for score in row]
        for example, row in zip(examples, scores, strict=True)
    }


class Details(Record):
    """What a method may say about itself from `details()`. Everything is optional."""

    parameters: int | None = None
    revision: str | None = None
    device: str | None = None
    precision: str | None = None
    threads: int | None = None
    trainer: str | None = None
    peak_device_mb: float | None = None
    best_step: int | None = None
    pairs_seen: int | None = None
    truncated: int | None = None
    """How many examples of the last `score` call were cut to the token limit."""
    shortlist: int | None = None
    """The most candidates that are scored in full. Any others rank below those."""
    tokens: int | None = None
    """The tokens sent to and received from an endpoint, in all."""
    invalid_answers: int | None = None
    """Answers that were no candidate, in all."""
    unanswered: int | None = None
    """Questions that an endpoint refused, or whose reply it cut off, in all."""
    curves: dict[str, list[tuple[int, float]]] = {}
    resumed_seconds: float = 0
    resumed_cpu_seconds: float = 0
    """Training done before an interruption, which the stage's own clocks did not see."""

    @property
    def steps(self) -> int | None:
        """The steps of training, of which the last is always validated."""
        return max((step for step, _ in self.curves.get("validation_f1", [])), default=None)


class Usage(Record):
    """The time and memory that one training took."""

    train_seconds: float
    train_cpu_seconds: float
    score_seconds: float
    score_cpu_seconds: float
    scored_examples: int
    peak_memory_mb: float


class Fit(Record):
    """One seed's training."""

    seed: int
    cost: Usage
    details: Details


class Borrowed(Record):
    """What a run learnt from, if other profiles had a part in that."""

    trained_in: str | None
    examples: dict[str, int]
    """The training examples, by their profile."""
    test_senses: int
    seen_senses: int
    """How many of the test set's gold senses they have, whatever the case and spaces."""


class TrainingRecord(Document):
    FORMAT = "adbench-run"

    method: str
    options: dict[str, Any]
    num: int
    data_hash: str
    fits: list[Fit]
    hardware: str
    versions: dict[str, str]
    recipe: Recipe = Recipe()
    borrowed: Borrowed | None = None
    commit: str | None = None
    """The git commit. It ends in `-dirty` if code or parameters had uncommitted changes."""

    @property
    def training(self) -> dict[str, Any]:
        """The method's `training` option, if it has one."""
        return found if isinstance(found := self.options.get("training"), dict) else {}

    @property
    def models(self) -> list[dict[str, Any]]:
        """The options that name a pretrained model."""
        return [x for x in self.options.values() if isinstance(x, dict) and "model" in x]

    @property
    def train_share(self) -> float:
        return self.recipe.train_share


def record_in(folder: Path) -> TrainingRecord | None:
    with suppress(BenchmarkError):
        return TrainingRecord.read(folder / RECORD_FILE)
    return None
