"""How well a sense, put in the acronym's place, joins the text around it.

adbench's own method: ContextAD's idea of replacing the acronym, with models of characters in the
place of a network. They tell one spelling of a phrase from another, which SDU-22 mostly asks for.
"""

import zlib
from collections.abc import Sequence
from typing import Annotated

import numpy as np
from pydantic import Field

from baselines.common.characters import Counts, count_characters, log_probabilities
from baselines.common.ranking import fit_ranker, tf_idf
from baselines.common.words import words
from benchmark.core.examples import Example, Labelled, Scores
from benchmark.core.metrics import Floats

FOLDS = 5
REACHES = (3, 8)
"""The numbers of characters over which the join of a sense and its text is judged."""
NEIGHBOURS = 40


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
