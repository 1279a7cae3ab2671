"""A linear support vector machine for each acronym, on the TF-IDF vector of the sentence.

After Pereira, Galhardas and Shasha, "Acronym Expander at SDU@AAAI-21".
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Annotated

import numpy as np
from pydantic import Field
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC

from baselines.common.words import WORD_OR_LETTER
from benchmark.core.examples import Example, Labelled, Scores

# A sense without training examples is no class, so it loses to every sense that is one.
NO_CLASS = -1000.0


class TfidfSVM:
    scores_candidates_independently = True

    def __init__(self, seed: int, c: Annotated[float, Field(gt=0)] = 1.0) -> None:
        self.seed, self.c = seed, c

    def fit(self, train: Labelled, validation: Labelled) -> None:
        self.vectorizer = TfidfVectorizer(sublinear_tf=True, token_pattern=WORD_OR_LETTER)
        vectors = self.vectorizer.fit_transform(example.text for example in train.examples)
        places = defaultdict(list)
        for place, example in enumerate(train.examples):
            places[example.acronym].append(place)

        # One sparse row per class holds all the machines: their dense weights would take gigabytes.
        self.classes: dict[tuple[str, str], int] = {}
        self.biases: list[float] = []
        weights: list[sparse.csr_matrix] = []
        for acronym, own in places.items():
            labels = [train.labels[place] for place in own]
            for sense in sorted(set(labels)):
                weight, bias = self._one_against_rest(vectors[own], np.array(labels) == sense)
                self.classes[acronym, sense] = len(weights)
                weights.append(weight)
                self.biases.append(bias)
        self.weights = sparse.vstack(weights, format="csr")

    def score(self, examples: Sequence[Example]) -> list[Scores]:
        vectors = self.vectorizer.transform(example.text for example in examples)
        return [
            [self._margin(vector, example.acronym, sense) for sense in example.candidates]
            for example, vector in zip(examples, vectors, strict=True)
        ]

    def _one_against_rest(
        self, vectors: sparse.csr_matrix, is_sense: np.ndarray
    ) -> tuple[sparse.csr_matrix, float]:
        if is_sense.all():
            return sparse.csr_matrix((1, vectors.shape[1])), 1.0
        machine = LinearSVC(C=self.c, class_weight="balanced", random_state=self.seed)
        machine.fit(vectors, is_sense)
        return sparse.csr_matrix(machine.coef_), float(machine.intercept_[0])

    def _margin(self, vector: sparse.csr_matrix, acronym: str, sense: str) -> float:
        row = self.classes.get((acronym, sense))
        if row is None:
            return NO_CLASS
        return float(vector.multiply(self.weights[row]).sum()) + self.biases[row]
