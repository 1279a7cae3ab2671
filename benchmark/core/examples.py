"""What a method is given and what it returns."""

import hashlib
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from unicodedata import normalize

Span = tuple[int, int]
Scores = Sequence[float]
"""One number per candidate; the highest wins."""
Dictionary = Mapping[str, Sequence[str]]
"""The senses of each acronym."""

# The bound makes scripts without spaces count as several words.
_WORD = re.compile(r"\S{1,40}")


@dataclass(frozen=True, slots=True)
class Example:
    """An acronym in a text. It carries no label, so a method cannot see the answer."""

    id: str
    text: str
    span: Span
    candidates: tuple[str, ...]

    @property
    def acronym(self) -> str:
        return self.text[self.span[0] : self.span[1]]

    def expanded(self, sense: str) -> str:
        """The text with `sense` in place of the marked acronym, and of no other copy of it."""
        return self.text[: self.span[0]] + sense + self.text[self.span[1] :]

    def shuffled(self) -> "Example":
        """The same example, with its candidates in an order that says nothing about them."""

        def lot(sense: str) -> bytes:
            return hashlib.blake2b(f"{self.id}\0{sense}".encode(), digest_size=8).digest()

        return replace(self, candidates=tuple(sorted(self.candidates, key=lot)))


@dataclass(frozen=True)
class Labelled:
    """Examples with their correct senses. Iterating gives `(example, label)`."""

    examples: Sequence[Example]
    labels: Sequence[str]
    pair_folder: Path | None = None
    """Where the pairs stage stored pair sets. `examples` decides which of them are used."""

    def __iter__(self) -> Iterator[tuple[Example, str]]:
        return zip(self.examples, self.labels, strict=True)

    def __len__(self) -> int:
        return len(self.examples)

    def shuffled(self) -> "Labelled":
        return replace(self, examples=[example.shuffled() for example in self.examples])

    def share(self, share: float) -> "Labelled":
        """That share of the examples, drawn by their ids. A larger share holds a smaller one."""
        if share == 1:
            return self
        lots = [hashlib.sha256(example.id.encode()).digest() for example in self.examples]
        drawn = sorted(range(len(self)), key=lots.__getitem__)[: max(round(share * len(self)), 1)]
        return self.take(sorted(drawn))

    def take(self, places: Sequence[int]) -> "Labelled":
        examples = [self.examples[place] for place in places]
        return replace(self, examples=examples, labels=[self.labels[place] for place in places])


def word_count(text: str) -> int:
    return len(_WORD.findall(text))


def window(text: str, span: Span, words: int) -> Span:
    """The part of `text` that holds `span` and at most `words` words on each side of it."""
    before = [span[0], *reversed([word.start() for word in _WORD.finditer(text, 0, span[0])])]
    after = [span[1], *(word.end() for word in _WORD.finditer(text, span[1]))]
    return (
        before[words] if words < len(before) - 1 else 0,
        after[words] if words < len(after) - 1 else len(text),
    )


def sentence_key(text: str) -> str:
    """Equal for copies of a sentence that differ in case, spacing or an accent's composition."""
    return "".join(normalize("NFC", text).casefold().split())
