"""Expanding the acronyms in a user's own text."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import compress, islice, repeat
from pathlib import Path
from typing import Literal

from adbench.expanding.matching import Matcher
from adbench.expanding.models import load_model
from adbench.expanding.text import Mention, mentions
from benchmark.core.examples import Dictionary, Example, Span
from benchmark.data.columns import Named
from benchmark.data.dictionaries import checked_dictionary, read_dictionary

MENTIONS_PER_BATCH = 256


@dataclass(frozen=True)
class Ranked:
    expansion: str
    score: float


@dataclass(frozen=True)
class Expansion:
    """One acronym in a text. Scores rank its senses. With one sense, or a definition, all are 0."""

    text: str
    """As written, such as `CNNs`: the input's characters from `span[0]` up to `span[1]`."""
    span: Span
    acronym: str
    """The dictionary's entry, such as `CNN`."""
    expansion: str
    score: float
    alternatives: tuple[Ranked, ...]
    """The other senses, best first."""
    source: Literal["text", "model"] = "model"
    """Whether the text has defined the acronym, which goes before any score."""


class Expander:
    """Finds a dictionary's acronyms in text, and ranks their senses with a model.

    `model` is a trained run's name or a saved model's folder, or `fast`; without one, a language
    model ranks. `dictionary` is a file or `{acronym: [sense, ...]}`; without one, the model's
    own is used. `profile` says where the run is, if several profiles have trained it. `columns`
    names the headings of a dictionary file, such as `{"sense": "Meaning"}`.
    """

    def __init__(
        self,
        model: str | Path | None = None,
        dictionary: str | Path | Dictionary | None = None,
        *,
        profile: str | None = None,
        columns: Named | None = None,
    ) -> None:
        given = None
        if isinstance(dictionary, str | Path):
            given = read_dictionary(Path(dictionary), columns)
        elif dictionary is not None:
            given = checked_dictionary(dictionary)
        self._model = load_model(model, profile)
        self.dictionary = given or read_dictionary(self._model.dictionary_file)
        self._matcher = Matcher(self.dictionary)

    def expand(self, text: str) -> list[Expansion]:
        return list(self.stream([text]))

    def stream(self, chunks: Iterable[str]) -> Iterator[Expansion]:
        """Expand a text of any length, such as an open file. Spans count from its start."""
        found = mentions(chunks, self.dictionary, self._matcher)
        while batch := list(islice(found, MENTIONS_PER_BATCH)):
            examples = [self._example(mention) for mention in batch]
            pairs = list(zip(batch, examples, strict=True))
            is_open = [bool(x.candidates[1:]) and not mention.defined_as for mention, x in pairs]
            scores = iter(self._model.score(list(compress(examples, is_open))))
            for (mention, example), is_scored in zip(pairs, is_open, strict=True):
                yield _ranked(mention, example, next(scores) if is_scored else repeat(0.0))

    def _example(self, mention: Mention) -> Example:
        listed = self.dictionary.get(mention.sentence[slice(*mention.span)], ())
        senses = dict.fromkeys(filter(None, [*listed, mention.defined_as]))
        return Example("text", mention.sentence, mention.span, tuple(senses))


def _ranked(mention: Mention, example: Example, scores: Iterable[float]) -> Expansion:
    senses = map(Ranked, example.candidates, scores)
    best, *others = sorted(senses, key=lambda s: (s.expansion != mention.defined_as, -s.score))
    return Expansion(
        text=mention.written,
        span=mention.span_in_text,
        acronym=example.acronym,
        expansion=best.expansion,
        score=best.score,
        alternatives=tuple(others),
        source="text" if mention.defined_as else "model",
    )
