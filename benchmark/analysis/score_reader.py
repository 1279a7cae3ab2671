"""The stored scores of a profile's runs."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache, partial
from itertools import chain
from pathlib import Path

import numpy as np

from benchmark.analysis.answers import Answers
from benchmark.analysis.run_names import BASELINE, FUSED, fused_encoders, parts_of
from benchmark.core.errors import BenchmarkError
from benchmark.core.metrics import Floats
from benchmark.core.prepared import UNPADDED
from benchmark.core.run_files import RECORD_FILE, StoredScores, TrainingRecord, scores_file
from benchmark.data.answer_key import AnswerKey


class ScoreReader:
    """Reads only the runs it is told of: a removed run's files may still be there.

    `run_seeds` has the trained runs, and `padded` those that have scores with padded dictionaries.
    `fusions` are the declared ones, and `variants` has the parent of each run that declares one.
    The `featured` runs stand beside the paper's methods in its tables and figures.
    """

    def __init__(
        self,
        folder: Path,
        key: AnswerKey,
        *,
        run_seeds: Mapping[str, Sequence[int]],
        external: Sequence[str] = (),
        retrained: Collection[str] = (),
        padded: Collection[str] = (),
        fusions: Mapping[str, Sequence[str]] | None = None,
        variants: Mapping[str, str] | None = None,
        featured: Sequence[str] = (),
    ) -> None:
        self.folder, self.key = folder, key
        self.trained, self.external = (trained := list(run_seeds)), external
        self._retrained = retrained if self.key.nums else []
        self.fused_encoders = fused_encoders(trained)
        self.fusions = {run: parts_of(run) for run in (f"{FUSED}-{e}" for e in self.fused_encoders)}
        for name, parts in (fusions or {}).items():
            if all(part in trained or part in self.fusions for part in parts):
                self.fusions[name] = list(parts)
        self.variants = {run: of for run, of in (variants or {}).items() if run in trained}
        for name in self.fusions:
            self._note_fusion_of_variants(name)
        self._run_seeds, self._padded = run_seeds, padded
        self.featured = [run for run in featured if run in (*trained, *self.fusions, *external)]
        self.answers = cache(partial(Answers.of, key))
        self.record, self._read = cache(self._record), cache(self._flat_sets)

    def _note_fusion_of_variants(self, name: str) -> None:
        """Make a fusion with a variant in it a variant too.

        Its parent is the fusion of its parts' parents if there is one, and otherwise that part's
        parent.
        """
        if varied := [part for part in self.fusions[name] if part in self.variants]:
            parents = [self.variants.get(part, part) for part in self.fusions[name]]
            same = (other for other, parts in self.fusions.items() if parts == parents)
            self.variants[name] = next(same, self.variants[varied[0]])

    def trained_parts(self, run: str) -> list[str]:
        """The trained runs behind a fusion, or the run itself."""
        parts = self.fusions.get(run)
        return [*dict.fromkeys(chain(*map(self.trained_parts, parts)))] if parts else [run]

    def seeds_of(self, run: str) -> Sequence[int]:
        """The run's seeds. A fusion pairs its parts' seeds in order; a lone seed goes with all."""
        if run in self.fusions:
            return min(map(self.seeds_of, self.fusions[run]), key=lambda s: (len(s) == 1, len(s)))
        return self._run_seeds.get(run, [0])

    def share_of(self, run: str) -> float:
        """The share of the training set that the run saw."""
        if run in self.external:
            return 1.0
        return min(self.record(part).train_share for part in self.trained_parts(run))

    def baseline_of(self, run: str) -> str | None:
        """A run of `BASELINE` on as much training data."""
        plain = (other for other in self.trained if other not in self.variants)
        baselines = (other for other in plain if self.record(other).method == BASELINE)
        return next((b for b in baselines if self.share_of(b) == self.share_of(run)), None)

    @property
    def full_encoders(self) -> list[str]:
        """The encoders whose towers saw the whole training set here, and are no variants."""
        plain = (e for e in self.fused_encoders if f"{FUSED}-{e}" not in self.variants)
        whole = [encoder for encoder in plain if self.share_of(f"{FUSED}-{encoder}") == 1]
        return whole if self.key.uses("validation") else []

    def nums_of(self, run: str) -> list[int]:
        """The padded dictionaries that the run has scores with."""
        return self.key.nums if set(self.trained_parts(run)) <= set(self._padded) else []

    def is_retrained(self, run: str) -> bool:
        return set(self.trained_parts(run)) <= set(self._retrained)

    @property
    def retrained_encoders(self) -> list[str]:
        return [name for name in self.fused_encoders if self.is_retrained(f"{FUSED}-{name}")]

    def scores(
        self, run: str, split: str, *, seed: int, num: int = UNPADDED, retrained: bool = False
    ) -> Floats:
        """All candidates' scores in one row, in the order of `answers(split, num)`."""
        file = scores_file(self._folder(run, num, retrained))
        own_seed = seed if num == UNPADDED and run not in self.external else None
        usable = [
            (stored, scores)
            for (of_split, of_seed, stored), scores in self._read(file).items()
            if of_split == split and stored >= num and own_seed in (None, of_seed)
        ]
        if not usable:
            raise BenchmarkError(
                f"{file} holds scores for other data, padding or seeds than the profile has now. "
                "Run `adbench repro --reuse` for this profile."
            )
        stored, scores = min(usable, key=lambda found: found[0])
        return scores[self.answers(split, stored).within(num)]

    def _flat_sets(self, file: Path) -> dict[tuple[str, int, int], Floats]:
        """A file's scores by split, seed and Num, without those that do not fit the key."""
        sets = {}
        for part in StoredScores.read(file).sets:
            if part.scores and part.data_hash == self.key.data_hashes.get(part.num):
                answers = self.answers(part.split, part.num)
                rows = [part.scores.get(name, []) for name in answers.key.ids]
                if list(map(len, rows)) == answers.sizes.tolist():
                    flat = np.fromiter(chain.from_iterable(rows), dtype=np.float64)
                    sets[part.split, part.seed, part.num] = flat
        return sets

    def _record(self, run: str, num: int = UNPADDED) -> TrainingRecord:
        return TrainingRecord.read(self._folder(run, num, retrained=num != UNPADDED) / RECORD_FILE)

    def _folder(self, run: str, num: int, retrained: bool) -> Path:
        runs = self.folder / "runs"
        if run in self.external:
            return runs / "predictions" / run
        if retrained:
            return runs / "scalability" / f"{run}-{num}"
        return runs / ("train" if num == UNPADDED else "sensitivity") / run
