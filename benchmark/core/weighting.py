"""The paper's score fusion (its section 4.4), and how its weight is chosen."""

from collections.abc import Sequence

from benchmark.core.metrics import Floats


def fuse(interpretation: Floats, sentence: Floats, sentence_weight: float) -> Floats:
    return sentence_weight * sentence + (1 - sentence_weight) * interpretation


def best_weight(weights: Sequence[float], validation_f1: Sequence[float]) -> float:
    """Of equally good weights, the smallest."""
    return min(zip(weights, validation_f1, strict=True), key=lambda pair: (-pair[1], pair[0]))[0]
