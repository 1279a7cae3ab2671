"""How well a sense, put in the acronym's place, joins the text around it.

adbench's own method: ContextAD's idea of replacing the acronym, with models of characters in the
place of a network. They tell one spelling of a phrase from another, which SDU-22 mostly asks for.
Their smoothing is Witten and Bell's (1991), and their n-grams are hashed into sorted arrays.
"""

import zlib
from collections.abc import Iterator, Sequence
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from baselines.common.ranking import fit_ranker, tf_idf
from baselines.common.words import words
from benchmark.core.examples import Example, Labelled, Scores
from benchmark.core.metrics import Floats

FOLDS = 5
REACHES = (3, 8)
"""The numbers of characters over which the join of a sense and its text is judged."""
NEIGHBOURS = 40
Counts = list[tuple[NDArray[Any], ...]]
"""For each order: its n-grams with their counts, and its contexts with their counts and kinds."""
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_UNKNOWN_CHARACTER = 1 / 200


class Substitution:
    scores_candidates_independently = True

    def __init__(self, order: Annotated[int, Field(ge=2, le=12)] = 7) -> None:
        self.order = order

    def fit(self, train: Labelled, validation: Labelled) -> None:
        self.letters = tf_idf(analyzer="char_wb", ngram_range=(4, 4))
        self.letters.fit([example.text for example in train.examples])
        self.weights = fit_ranker(*self.held_out_features(train))
        self.models = self._count(train)

    def score(self, examples: Sequence[Example]) -> list[Scores]:
        return [(table @ self.weights).tolist() for table in self._features(examples, self.models)]

    def held_out_features(self, train: Labelled) -> tuple[list[Floats], list[int]]:
        """Each training example's features, and the place of its gold sense.

        The features come from models that have not seen its acronym, since those would judge its
        senses too well.
        """
        folds = np.array([zlib.crc32(e.acronym.encode()) % FOLDS for e in train.examples])
        tables, gold = [], []
        for fold in np.unique(folds):
            held, rest = (
                train.take(np.flatnonzero(x).tolist()) for x in (folds == fold, folds != fold)
            )
            tables += self._features(held.examples, self._count(rest or held))
            gold += [example.candidates.index(label) for example, label in held]
        return tables, gold

    def _count(self, data: Labelled) -> list[Counts]:
        """Count two character models: one that reads forwards, and one backwards."""
        texts = [example.expanded(label) for example, label in data]
        return [count_characters([text[::way] for text in texts], self.order) for way in (1, -1)]

    def _features(self, examples: Sequence[Example], models: list[Counts]) -> list[Floats]:
        """For each example, a row of features per candidate."""
        places = [
            (e.text[: e.span[0]][-NEIGHBOURS:], sense, e.text[e.span[1] :][:NEIGHBOURS])
            for e in examples
            for sense in e.candidates
        ]
        backwards = [(right[::-1], sense[::-1], left[::-1]) for left, sense, right in places]
        sizes = [len(example.candidates) for example in examples]
        sentences = self.letters.transform([example.text for example in examples])
        senses = self.letters.transform([sense for _, sense, _ in places])
        shared = senses.multiply(sentences[np.repeat(np.arange(len(sizes)), sizes)]).sum(axis=1)
        columns = [
            _joins(models[0], places, self.order),
            _joins(models[1], backwards, self.order),
            np.array([_looks(*place) for place in places]),
            np.asarray(shared),
        ]
        return np.split(np.hstack(columns), np.cumsum(sizes)[:-1])


def _joins(model: Counts, places: Sequence[tuple[str, str, str]], order: int) -> Floats:
    """Features of how well each sense follows the text before it, and leads into that after."""
    reach = max(REACHES)
    texts = [left[-order:] + sense + right[:reach] for left, sense, right in places]
    in_place = log_probabilities(model, texts)
    alone = log_probabilities(model, [f" {sense}" for _, sense, _ in places])
    rows = []
    for (left, sense, _), joined, bare in zip(places, in_place, alone, strict=True):
        inside, after = np.split(joined[len(left[-order:]) :], [len(sense)])
        gain = inside - bare[1:]
        rows.append(
            [*(x[:n].sum() for x in (gain, after) for n in REACHES), inside[0], bare[1:].mean()]
        )
    return np.array(rows)


def _looks(left: str, sense: str, right: str) -> list[float]:
    """Features of a sense's form: its capitals, the words that it repeats, and its length."""
    own, near = _capitals(sense), _capitals(f"{left} {right}")
    before, inside, after = words(left), words(sense), words(right)
    return [
        own,
        abs(own - near),
        float(sense.isupper() != (left + right).isupper()),
        float(sense[0].isupper()),
        float(sense[0].isupper() and not left.strip()),
        float(bool(set(inside[:2]) & set(before[-2:]))),
        float(bool(set(inside[-2:]) & set(after[:2]))),
        float(bool(inside) and inside[:1] == before[-1:]),
        float(bool(inside) and inside[-1:] == after[:1]),
        float(np.log(len(sense))),
    ]


def _capitals(text: str) -> float:
    """The share of words that start with a capital."""
    return float(np.mean([word[0].isupper() for word in text.split()] or [False]))


def count_characters(texts: Sequence[str], order: int) -> Counts:
    counts: Counts = []
    for grams, contexts in _hashes(_codes(texts), order):
        known, first, seen = np.unique(grams, return_index=True, return_counts=True)
        histories, owner = np.unique(contexts[first], return_inverse=True)
        sums = (x.astype(np.int32) for x in (np.bincount(owner, seen), np.bincount(owner)))
        counts.append((known, seen.astype(np.int32), histories, *sums))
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
