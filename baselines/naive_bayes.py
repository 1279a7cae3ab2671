"""Multinomial naive Bayes over the words of the sentence.

Jaber and Martínez, "Participation of UC3M in SDU@AAAI-21". The counts are sparse and smoothed
towards the whole corpus; scikit-learn's would fill a matrix of all senses by all words.
"""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from baselines.common.words import words, words_by_sense
from benchmark.core.examples import Example, Labelled, Scores

UNSEEN_SENSE_COUNT = 0.1


class NaiveBayes:
    """Naive Bayes over a sentence's words.

    `smoothing` is how many words of the whole corpus are mixed into each sense's counts.
    """

    scores_candidates_independently = True

    def __init__(self, smoothing: Annotated[float, Field(gt=0)] = 500) -> None:
        self.smoothing = smoothing

    def fit(self, train: Labelled, validation: Labelled) -> None:
        self.sense_counts = Counter(train.labels)
        self.bags = words_by_sense(train)
        self.bag_sizes = Counter({sense: bag.total() for sense, bag in self.bags.items()})
        corpus = Counter(word for example in train.examples for word in words(example.text))
        total = corpus.total()
        self.word_shares = {word: count / total for word, count in corpus.items()}

    def score(self, examples: Sequence[Example]) -> list[Scores]:
        known = ([word for word in words(e.text) if word in self.word_shares] for e in examples)
        return [
            [self._log_probability(sense, sentence) for sense in example.candidates]
            for example, sentence in zip(examples, known, strict=True)
        ]

    def _log_probability(self, sense: str, sentence: list[str]) -> float:
        bag, size = self.bags.get(sense, Counter()), self.bag_sizes[sense] + self.smoothing
        return math.log(self.sense_counts[sense] or UNSEEN_SENSE_COUNT) + sum(
            math.log((bag[word] + self.smoothing * self.word_shares[word]) / size)
            for word in sentence
        )
