"""A language model over characters, with Witten and Bell's smoothing (1991).

N-grams are hashed into sorted arrays, so that counting and scoring are a few calls to NumPy.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from benchmark.core.metrics import Floats

Counts = list[tuple[NDArray[Any], ...]]
"""For each order: its n-grams with their counts, and its contexts with their counts and kinds."""
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_UNKNOWN_CHARACTER = 1 / 200


def count_characters(texts: Sequence[str], order: int) -> Counts:
    counts: Counts = []
    for grams, contexts in _hashes(_codes(texts), order):
        known, first, seen = np.unique(grams, return_index=True, return_counts=True)
        histories, owner, kinds = np.unique(
            contexts[first], return_inverse=True, return_counts=True
        )
        totals = np.bincount(owner, seen)
        counts.append(
            (
                known,
                seen.astype(np.int32),
                histories,
                totals.astype(np.int32),
                kinds.astype(np.int32),
            )
        )
    return counts


def log_probabilities(counts: Counts, texts: Sequence[str]) -> list[Floats]:
    """The log-probability of each character of each text, given those before it."""
    codes = _codes(texts)
    probability = np.full(len(codes), _UNKNOWN_CHARACTER)
    for table, (grams, contexts) in zip(counts, _hashes(codes, len(counts)), strict=True):
        (seen,), (total, kinds) = _looked_up(grams, *table[:2]), _looked_up(contexts, *table[2:])
        mixed = (seen + kinds * probability) / np.maximum(total + kinds, 1)
        probability = np.where(total > 0, mixed, probability)
    parts = np.split(np.log(probability), np.cumsum([len(text) + 1 for text in texts])[:-1])
    return [part[1:] for part in parts]


def _codes(texts: Sequence[str]) -> NDArray[np.uint64]:
    joined = "".join(f"\n{text}" for text in texts).encode("utf-32-le")
    return np.frombuffer(joined, np.uint32).astype(np.uint64)


def _hashes(codes: NDArray[np.uint64], order: int) -> Iterator[tuple[NDArray[Any], NDArray[Any]]]:
    """For n = 1, 2 and so on: the n-gram that ends at each place, and the same without its end.

    No context reaches into the text before.
    """
    contexts = np.zeros_like(codes)
    for _ in range(order):
        grams = (contexts + codes) * _MULTIPLIER
        yield grams, contexts
        contexts = np.roll(np.where(codes == ord("\n"), _MULTIPLIER, grams), 1)


def _looked_up(wanted: NDArray[Any], keys: NDArray[Any], *columns: NDArray[Any]) -> list[Floats]:
    distinct, rows = np.unique(wanted, return_inverse=True)  # in order, the search stays in cache
    places = np.searchsorted(keys, distinct).clip(max=len(keys) - 1)
    return [np.where(keys[places] == distinct, column[places], 0)[rows] for column in columns]
