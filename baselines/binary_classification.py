"""A cross-encoder reads `[CLS] expansion [SEP] sentence` and says whether the two belong together.

Pan, Song, Wang and Luo, "BERT-based Acronym Disambiguation with Multiple Training Strategies",
SDU@AAAI-21, as ContextAD's section 2.1.4 describes it: without the extra training strategies.
"""

from collections.abc import Sequence
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from baselines.common.neural.encoder import Encoder
from baselines.common.neural.fine_tuned import FineTuned
from baselines.common.neural.items import Inputs, Item
from baselines.common.neural.network import Network, in_full_precision
from baselines.common.neural.tokens import Passage
from benchmark.core.pairs import Pairs

HEAD_DROPOUT = 0.1


class BinaryClassification(FineTuned):
    def inputs(self, pairs: Pairs) -> Inputs:
        return Inputs(None, [Passage(sense, pairs.sentence) for sense in pairs.others])

    def new_network(self, encoder: Encoder) -> Network:
        dropout = self.training.dropout
        return CrossEncoder(encoder, HEAD_DROPOUT if dropout is None else dropout)

    def to_score(self, outputs: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.asarray(expit(outputs))


class CrossEncoder(Network):
    """BERT's sequence classifier: the first token, the pretrained pooler, one logit."""

    listwise = False
    reads_ahead = True

    def __init__(self, encoder: Encoder, dropout: float) -> None:
        super().__init__(encoder)
        self.classifier = nn.Sequential(nn.Dropout(dropout), nn.Linear(encoder.width, 1))

    def scores(self, items: Sequence[Item]) -> Tensor:
        vectors = self.encoder.first_tokens(self.pairs(items)[1])
        pooler = getattr(self.encoder.transformer, "pooler", None)
        if isinstance(pooler, nn.Linear):  # ALBERT's
            vectors = pooler(vectors).tanh()
        elif pooler:
            vectors = pooler(vectors[:, None])
        return in_full_precision(self.classifier, vectors).squeeze(1)

    def stock_kind(self) -> Literal["cross-encoder"] | None:
        return "cross-encoder" if type(self) is CrossEncoder else None

    def loss(self, items: Sequence[Item]) -> Tensor:
        return binary_cross_entropy_with_logits(self.scores(items), self.labels(items).float())
