"""Rank a sense by how close the sentence is to its expansion and to its training examples.

adbench's own method; docs/methods.md has its options and their ablation. An encoder is fine-tuned
with a softmax over the candidates. It then reads each sentence once, however many candidates there
are, and a linear ranker weighs `FEATURES`.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

import numpy as np
import torch
from pydantic import Field
from sklearn.model_selection import GroupKFold
from sklearn.preprocessing import normalize as to_unit
from torch import Tensor
from torch.nn.functional import normalize

from baselines.common.neural.encoder import Encoder, States
from baselines.common.neural.fine_tuned import FineTuned
from baselines.common.neural.items import Inputs, Item
from baselines.common.neural.network import Network
from baselines.common.neural.tokens import Passage
from baselines.common.options import Pretrained, Training
from baselines.common.ranking import fit_ranker, tf_idf
from baselines.common.words import WORD
from benchmark.core.errors import BenchmarkError
from benchmark.core.examples import Example, Labelled, Scores, sentence_key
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
"""The ranker's features in order. `neighbours` adds the likeness to the expansion's topic."""
SOFTMAX_SCALE = 20
FOLDS = 10


@dataclass(frozen=True)
class Exemplars:
    """Training sentences as evidence for a sense. Those labelled with it are its exemplars."""

    places: dict[str, list[int]]
    """Each sense's rows in `vectors` and `words`."""
    vectors: Any
    """The sentences' vectors, of unit length."""
    words: Any
    """A sparse matrix of TF-IDF weights."""

    @classmethod
    def of(cls, labels: Sequence[str], vectors: Any, words: Any) -> "Exemplars":
        places = defaultdict(list)
        for place, label in enumerate(labels):
            places[label].append(place)
        return cls(places, vectors, words)

    def count(self, sense: str) -> int:
        return len(self.places.get(sense, ()))

    def likeness(self, sense: str, vector: Floats, words: Any) -> list[float]:
        """Six features of how a sentence resembles the sense's exemplars.

        They are: whether the sense has any, the logarithm of their number, and the sentence's
        likeness to the nearest and to the mean exemplar, first by vector and then by words.
        """
        if not (places := self.places.get(sense)):
            return [0.0] * 6
        vectors = self.vectors[places]
        cosines = vectors @ vector
        centroid = cosines.mean() / np.linalg.norm(vectors.mean(axis=0))
        by_words = self.words[places][:, words.indices] @ words.data
        return [1, np.log1p(len(places)), cosines.max(), centroid, by_words.max(), by_words.mean()]

    def topics(self, senses: Floats, neighbours: int) -> Floats:
        """For each sense's vector, the centroid of the sentences nearest to it, of any acronym."""
        centred = self.centred(self.vectors)
        nearest = (np.argsort(-(self.vectors @ sense))[:neighbours] for sense in senses)
        return np.asarray(to_unit([centred[places].mean(axis=0) for places in nearest]))

    def centred(self, vectors: Floats) -> Floats:
        """The vectors less the mean of all exemplars, at unit length."""
        return np.asarray(to_unit(vectors - self._mean))

    @cached_property
    def _mean(self) -> Floats:
        return np.asarray(self.vectors.mean(axis=0))


class _Senses(NamedTuple):
    row_of: dict[str, int]
    vectors: Floats
    letters: Any


class _Lesson(NamedTuple):
    """One example that the ranker learns from."""

    table: Floats
    gold_row: int
    gold_exemplars: int


