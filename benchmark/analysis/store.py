"""The stored scores of a profile's runs."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from pathlib import Path

import numpy as np

from benchmark.analysis.answers import Answers
from benchmark.core.errors import BenchmarkError
from benchmark.core.metrics import Floats
from benchmark.core.splits import UNPADDED
from benchmark.core.stored import RECORD_FILE, SCORES_FILE, RunRecord, StoredScores
from benchmark.data.answer_key import KEY_FILE, AnswerKey

INTERPRETATION, SENTENCE = TOWERS = ("interpretation_combination", "sentence_combination")
BINARY = "binary_classification"
FUSED = "contextad"
THREE_METHODS = (*TOWERS, FUSED)


class Store:
    """Reads only the runs it is told of: a removed run's files may still be there."""

    def __init__(
        self,
        folder: Path,
        *,
        trained: Sequence[str],
        external: Sequence[str],
        seeds: Sequence[int],
        retrained_encoders: Sequence[str],
    ) -> None:
        self.folder = folder
        self.trained, self.external, self.seeds = trained, external, seeds
        self.key = AnswerKey.read(folder / KEY_FILE)
        self.retrained_encoders = retrained_encoders if self.key.nums else []
        self.answers = lru_cache(maxsize=None)(self._answers)
        self._read = lru_cache(maxsize=4)(StoredScores.read)

    @property
    def fused_encoders(self) -> list[str]:
        """The encoders that have both towers."""
        encoders = [encoder_of(run) for run in self.trained if run.startswith(f"{SENTENCE}-")]
        return [encoder for encoder in encoders if f"{INTERPRETATION}-{encoder}" in self.trained]

    def is_retrained(self, run: str) -> bool:
        method, _, encoder = run.partition("-")
        return method in THREE_METHODS and encoder in self.retrained_encoders

    def record(self, run: str, num: int = UNPADDED) -> RunRecord:
        return RunRecord.read(self._folder(run, num, retrained=num != UNPADDED) / RECORD_FILE)

    def scores(
        self, run: str, split: str, *, seed: int, num: int = UNPADDED, retrained: bool = False
    ) -> Floats:
        """Flat, in the order of `answers(split, num)`."""
        file = self._folder(run, num, retrained) / SCORES_FILE
        usable = [
            part
            for part in self._read(file).sets
            if part.split == split
            and part.num >= num
            and (part.seed == seed or run in self.external)
        ]
        stale = BenchmarkError(
            f"{file} holds scores for other data, padding or seeds than the profile has now. "
            "Run `adbench repro` for this profile."
        )
        part = min(usable, key=lambda part: part.num, default=None)
        if part is None or part.data_hash != self.key.data_hashes.get(part.num):
            raise stale
        answers = self.answers(split, num)
        rows = [part.scores.get(name, []) for name in answers.key.ids]
        if [len(row) for row in rows] != self.answers(split, part.num).sizes.tolist():
            raise stale
        cut = (row[:size] for row, size in zip(rows, answers.sizes.tolist(), strict=True))
        return np.fromiter(chain.from_iterable(cut), dtype=np.float64)

    def _answers(self, split: str, num: int) -> Answers:
        return Answers.of(self.key, split, num)

    def _folder(self, run: str, num: int, retrained: bool) -> Path:
        runs = self.folder / "runs"
        if run in self.external:
            return runs / "predictions" / run
        if retrained:
            return runs / "scalability" / f"{run}-{num}"
        return runs / ("train" if num == UNPADDED else "sensitivity") / run


def parts_of(run: str) -> list[str]:
    """The trained runs behind a run: a fused run's two towers, or the run itself."""
    return [f"{tower}-{encoder_of(run)}" for tower in TOWERS] if is_fused(run) else [run]


def is_fused(run: str) -> bool:
    return run.startswith(f"{FUSED}-")


def encoder_of(run: str) -> str:
    return run.partition("-")[2]
