"""Parts of the test set on which methods may differ."""

import numpy as np
from numpy.typing import NDArray

from benchmark.analysis.answers import Answers

FREQUENT_FROM = 5
BY_TRAINING_COUNT = ("Frequent sense", "Rare sense", "Unseen sense")


def slices(answers: Answers) -> dict[str, NDArray[np.bool_]]:
    seen = np.array(answers.key.seen_in_training)
    counts, sizes = np.array(answers.key.gold_training_count), answers.own_sizes
    deduplicated = answers.key.deduplicated
    return {
        "Seen sentence": seen,
        "Unseen sentence": ~seen,
        **({} if deduplicated is None else {"Deduplicated": np.array(deduplicated)}),
        "Up to 2 senses": sizes <= 2,
        "3 to 5 senses": (sizes > 2) & (sizes <= 5),
        "6 or more senses": sizes > 5,
        "Frequent sense": counts >= FREQUENT_FROM,
        "Rare sense": (counts > 0) & (counts < FREQUENT_FROM),
        "Unseen sense": counts == 0,
    }
