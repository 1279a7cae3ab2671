"""Parts of the test set on which methods may differ."""

import numpy as np
from numpy.typing import NDArray

from benchmark.analysis.answers import Answers

FREQUENT_FROM = 5
SEEN_SENTENCE, DEDUPLICATED = "Seen sentence", "Deduplicated"
FREQUENT_SENSE, RARE_SENSE, UNSEEN_SENSE = "Frequent sense", "Rare sense", "Unseen sense"
BY_TRAINING_COUNT = (FREQUENT_SENSE, RARE_SENSE, UNSEEN_SENSE)


def slices(answers: Answers) -> dict[str, NDArray[np.bool_]]:
    seen = np.array(answers.key.seen_in_training)
    counts, sizes = np.array(answers.key.gold_training_count), answers.own_sizes
    deduplicated = answers.key.deduplicated
    return {
        SEEN_SENTENCE: seen,
        "Unseen sentence": ~seen,
        **({} if deduplicated is None else {DEDUPLICATED: np.array(deduplicated)}),
        "Up to 2 senses": sizes <= 2,
        "3 to 5 senses": (sizes > 2) & (sizes <= 5),
        "6 or more senses": sizes > 5,
        FREQUENT_SENSE: counts >= FREQUENT_FROM,
        RARE_SENSE: (counts > 0) & (counts < FREQUENT_FROM),
        UNSEEN_SENSE: counts == 0,
    }
