"""ContextAD: two Siamese towers, and a weighted sum of their cosines.

Ou, Yao, Luo, Li and Chen, "ContextAD", International Journal of Intelligent Systems, 2023, section
4.4. A profile that has both towers as runs gets this fusion from their stored scores, as
`contextad-ENCODER`, and trains nothing twice. This class trains the towers itself, and hands them
to the same fusion: benchmark/core/weighting.py.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from baselines.common.attributes import load_attributes, save_attributes
from baselines.common.neural.siamese import Siamese
from baselines.common.options import Pretrained, Training
from benchmark.core.examples import Example, Labelled, Scores
from benchmark.core.metrics import Floats, measure_scores
from benchmark.core.pairs import PAIR_KINDS
from benchmark.core.run_files import Details
from benchmark.core.weighting import SENTENCE_WEIGHTS, best_weight, f1_by_weight, fuse

_SUMMED = ("parameters", "resumed_seconds", "resumed_cpu_seconds")


class ContextAD:
    """Both towers and their fusion as one method. A profile gives it `fusion.sentence_weights`."""

    scores_candidates_independently = True

    def __init__(
        self,
        encoder: Pretrained,
        training: Training,
        seed: int,
        checkpoints: Path | None = None,
        head: Literal["cosine", "softmax"] = "cosine",
        margin: Annotated[float, Field(gt=0)] = 0.5,
        beta: Annotated[float, Field(ge=0)] = 1.0,
        scored_by: Literal["head", "cosine"] = "head",
        sentence_weights: Annotated[list[float], Field(min_length=1)] = SENTENCE_WEIGHTS,
    ) -> None:
        self.sentence_weights, self.towers = sentence_weights, {}
        for kind in PAIR_KINDS:
            folder = checkpoints / kind if checkpoints else None
            self.towers[kind] = Siamese(
                encoder, training, seed, folder, head, margin, beta, scored_by
            )
            self.towers[kind].pair_kind = kind

    def load_pretrained(self) -> None:
        for tower in self.towers.values():
            tower.load_pretrained()

    def fit(self, train: Labelled, validation: Labelled) -> None:
        def f1_of(scores: Floats) -> float:
            return measure_scores(validation, _by_example(scores, validation.examples)).f1

        for tower in self.towers.values():
            tower.fit(train, validation)
        curve = f1_by_weight(*self._scores(validation.examples), self.sentence_weights, f1_of)
        self.sentence_weight = best_weight(self.sentence_weights, curve)

    def score(self, examples: Sequence[Example]) -> list[Scores]:
        return _by_example(fuse(*self._scores(examples), self.sentence_weight), examples)

    def details(self) -> Details:
        towers = {kind: tower.details() for kind, tower in self.towers.items()}
        sums = {name: sum(getattr(each, name) for each in towers.values()) for name in _SUMMED}
        curves = {
            f"{kind}_{name}": points
            for kind, each in towers.items()
            for name, points in each.curves.items()
        }
        return towers["sentence"].model_copy(update=sums | {"curves": curves, "best_step": None})

    def save(self, folder: Path) -> None:
        for kind, tower in self.towers.items():
            tower.save(folder / kind)
        save_attributes({"sentence_weight": self.sentence_weight}, folder)

    def load(self, folder: Path) -> None:
        for kind, tower in self.towers.items():
            tower.load(folder / kind)
        self.sentence_weight = load_attributes(folder)["sentence_weight"]

    def _scores(self, examples: Sequence[Example]) -> tuple[Floats, Floats]:
        """Each tower's scores, with all examples' candidates in one row."""
        interpretation, sentence = (tower.score(examples) for tower in self.towers.values())
        return np.concatenate(interpretation), np.concatenate(sentence)


def _by_example(scores: Floats, examples: Sequence[Example]) -> list[Scores]:
    ends = np.cumsum([len(example.candidates) for example in examples])
    return [row.tolist() for row in np.split(scores, ends[:-1])]
