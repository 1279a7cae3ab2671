"""Rank a sense by how close the sentence is to its expansion and to its training examples.

adbench's own method; docs/methods.md has the ablation. An encoder is fine-tuned with a softmax over
the candidates. It then reads each sentence once, however many candidates there are, and a linear
ranker weighs `FEATURES`. The ranker is fitted on validation, because the encoder has seen the
training examples and looks too good on them.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import normalize

from baselines.common.attributes import load_attributes, save_attributes
from baselines.common.neural.encoder import Encoder, States
from baselines.common.neural.fine_tuned import FineTuned
from baselines.common.neural.items import Inputs, Item
from baselines.common.neural.network import Network
from baselines.common.neural.tokens import Passage
from baselines.common.options import Pretrained, Training
from baselines.common.ranking import fit_ranker, tf_idf
from baselines.common.words import WORD
from benchmark.core.examples import Example, Labelled, Scores
from benchmark.core.metrics import Floats
from benchmark.core.pairs import Pairs

FEATURES = (
    "sentence to expansion",
    "acronym to expansion",
    "letters shared with expansion",
    "sentence to expansion, if no exemplar",
    "has an exemplar",
    "log count of exemplars",
    "nearest exemplar",
    "centroid of exemplars",
    "nearest exemplar by words",
    "mean exemplar by words",
)
SOFTMAX_SCALE = 20
_LEARNED = ("words", "letters", "places", "exemplar_vectors", "exemplar_words", "weights")


class ExemplarRanker(FineTuned):
    """Where test acronyms never occur in training, `exemplars: false` saves encoding them."""

    def __init__(
        self,
        encoder: Pretrained,
        training: Training,
        seed: int,
        checkpoints: Path | None = None,
        exemplars: bool = True,
    ) -> None:
        super().__init__(encoder, training, seed, checkpoints)
        self.exemplars = exemplars

    def inputs(self, pairs: Pairs) -> Inputs:
        sentence = Passage(pairs.sentence, marks=(pairs.span,))
        return Inputs(sentence, [Passage(sense) for sense in pairs.others])

    def new_network(self, encoder: Encoder) -> Network:
        return Matcher(encoder)

    def fit(self, train: Labelled, validation: Labelled) -> None:
        super().fit(train, validation)
        texts = [example.text for example in train.examples]
        self.words = tf_idf(token_pattern=WORD).fit(texts)
        self.letters = tf_idf(analyzer="char_wb", ngram_range=(4, 4)).fit(texts)
        self.places: dict[str, list[int]] = defaultdict(list)
        self.exemplar_vectors: Any = None
        self.exemplar_words: Any = None
        if self.exemplars:
            for place, label in enumerate(train.labels):
                self.places[label].append(place)
            self.exemplar_vectors = self._context_vectors(train.examples)[:, 0].copy()
            self.exemplar_words = self.words.transform(texts)
        gold = [example.candidates.index(label) for example, label in validation]
        self.weights = fit_ranker(self.features(validation.examples), gold)

    def score(self, examples: Sequence[Example]) -> list[Scores]:
        return [(table @ self.weights).tolist() for table in self.features(examples)]

    def features(self, examples: Sequence[Example]) -> list[Floats]:
        """For each example, a row of `FEATURES` per candidate."""
        senses = sorted({sense for example in examples for sense in example.candidates})
        row_of = {sense: row for row, sense in enumerate(senses)}
        sense_vectors, sense_letters = self._sense_vectors(senses), self.letters.transform(senses)
        texts = [example.text for example in examples]
        words, letters = self.words.transform(texts), self.letters.transform(texts)
        tables = []
        for place, vectors in enumerate(self._context_vectors(examples)):
            candidates = examples[place].candidates
            rows = [row_of[sense] for sense in candidates]
            cosines = sense_vectors[rows] @ vectors.T
            shared_letters = sense_letters[rows].multiply(letters[place]).sum(axis=1)
            known = np.array([self._to_exemplars(s, vectors[0], words[place]) for s in candidates])
            if_unknown = cosines[:, 0] * (1 - known[:, 0])
            tables.append(np.column_stack([cosines, np.ravel(shared_letters), if_unknown, known]))
        return tables

    def save(self, folder: Path) -> None:
        super().save(folder)
        save_attributes({name: getattr(self, name) for name in _LEARNED}, folder)

    def load(self, folder: Path) -> None:
        super().load(folder)
        state = load_attributes(folder)
        vars(self).update({name: state[name] for name in _LEARNED})

    def _to_exemplars(self, sense: str, vector: Floats, words: Any) -> list[float]:
        """The last six of `FEATURES`."""
        if not (places := self.places.get(sense)):
            return [0.0] * 6
        vectors = self.exemplar_vectors[places]
        cosines = vectors @ vector
        centroid = cosines.mean() / np.linalg.norm(vectors.mean(axis=0))
        by_words = self.exemplar_words[places][:, words.indices] @ words.data
        return [1, np.log1p(len(places)), cosines.max(), centroid, by_words.max(), by_words.mean()]

    def _context_vectors(self, examples: Sequence[Example]) -> Floats:
        items = self.items([replace(example, candidates=()) for example in examples])
        return self.infer(lambda batch: _contexts(self.network.encode(batch), batch), items)

    def _sense_vectors(self, senses: Sequence[str]) -> Floats:
        def encode(batch: Sequence[Item]) -> Tensor:
            return normalize(self.network.encode(batch).mean([item.context for item in batch]))

        tokens = self.network.encoder.tokenize(map(Passage, senses))
        return self.infer(encode, [Item(tokens[Passage(sense)], ()) for sense in senses])


class Matcher(Network):
    def scores(self, items: Sequence[Item]) -> Tensor:
        states = self.encode(items)
        contexts = _contexts(states, [item for item in items for _ in item.candidates]).mean(dim=1)
        senses = normalize(states.mean([sense for item in items for sense in item.candidates]))
        return SOFTMAX_SCALE * (contexts * senses).sum(dim=1)


def _contexts(states: States, items: Sequence[Item]) -> Tensor:
    """`[items, 2, width]`: unit vectors of the sentence, and of the acronym in it."""
    sentences = states.mean([item.context for item in items])
    acronyms = states.spans([(item.context, item.context.marks[0]) for item in items])
    return normalize(torch.stack([sentences, acronyms], dim=1), dim=2)
