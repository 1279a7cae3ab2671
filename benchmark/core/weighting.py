"""ContextAD's score fusion: the paper's equation 7, and the choice of its weight alpha.

The two towers that it fuses are in baselines/common/neural/siamese.py. A profile's
`contextad-ENCODER` and `method: contextad` both come here.
"""

from collections.abc import Callable, Sequence

from benchmark.core.metrics import Floats

SENTENCE_WEIGHTS = [tenths / 10 for tenths in range(11)]
"""The values of alpha that the paper tries."""


def fuse(interpretation: Floats, sentence: Floats, sentence_weight: float) -> Floats:
    """Equation 7, with alpha on the sentence score as in the paper's sections 5.2 and 5.3."""
    return sentence_weight * sentence + (1 - sentence_weight) * interpretation


def f1_by_weight(
    interpretation: Floats,
    sentence: Floats,
    weights: Sequence[float],
    f1_of: Callable[[Floats], float],
) -> list[float]:
    """The curve of Figure 4. It is rounded, so that the order of a sum breaks no tie."""
    return [round(f1_of(fuse(interpretation, sentence, weight)), 6) for weight in weights]


def best_weight(weights: Sequence[float], validation_f1: Sequence[float]) -> float:
    """The weight with the highest F1 on validation, and of equally good ones the smallest."""
    return min(zip(weights, validation_f1, strict=True), key=lambda pair: (-pair[1], pair[0]))[0]
