"""Say here in one line how the method works.

Cite its source here. As it stands, it counts the words that a sentence shares with each sense.
"""

from collections import Counter
from collections.abc import Sequence

from benchmark.core.examples import Example, Labelled, Scores


class NewMethod:
    # True if no candidate's score depends on the others. It makes the sensitivity stage cheaper.
    scores_candidates_independently = True

    # The run's options in params.yaml are these arguments, checked against their annotations.
    # Ask for `seed: int` if you draw random numbers.
    def __init__(self, count_weight: float = 0.1) -> None:
        self.count_weight = count_weight

    def fit(self, train: Labelled, validation: Labelled) -> None:
        # What you keep on `self` is saved for you: plain data, arrays and scikit-learn estimators.
        self.counts = Counter(train.labels)
        self.words_seen_with: dict[str, set[str]] = {}
        for example, label in train:
            self.words_seen_with.setdefault(label, set()).update(_words(example.text))

    def score(self, examples: Sequence[Example]) -> list[Scores]:
        # One finite number per candidate, in their order. The highest wins.
        return [
            [self._fit_of(sense, example) for sense in example.candidates] for example in examples
        ]

    def _fit_of(self, sense: str, example: Example) -> float:
        # The sense, and the acronym too, may never have occurred in training.
        known = _words(sense) | self.words_seen_with.get(sense, set())
        return len(known & _words(example.text)) + self.count_weight * self.counts[sense]


def _words(text: str) -> set[str]:
    return set(text.lower().split())
