"""The sense seen most often in training: the official baseline of SciAD.

Veyseh, Dernoncourt, Tran and Nguyen, "What Does This Acronym Mean?", COLING 2020.
"""

from collections import Counter
from collections.abc import Sequence

from benchmark.core.examples import Example, Labelled, Scores


class MostFrequent:
    scores_candidates_independently = True
    wants_dictionary_order = True

    def fit(self, train: Labelled, validation: Labelled) -> None:
        self.counts = Counter(train.labels)

    def score(self, examples: Sequence[Example]) -> list[Scores]:
        # The fraction sends ties to the dictionary's first sense, as the official baseline does.
        return [
            [self.counts[sense] + 1 / (place + 2) for place, sense in enumerate(example.candidates)]
            for example in examples
        ]
