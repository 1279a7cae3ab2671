"""Say here in one line how the method works.

Cite its source here. As it stands, it is a bi-encoder: a head turns the vectors of the sentence and
of the acronym into one, which is compared with each sense's.
"""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch.nn.functional import cosine_similarity, cross_entropy

from baselines.common.neural.fine_tuned import (
    Encoder,
    FineTuned,
    Inputs,
    Item,
    Network,
    Pairs,
    Passage,
)
from baselines.common.options import Pretrained, Training


class NewMethod(FineTuned):
    # The run's options in params.yaml are `encoder`, `training`, and any that you add.
    def __init__(
        self,
        encoder: Pretrained,
        training: Training,
        seed: int,
        checkpoints: Path | None = None,
        scale: float = 20.0,
    ) -> None:
        super().__init__(encoder, training, seed, checkpoints)
        self.scale = scale

    def inputs(self, pairs: Pairs) -> Inputs:
        # The texts to encode: one for the example, with the acronym marked, and one for each sense.
        sentence = Passage(pairs.sentence, marks=(pairs.span,))
        return Inputs(sentence, [Passage(sense) for sense in pairs.others])

    def new_network(self, encoder: Encoder) -> Network:
        return _BiEncoder(encoder, self.scale)


class _BiEncoder(Network):
    def __init__(self, encoder: Encoder, scale: float) -> None:
        super().__init__(encoder)
        self.scale, self.head = scale, torch.nn.Linear(encoder.width, encoder.width)

    def scores(self, items: Sequence[Item]) -> torch.Tensor:
        # One number for each candidate of each example, in one row. The highest wins.
        states, (sentences, senses) = self.encode(items), self.pairs(items)
        contexts = states.mean(sentences) + self.head(states.marked(sentences))
        return self.scale * cosine_similarity(contexts, states.mean(senses))

    def loss(self, items: Sequence[Item]) -> torch.Tensor:
        return cross_entropy(self.by_example(self.scores(items), items), self.gold(items))
