"""Put each sense in the acronym's place, and ask a frozen language model how likely the text is.

adbench's own method: ContextAD's idea, with nothing fine-tuned. A linear ranker weighs a few such
log-probabilities, an encoder's cosine of sentence and sense, and how well the sense's initials fit.
"""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import cached_property
from pathlib import Path
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import Field
from scipy.special import log_softmax

from baselines.common.attributes import load_attributes, save_attributes
from baselines.common.neural.likelihoods import Likelihoods, Parts, likelihoods_of
from baselines.common.neural.siamese import Siamese
from baselines.common.options import MINILM, SMOLLM2, Pretrained, Training
from baselines.common.ranking import fit_ranker
from baselines.common.watching import progress_bar
from benchmark.core.examples import Example, Labelled, Scores, window
from benchmark.core.metrics import Floats
from benchmark.core.run_files import Details

WEIGHTS = {
    "cosine of sentence and sense": 5.35,
    "likeness of its initials to the acronym": 6.85,
    "in the acronym's place": 0.11,
    "the words after it": 0.16,
    "the first token of those": 0.13,
    "after 'The'": -0.03,
    "after 'stands for'": -0.07,
    "after the sentence and 'stands for'": 0.14,
    "a full stop after that": 0.07,
    "its tokens": 0.18,
}
"""A sense's features, with the weights that scripts/fit_language_ranker.py fits on the abstracts.

The first two are cheap. The others but the last are log-probabilities.
"""
CHEAP_WEIGHTS = np.array(list(WEIGHTS.values())[:2])
WORDS_OF_CONTEXT, MOST_BYTES = 32, 300
WORDS_AFTER, BYTES_AFTER = 6, 80
EXAMPLES_AT_ONCE = 32


class _Read(NamedTuple):
    shortlist: list[str]
    features: Floats
    cheap: dict[str, float]
    """Every candidate's score by the cheap features."""


