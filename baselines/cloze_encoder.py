"""A cross-encoder reads the text with each sense in the acronym's place, and picks one.

adbench's own method. The softmax over the candidates, and training on several data sets at once,
follow Weng and others, "ADBCMM", SDU@AAAI-22. With a cased encoder it tells spellings apart.
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from baselines.common.neural.encoder import Encoder
from baselines.common.neural.fine_tuned import FineTuned
from baselines.common.neural.items import Inputs, Item
from baselines.common.neural.network import Network, in_full_precision
from baselines.common.neural.tokens import Passage
from benchmark.core.pairs import Pairs


class ClozeEncoder(FineTuned):
    pair_kind = "sentence"

    def inputs(self, pairs: Pairs) -> Inputs:
        start, end = pairs.span
        acronym, after = pairs.sentence[start:end], len(pairs.sentence) - end
        filled = [Passage(text, acronym, ((start, len(text) - after),)) for text in pairs.others]
        return Inputs(None, filled)

    def new_network(self, encoder: Encoder) -> Network:
        return _Reader(encoder)


class _Reader(Network):
    """One linear layer reads the mean vectors of the sense and of the whole text."""

    def __init__(self, encoder: Encoder) -> None:
        super().__init__(encoder)
        self.head = nn.Linear(2 * encoder.width, 1, bias=False)

    def scores(self, items: Sequence[Item]) -> Tensor:
        states, (_, texts) = self.encode(items), self.pairs(items)
        vectors = torch.cat([states.marked(texts), states.mean(texts)], dim=1)
        return in_full_precision(self.head, vectors).squeeze(1)
