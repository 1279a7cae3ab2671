"""Texts as token ids. Each distinct text is tokenised once."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from benchmark.core.examples import Span

_CHUNK = 4_096


class Passage(NamedTuple):
    """One input of an encoder: a text, an optional second segment, and marked spans of the text."""

    text: str
    second: str | None = None
    marks: tuple[Span, ...] = ()


_NO_PASSAGE = Passage("")


@dataclass(frozen=True, eq=False, slots=True)
class Tokens:
    """A passage's tokens. Equal passages share one object, so that a batch encodes it once."""

    ids: NDArray[np.int32]
    second_segment: int
    """How many of the last tokens have token type 1."""
    marks: tuple[Span, ...]
    overflowed: bool
    passage: Passage = _NO_PASSAGE

    def __len__(self) -> int:
        return len(self.ids)


class PassageTokenizer:
    def __init__(self, backend: Tokenizer, max_tokens: int) -> None:
        # A copy, so that the limit is not saved with the model.
        self._backend = Tokenizer.from_str(backend.to_str())
        self._backend.no_padding()
        self._backend.enable_truncation(max_tokens)

    def __call__(self, passages: Iterable[Passage]) -> dict[Passage, Tokens]:
        distinct = list(dict.fromkeys(passages))
        tokens: dict[Passage, Tokens] = {}
        for start in range(0, len(distinct), _CHUNK):
            chunk = distinct[start : start + _CHUNK]
            texts = [p.text if p.second is None else (p.text, p.second) for p in chunk]
            needs_offsets = any(passage.marks for passage in chunk)
            encode = (
                self._backend.encode_batch if needs_offsets else self._backend.encode_batch_fast
            )
            for passage, encoding in zip(chunk, encode(texts), strict=True):
                tokens[passage] = Tokens(
                    np.array(encoding.ids, dtype=np.int32),
                    sum(encoding.type_ids) if passage.second is not None else 0,
                    tuple(_tokens_of(mark, encoding) for mark in passage.marks),
                    overflowed=bool(encoding.overflowing),
                    passage=passage,
                )
        return tokens


def _tokens_of(mark: Span, encoding: Any) -> Span:
    """The tokens that overlap `mark`; the first token if the text has none there."""
    places = enumerate(zip(encoding.offsets, encoding.sequence_ids, strict=True))
    inside = [
        place
        for place, ((start, end), segment) in places
        if segment == 0 and start < mark[1] and end > mark[0]
    ]
    return (inside[0], inside[-1] + 1) if inside else (0, 1)
