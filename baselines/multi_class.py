"""Every sense seen in training is a class, predicted from the sentence's and the acronym's vectors.

ContextAD's section 2.1.2, after Veyseh, Dernoncourt, Tran and Nguyen (COLING 2020), with a
transformer in the place of their LSTM and graph network. The expansion's words are never read.
"""

import json
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor, nn

from baselines.common.neural.encoder import Encoder
from baselines.common.neural.fine_tuned import FineTuned
from baselines.common.neural.items import Inputs, Item
from baselines.common.neural.network import Network
from baselines.common.neural.tokens import Passage
from benchmark.core.examples import Labelled
from benchmark.core.pairs import Pairs

CLASSES_FILE = "classes.json"
NO_CLASS = 0
NO_CLASS_SCORE = -1000.0


class MultiClass(FineTuned):
    classes: dict[str, int] = {}

    def fit(self, train: Labelled, validation: Labelled) -> None:
        self.classes = {sense: number for number, sense in enumerate(sorted(set(train.labels)), 1)}
        vars(self).pop("network", None)  # Its size depends on the classes.
        super().fit(train, validation)

    def inputs(self, pairs: Pairs) -> Inputs:
        classes = [self.classes.get(sense, NO_CLASS) for sense in pairs.others]
        return Inputs(Passage(pairs.sentence, marks=(pairs.span,)), classes)

    def new_network(self, encoder: Encoder) -> Network:
        return Classifier(encoder, len(self.classes) + 1)

    def load(self, folder: Path) -> None:
        if (folder / CLASSES_FILE).exists():  # Stored models may have them here, and not as state.
            self.classes = json.loads((folder / CLASSES_FILE).read_bytes())
        super().load(folder)


class Classifier(Network):
    """A linear layer over all senses, of which only the acronym's own rows are computed."""

    def __init__(self, encoder: Encoder, classes: int) -> None:
        super().__init__(encoder)
        # From zero, because a rare class gets too few steps to outgrow random weights.
        self.weights = nn.Parameter(torch.zeros(classes, 2 * encoder.width))

    def scores(self, items: Sequence[Item]) -> Tensor:
        states, (sentences, numbers) = self.encode(items), self.pairs(items)
        vectors = torch.cat([states.mean(sentences), states.marked(sentences)], dim=1)
        classes = self.tensor(numbers)
        logits = (vectors * self.weights.index_select(0, classes)).sum(dim=1)
        return logits.masked_fill(classes == NO_CLASS, NO_CLASS_SCORE)