class ExemplarRanker(FineTuned):
    """An encoder under a linear ranker.

    Where test acronyms never occur in training, `exemplars: false` saves encoding the training
    sentences.
    """

    def __init__(
        self,
        encoder: Pretrained,
        training: Training,
        seed: int,
        checkpoints: Path | None = None,
        exemplars: bool = True,
        neighbours: Annotated[int, Field(ge=0)] = 0,
        balance: Annotated[float, Field(ge=0, le=1)] = 0,
        fit_on: Literal["validation", "train"] = "validation",
    ) -> None:
        if fit_on == "train" and training.epochs:
            raise BenchmarkError(
                "`fit_on: train` needs training.epochs of 0, because a fine-tuned encoder looks "
                "too good on its own training examples."
            )
        if not exemplars and (neighbours or fit_on == "train"):
            raise BenchmarkError("`neighbours` and `fit_on: train` need `exemplars: true`.")
        super().__init__(encoder, training, seed, checkpoints)
        self.exemplars, self.neighbours = exemplars, neighbours
        self.balance, self.fit_on = balance, fit_on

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
        known = Exemplars({}, None, None)
        if self.exemplars:
            contexts = self._context_vectors(train.examples)
            known = Exemplars.of(train.labels, contexts[:, 0].copy(), self.words.transform(texts))
        self.places, self.exemplar_vectors = known.places, known.vectors
        self.exemplar_words = known.words
        if self.fit_on == "train":
            lessons = self._held_out_lessons(train, contexts)
        else:
            lessons = _lessons(validation, self.features(validation.examples), known)
        tables, gold, counts = zip(*lessons, strict=True)
        self.weights = fit_ranker(tables, gold, [(1 + count) ** -self.balance for count in counts])

    def score(self, examples: Sequence[Example]) -> list[Scores]:
        return [(table @ self.weights).tolist() for table in self.features(examples)]

    def features(self, examples: Sequence[Example]) -> list[Floats]:
        """For each example, a row of `FEATURES` per candidate."""
        known = Exemplars(self.places, self.exemplar_vectors, self.exemplar_words)
        return self._tables(
            examples, self._context_vectors(examples), self._senses(examples), known
        )

    def _held_out_lessons(self, train: Labelled, contexts: Floats) -> Iterator[_Lesson]:
        """The training examples' features, each fold's from the other folds' exemplars alone.

        So some senses have no exemplar, as at test time.
        """
        sentences = [sentence_key(example.text) for example in train.examples]
        if len(set(sentences)) < FOLDS:
            raise BenchmarkError(f"`fit_on: train` needs {FOLDS} different training sentences.")
        senses = self._senses(train.examples)
        for kept, places in GroupKFold(FOLDS).split(sentences, groups=sentences):
            fold, labels = train.take(places), train.take(kept).labels
            known = Exemplars.of(labels, self.exemplar_vectors[kept], self.exemplar_words[kept])
            tables = self._tables(fold.examples, contexts[places], senses, known)
            yield from _lessons(fold, tables, known)

    def _tables(
        self, examples: Sequence[Example], contexts: Floats, senses: _Senses, known: Exemplars
    ) -> list[Floats]:
        texts = [example.text for example in examples]
        words, letters = self.words.transform(texts), self.letters.transform(texts)
        if self.neighbours:
            topics = known.topics(senses.vectors, self.neighbours)
            centred = known.centred(contexts[:, 0])
        tables = []
        for place, (example, vectors) in enumerate(zip(examples, contexts, strict=True)):
            rows = [senses.row_of[sense] for sense in example.candidates]
            cosines = senses.vectors[rows] @ vectors.T
            shared_letters = senses.letters[rows].multiply(letters[place]).sum(axis=1)
            seen = np.array(
                [known.likeness(s, vectors[0], words[place]) for s in example.candidates]
            )
            columns = [cosines, np.ravel(shared_letters), cosines[:, 0] * (1 - seen[:, 0]), seen]
            if self.neighbours:
                columns.append(topics[rows] @ centred[place])
            tables.append(np.column_stack(columns))
        return tables

    def _context_vectors(self, examples: Sequence[Example]) -> Floats:
        items = self.items([replace(example, candidates=()) for example in examples])
        return self.infer(
            lambda x: _contexts(self.network.encode(x), [i.context for i in x]), items
        )

    def _senses(self, examples: Sequence[Example]) -> _Senses:
        def encode(batch: Sequence[Item]) -> Tensor:
            return normalize(self.network.encode(batch).mean([item.context for item in batch]))

        senses = sorted({sense for example in examples for sense in example.candidates})
        tokens = self.network.encoder.tokenize(map(Passage, senses))
        return _Senses(
            row_of={sense: row for row, sense in enumerate(senses)},
            vectors=self.infer(encode, [Item(tokens[Passage(sense)], ()) for sense in senses]),
            letters=self.letters.transform(senses),
        )


class Matcher(Network):
    def scores(self, items: Sequence[Item]) -> Tensor:
        states, (sentences, senses) = self.encode(items), self.pairs(items)
        contexts = _contexts(states, sentences).mean(dim=1)
        return SOFTMAX_SCALE * (contexts * normalize(states.mean(senses))).sum(dim=1)


def _lessons(data: Labelled, tables: Sequence[Floats], known: Exemplars) -> Iterator[_Lesson]:
    for (example, label), table in zip(data, tables, strict=True):
        yield _Lesson(table, example.candidates.index(label), known.count(label))


def _contexts(states: States, sentences: Sequence[Any]) -> Tensor:
    """Unit vectors of each sentence and of the acronym in it: `[sentences, 2, width]`."""
    return normalize(torch.stack([states.mean(sentences), states.marked(sentences)], dim=1), dim=2)
