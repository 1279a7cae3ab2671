"""ContextAD: two Siamese towers, and a weighted sum of their cosines.

Ou, Yao, Luo, Li and Chen, "ContextAD", International Journal of Intelligent Systems, 2023, section
4.4. A profile that has both towers as runs gets this fusion from their stored scores, as
`contextad-ENCODER`, and trains nothing twice. This class is the same method as one model.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from baselines.common.attributes import load_attributes, save_attributes
from baselines.common.neural.siamese import Siamese
from baselines.common.options import Pretrained, Training
from benchmark.core.examples import Example, Labelled, Scores
from benchmark.core.metrics import measure_scores
from benchmark.core.pairs import PAIR_KINDS
from benchmark.core.run_files import Details
from benchmark.core.weighting import best_weight, fuse

SENTENCE_WEIGHTS = [tenths / 10 for tenths in range(11)]
_SUMMED = ("parameters", "resumed_seconds", "resumed_cpu_seconds")


class ContextAD:
    scores_candidates_independently = True

    def __init__(
        self, encoder: Pretrained, training: Training, seed: int, checkpoints: Path | None = None
    ) -> None:
        self.towers = {}
        for kind in PAIR_KINDS:
            tower = Siamese(encoder, training, seed, checkpoints / kind if checkpoints else None)
            tower.pair_kind = kind
            self.towers[kind] = tower

    def load_pretrained(self) -> None:
        for tower in self.towers.values():
            tower.load_pretrained()

    def fit(self, train: Labelled, validation: Labelled) -> None:
        for tower in self.towers.values():
            tower.fit(train, validation)
        cosines = [tower.score(validation.examples) for tower in self.towers.values()]
        f1 = [measure_scores(validation, _fused(cosines, w)).f1 for w in SENTENCE_WEIGHTS]
        self.sentence_weight = best_weight(SENTENCE_WEIGHTS, f1)

    def score(self, examples: Sequence[Example]) -> list[Scores]:
        cosines = [tower.score(examples) for tower in self.towers.values()]
        return _fused(cosines, self.sentence_weight)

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


def _fused(cosines: Sequence[Sequence[Scores]], sentence_weight: float) -> list[Scores]:
    rows = zip(*cosines, strict=True)
    return [fuse(np.array(a), np.array(b), sentence_weight).tolist() for a, b in rows]