class LanguageRanker:
    """The language model reads the `shortlist` senses that are best by the cheap features.

    With a `margin`, it reads only those that are so close to the best, and so none where the cheap
    features are sure. Up to `fit_examples` training examples move the weights from `WEIGHTS`.
    """

    def __init__(
        self,
        training: Training,
        model: Pretrained = SMOLLM2,
        encoder: Pretrained = MINILM,
        shortlist: Annotated[int, Field(ge=2)] = 24,
        margin: Annotated[float, Field(gt=0)] | None = None,
        fit_examples: Annotated[int, Field(ge=0)] = 1_000,
    ) -> None:
        self.source, self.fit_examples = model, fit_examples
        self.shortlist, self.margin = shortlist, margin
        self.tower = Siamese(encoder, training.model_copy(update={"context_words": None}), seed=0)
        self.weights = np.array(list(WEIGHTS.values()))

    def load_pretrained(self) -> None:
        _ = self._likelihoods, self.tower.network

    def fit(self, train: Labelled, validation: Labelled) -> None:
        self.load_pretrained()  # so that scoring is not timed for that
        data = train.share(min(self.fit_examples / max(len(train), 1), 1))
        tables, gold = self.lessons(data) if self.fit_examples else ([], [])
        if tables:
            self.weights = fit_ranker(tables, gold, start=self.weights)

    def lessons(self, data: Labelled) -> tuple[list[Floats], list[int]]:
        """The features, and the gold sense's place, of each shortlist that has it and a rival."""
        rows = zip(self._read(data.examples), data.labels, strict=True)
        kept = [(x, label) for x, label in rows if label in x.shortlist and x.shortlist[1:]]
        return [x.features for x, _ in kept], [x.shortlist.index(label) for x, label in kept]

    def score(self, examples: Sequence[Example]) -> list[Scores]:
        """A shortlisted sense gets its log-probability, and any other less, by its cheap score."""
        rows: list[Scores] = []
        for shortlist, features, cheap in self._read(examples):
            read = dict(zip(shortlist, log_softmax(features @ self.weights), strict=True))
            floor = min(read.values()) - max(cheap.values()) - 1
            rows.append([read.get(sense, floor + score) for sense, score in cheap.items()])
        return rows

    def details(self) -> Details:
        models = self._likelihoods.model, self.tower.network
        return Details(
            parameters=sum(weight.numel() for model in models for weight in model.parameters()),
            shortlist=None if self.margin else self.shortlist,
            **self.tower.device.details(),
        )

    def save(self, folder: Path) -> None:
        """The options name both models, which are not changed."""
        save_attributes({"weights": self.weights.tolist()}, folder)

    def load(self, folder: Path) -> None:
        self.weights = np.array(load_attributes(folder)["weights"])

    @cached_property
    def _likelihoods(self) -> Likelihoods:
        return likelihoods_of(self.source, self.tower.device)

    def _read(self, examples: Sequence[Example]) -> Iterator[_Read]:
        rows = list(zip(examples, self.tower.score(examples) if examples else [], strict=True))
        with progress_bar("reading", len(rows)) as bar:
            for start in range(0, len(rows), EXAMPLES_AT_ONCE):
                batch = [
                    (e, self._shortlisted(e, x)) for e, x in rows[start : start + EXAMPLES_AT_ONCE]
                ]
                asked = [[_texts(e, s) for s in x.shortlist if x.shortlist[1:]] for e, x in batch]
                texts = [text for senses in asked for four in senses for text in four]
                found = self._likelihoods(texts) if texts else {}
                for (_, read), senses in zip(batch, asked, strict=True):
                    for row, four in enumerate(senses):
                        read.features[row, 2:] = _features(*map(found.__getitem__, four))
                    yield read
                bar.update(len(batch))

    def _shortlisted(self, example: Example, cosines: Scores) -> _Read:
        """The example's shortlist, with the cheap features alone."""
        senses, features = example.candidates, np.zeros((len(cosines), len(WEIGHTS)))
        features[:, 0], features[:, 1] = cosines, [_fit_of_initials(s, example) for s in senses]
        cheap = features[:, :2] @ CHEAP_WEIGHTS
        ranked = sorted(range(len(senses)), key=lambda n: (-cheap[n], senses[n]))[: self.shortlist]
        kept = [n for n in ranked if cheap[n] >= cheap.max() - (self.margin or np.inf)]
        return _Read(
            [senses[n] for n in kept], features[kept], dict(zip(senses, cheap, strict=True))
        )


def _fit_of_initials(sense: str, example: Example) -> float:
    initials = "".join(word[0] for word in re.findall(r"\w+", sense.lower()))
    return SequenceMatcher(None, initials, example.acronym.lower()).ratio()


def _texts(example: Example, sense: str) -> list[Parts]:
    text, (start, end), acronym = example.text, example.span, example.acronym
    first, last = window(text, example.span, WORDS_OF_CONTEXT)
    left, right = _clipped(text[first:start][::-1])[::-1], _clipped(text[end:last])
    before, sense = left.rstrip(), _clipped(sense)  # A space belongs to the token after it.
    after = _clipped(text[end : window(text, example.span, WORDS_AFTER)[1]], BYTES_AFTER)
    return [
        (before, left[len(before) :] + sense, after),
        ("The", f" {sense}"),
        (f"Here, {acronym} stands for", f" {sense}"),
        (f"{left}{acronym}{right}\nHere, {acronym} stands for", f" {sense}", "."),
    ]


def _clipped(text: str, size: int = MOST_BYTES) -> str:
    """The start of a text whose words are long. A token has at least a byte."""
    return text.encode()[:size].decode(errors="ignore")


def _features(*texts: list[Floats]) -> list[float]:
    (in_place, after), (alone,), (defined,), (defined_here, stop) = texts
    parts = (in_place, after, after[:1], alone, defined, defined_here, stop)
    return [*(part.sum() for part in parts), len(alone)]
