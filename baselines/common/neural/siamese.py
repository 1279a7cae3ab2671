"""The paper's SiameseNet, equations 1 to 6. Both of its towers are this network.

Their fusion, equation 7, is in benchmark/core/weighting.py.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

import numpy as np
import torch
from numpy.typing import NDArray
from pydantic import Field
from scipy.special import expit
from torch import Tensor, nn
from torch.nn.functional import cosine_similarity, cross_entropy, relu

from baselines.common.neural.encoder import Encoder
from baselines.common.neural.fine_tuned import FineTuned
from baselines.common.neural.items import Inputs, Item
from baselines.common.neural.network import Network, in_full_precision
from baselines.common.neural.tokens import Passage
from baselines.common.options import Pretrained, Training
from benchmark.core.pairs import PairKind, Pairs


class Siamese(FineTuned):
    """A tower: one encoder reads both texts of a pair, and their likeness is the score.

    A pair is the sentence with one sense (equation 5), or with itself after that sense has
    replaced the acronym (equation 6). `pair_kind` says which the tower is trained on. With
    `scored_pairs`, it is tested on the other kind.

    The `cosine` head is the paper's section 5.1.3, and the `softmax` head its equations 2 and 3.
    With `scored_by: cosine`, the softmax head is trained and then not used.
    """

    scoring_options = ("scored_pairs",)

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
        scored_pairs: PairKind | None = None,
    ) -> None:
        super().__init__(encoder, training, seed, checkpoints)
        self.head, self.margin, self.beta = head, margin, beta
        self.scored_pairs = scored_pairs
        self.gives_probability = head == "softmax" and scored_by == "head"

    def inputs(self, pairs: Pairs) -> Inputs:
        return Inputs(Passage(pairs.sentence), [Passage(other) for other in pairs.others])

    def new_network(self, encoder: Encoder) -> Network:
        if self.head == "softmax":
            return SoftmaxTower(encoder, self.margin, self.beta, self.gives_probability)
        return CosineTower(encoder, self.margin)

    def to_score(self, outputs: NDArray[np.float64]) -> NDArray[np.float64]:
        """Turn the softmax head's log-odds into its probability. A cosine stays as it is."""
        return expit(outputs) if self.gives_probability else outputs


class CosineTower(Network):
    listwise = False

    def __init__(self, encoder: Encoder, margin: float) -> None:
        super().__init__(encoder)
        self.margin = margin

    def embed(self, items: Sequence[Item]) -> tuple[Tensor, Tensor]:
        """Equation 1: u and v are the means of the two texts' token vectors, one row per pair."""
        pairs = zip(*self.pairs(items), strict=True)
        vectors = self.encoder([text for pair in pairs for text in pair]).mean()
        return vectors[0::2], vectors[1::2]

    def scores(self, items: Sequence[Item]) -> Tensor:
        return cosine_similarity(*self.embed(items))

    def loss(self, items: Sequence[Item]) -> Tensor:
        return self.contrastive(*self.embed(items), self.labels(items))

    def contrastive(self, u: Tensor, v: Tensor, labels: Tensor) -> Tensor:
        """Equation 4 on the cosine distance, halved as in sentence-transformers."""
        distance = 1 - cosine_similarity(u, v)
        return torch.where(labels == 1, distance, relu(self.margin - distance)).square().mean() / 2

    def stock_kind(self) -> Literal["tower"] | None:
        """The kind that sentence-transformers can train. It would ignore a subclass's changes."""
        return "tower" if type(self) is CosineTower else None


class SoftmaxTower(CosineTower):
    def __init__(
        self, encoder: Encoder, margin: float, beta: float, scores_by_head: bool = True
    ) -> None:
        super().__init__(encoder, margin)
        self.beta, self.scores_by_head = beta, scores_by_head
        self.classifier = nn.Linear(3 * encoder.width, 2)

    def logits(self, u: Tensor, v: Tensor) -> Tensor:
        """Equation 2, before its softmax. The second column is for a correct pair."""
        return in_full_precision(self.classifier, torch.cat([u, v, (u - v).abs()], dim=1))

    def scores(self, items: Sequence[Item]) -> Tensor:
        if not self.scores_by_head:
            return super().scores(items)
        logits = self.logits(*self.embed(items))
        return logits[:, 1] - logits[:, 0]

    def loss(self, items: Sequence[Item]) -> Tensor:
        """Equation 3."""
        (u, v), labels = self.embed(items), self.labels(items)
        return cross_entropy(self.logits(u, v), labels) + self.beta * self.contrastive(u, v, labels)
