"""Training sentences as evidence for a sense. Those labelled with it are its exemplars."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from sklearn.preprocessing import normalize

from benchmark.core.metrics import Floats


@dataclass(frozen=True)
class Exemplars:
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
        return np.asarray(normalize([centred[places].mean(axis=0) for places in nearest]))

    def centred(self, vectors: Floats) -> Floats:
        """The vectors less the mean of all exemplars, at unit length."""
        return np.asarray(normalize(vectors - self._mean))

    @cached_property
    def _mean(self) -> Floats:
        return np.asarray(self.vectors.mean(axis=0))
