"""A weighted sum of two runs' stored scores: ContextAD's two towers, or any declared pair."""

from collections.abc import Sequence

import numpy as np

from benchmark.analysis.answers import Answers
from benchmark.analysis.run_names import FUSED, encoder_of, is_fused
from benchmark.analysis.score_reader import ScoreReader
from benchmark.core.documents import Derived, Record
from benchmark.core.errors import BenchmarkError
from benchmark.core.metrics import Floats
from benchmark.core.prepared import SCORED_SPLITS, UNPADDED
from benchmark.core.weighting import best_weight, f1_by_weight, fuse

FUSION_FILE = "fusion.json"


class Choice(Record):
    """The weight of one pair of runs, and the curves that it stands on."""

    encoder: str
    """The encoder, if this is ContextAD. For a declared fusion it is empty."""
    seed: int
    num: int
    """The Num that the runs were trained at."""
    sentence_weight: float
    """The weight of the second run, which in ContextAD is the sentence tower."""
    validation_f1: list[float]
    test_f1: list[float]
    name: str = ""
    parts: list[str] = []
    scales: tuple[float, float] = (1, 1)
    """What each run's scores are divided by."""

    @property
    def run(self) -> str:
        return self.name or f"{FUSED}-{self.encoder}"

    def fused(self, first: Floats, second: Floats, weight: float | None = None) -> Floats:
        weight = self.sentence_weight if weight is None else weight
        return fuse(first / self.scales[0], second / self.scales[1], weight)


class Fusion(Derived):
    FORMAT = "adbench-fusion"
    COMPACT = True

    sentence_weights: list[float]
    choices: list[Choice]

    def of_run(self, run: str, seed: int | None = None, num: int = UNPADDED) -> Choice:
        """The choice for a run, by default for its first seed."""
        for choice in self.choices:
            if (choice.run, choice.num) == (run, num) and seed in (None, choice.seed):
                return choice
        raise BenchmarkError(f"{run} has not been fused yet. Run `adbench report` for its profile.")


def choose_weights(
    store: ScoreReader, sentence_weights: Sequence[float], lent: Sequence[Choice] = ()
) -> Fusion:
    """Choose each fusion's weight on validation. The test curve is kept only to be drawn.

    The `lent` choices were made in the profiles that trained their parts, and stand.
    """
    curves: dict[str, list[float]] = {"validation_f1": [], "test_f1": []}
    choices = [choice.model_copy(update=curves) for choice in lent]
    fusion = Fusion(sentence_weights=sorted(set(sentence_weights)), choices=choices)
    for run in [run for run in store.fusions if all(run != choice.run for choice in lent)]:
        if not store.key.uses("validation"):
            raise BenchmarkError("A fusion's weight is chosen on validation. Give data.validation.")
        seeds, nums = store.seeds_of(run), store.key.nums if store.is_retrained(run) else []
        for seed, num in [(seed, UNPADDED) for seed in seeds] + [(seeds[0], n) for n in nums]:
            fusion.choices.append(_choose(store, fusion, run, seed, num))
    return fusion


def scores_of(
    store: ScoreReader,
    fusion: Fusion,
    run: str,
    split: str,
    seed: int,
    num: int = UNPADDED,
    retrained: bool = False,
    weight: float | None = None,
) -> Floats:
    """Any run's scores. A fusion keeps its weight under padding, unless it is given another."""
    if run not in store.fusions:
        return store.scores(run, split, seed=seed, num=num, retrained=retrained)
    choice = fusion.of_run(run, seed, num if retrained else UNPADDED)
    return choice.fused(*_of_parts(store, fusion, run, split, seed, num, retrained), weight)


def _of_parts(
    store: ScoreReader, fusion: Fusion, run: str, split: str, seed: int, num: int, retrained: bool
) -> tuple[Floats, Floats]:
    place, parts = store.seeds_of(run).index(seed), store.fusions[run]
    first, second = (
        scores_of(store, fusion, part, split, seeds[place % len(seeds)], num, retrained)
        for part, seeds in zip(parts, map(store.seeds_of, parts), strict=True)
    )
    return first, second


def _choose(store: ScoreReader, fusion: Fusion, run: str, seed: int, num: int) -> Choice:
    answers = {split: store.answers(split, num) for split in SCORED_SPLITS}
    scores = {s: _of_parts(store, fusion, run, s, seed, num, num != UNPADDED) for s in answers}
    # The paper adds its two cosines as they are. Other runs' scores have units of their own.
    first_scale, second_scale = (
        1 if is_fused(run) else typical_range(part, answers["validation"])
        for part in scores["validation"]
    )

    def curve(split: str) -> list[float]:
        first, second = scores[split][0] / first_scale, scores[split][1] / second_scale
        return f1_by_weight(first, second, fusion.sentence_weights, answers[split].f1)

    validation = curve("validation")
    return Choice(
        encoder=encoder_of(run) if is_fused(run) else "",
        seed=seed,
        num=num,
        sentence_weight=best_weight(fusion.sentence_weights, validation),
        validation_f1=validation,
        test_f1=curve("test"),
        name=run,
        parts=store.fusions[run],
        scales=(first_scale, second_scale),
    )


def typical_range(scores: Floats, answers: Answers) -> float:
    """The median gap between an example's best and worst score."""
    highest, lowest = (pick.reduceat(scores, answers.starts) for pick in (np.maximum, np.minimum))
    gaps = (highest - lowest)[highest > lowest]
    return float(np.median(gaps)) if len(gaps) else 1.0
