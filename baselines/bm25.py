"""Retrieval: the sentence is a query, and a sense's own words and training sentences a document.

Robertson and Zaragoza, "The Probabilistic Relevance Framework: BM25 and Beyond", 2009. It is
written out because a search library's index cannot score a sense that it was not built with.
"""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cache
from statistics import fmean
from typing import Annotated

from pydantic import Field

from baselines.common.words import words, words_by_sense
from benchmark.core.examples import Example, Labelled, Scores


class BM25:
    scores_candidates_independently = True

    def __init__(
        self,
        k1: Annotated[float, Field(gt=0)] = 1.2,
        b: Annotated[float, Field(ge=0, le=1)] = 0.75,
    ) -> None:
        self.k1, self.b = k1, b

    def fit(self, train: Labelled, validation: Labelled) -> None:
        self.contexts = words_by_sense(train)
        documents = [self._document(sense) for sense in self.contexts]
        self.documents_with = Counter(word for document in documents for word in document)
        self.mean_length = fmean([document.total() for document in documents] or [1]) or 1.0

    def score(self, examples: Sequence[Example]) -> list[Scores]:
        weights = cache(self._word_weights)
        queries = (sorted(set(words(example.text))) for example in examples)
        return [
            [sum(weights(sense).get(word, 0) for word in query) for sense in example.candidates]
            for example, query in zip(examples, queries, strict=True)
        ]

    def _document(self, sense: str) -> Counter[str]:
        return Counter(words(sense)) + self.contexts.get(sense, Counter())

    def _word_weights(self, sense: str) -> dict[str, float]:
        document = self._document(sense)
        saturation = self.k1 * (1 - self.b + self.b * document.total() / self.mean_length)
        return {
            word: self._rarity(word) * count * (self.k1 + 1) / (count + saturation)
            for word, count in document.items()
        }

    def _rarity(self, word: str) -> float:
        return math.log((len(self.contexts) + 1) / (self.documents_with[word] + 0.5))
