"""The paper's SiameseNet (section 4.3), which both of its towers use."""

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
from benchmark.core.pairs import Pairs


class Siamese(FineTuned):
    """One encoder reads both texts of a pair, with mean pooling.

    The `cosine` head is trained with the contrastive loss (equation 4). The `softmax` head
    (equations 2 and 3) is trained with `cross-entropy + beta * contrastive`, and scores by its
    probability.
    """

    def __init__(
        self,
        encoder: Pretrained,
        training: Training,
        seed: int,
        checkpoints: Path | None = None,
        head: Literal["cosine", "softmax"] = "cosine",
        margin: Annotated[float, Field(gt=0)] = 0.5,
        beta: Annotated[float, Field(ge=0)] = 1.0,
    ) -> None:
        super().__init__(encoder, training, seed, checkpoints)
        self.head, self.margin, self.beta = head, margin, beta

    def inputs(self, pairs: Pairs) -> Inputs:
        return Inputs(Passage(pairs.sentence), [Passage(other) for other in pairs.others])

    def new_network(self, encoder: Encoder) -> Network:
        if self.head == "softmax":
            return SoftmaxTower(encoder, self.margin, self.beta)
        return CosineTower(encoder, self.margin)

    def to_score(self, outputs: NDArray[np.float64]) -> NDArray[np.float64]:
        return expit(outputs) if self.head == "softmax" else outputs


class CosineTower(Network):
    listwise = False

    def __init__(self, encoder: Encoder, margin: float) -> None:
        super().__init__(encoder)
        self.margin = margin

    def embed(self, items: Sequence[Item]) -> tuple[Tensor, Tensor]:
        """The paper's u and v, one row per pair."""
        return self._embed_with_labels(items)[:2]

    def stock_kind(self) -> Literal["tower"] | None:
        return "tower" if type(self) is CosineTower else None

    def scores(self, items: Sequence[Item]) -> Tensor:
        return cosine_similarity(*self.embed(items))

    def loss(self, items: Sequence[Item]) -> Tensor:
        if type(self).embed is not CosineTower.embed:  # a subclass pools in its own way
            return self.contrastive(*self.embed(items), self.labels(items))
        return self.contrastive(*self._embed_with_labels(items))

    def contrastive(self, u: Tensor, v: Tensor, labels: Tensor) -> Tensor:
        """Equation 4 on the cosine distance, halved as in sentence-transformers."""
        distance = 1 - cosine_similarity(u, v)
        return torch.where(labels == 1, distance, relu(self.margin - distance)).square().mean() / 2

    def _embed_with_labels(self, items: Sequence[Item]) -> tuple[Tensor, Tensor, Tensor]:
        """The rows of u and v go to the device in one copy with the labels."""
        states = self.encode(items)
        firsts = [states.row_of[item.context] for item in items for _ in item.candidates]
        seconds = [states.row_of[other] for item in items for other in item.candidates]
        sent = self.tensor([*firsts, *seconds, *(label for item in items for label in item.labels)])
        u, v = states.means.index_select(0, sent[: 2 * len(firsts)]).chunk(2)
        return u, v, sent[2 * len(firsts) :]


class SoftmaxTower(CosineTower):
    def __init__(self, encoder: Encoder, margin: float, beta: float) -> None:
        super().__init__(encoder, margin)
        self.beta = beta
        self.classifier = nn.Linear(3 * encoder.width, 2)

    def scores(self, items: Sequence[Item]) -> Tensor:
        """The log-odds that the pair is correct."""
        logits = self._logits(*self.embed(items))
        return logits[:, 1] - logits[:, 0]

    def loss(self, items: Sequence[Item]) -> Tensor:
        (u, v), labels = self.embed(items), self.labels(items)
        return cross_entropy(self._logits(u, v), labels) + self.beta * self.contrastive(
            u, v, labels
        )

    def _logits(self, u: Tensor, v: Tensor) -> Tensor:
        return in_full_precision(self.classifier, torch.cat([u, v, (u - v).abs()], dim=1))
