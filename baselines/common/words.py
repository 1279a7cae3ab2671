"""Bags of words, for methods without an encoder."""

import re
from collections import Counter, defaultdict

from benchmark.core.examples import Labelled

# Thai, Lao, Chinese and Japanese have no spaces, so each of their characters counts as a word.
_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"
WORD = rf"[{_UNSPACED}]|[^\W{_UNSPACED}]{{2,}}"
WORD_OR_LETTER = rf"[{_UNSPACED}]|[^\W{_UNSPACED}]+"


def words(text: str) -> list[str]:
    return re.findall(WORD, text.casefold())


def words_by_sense(train: Labelled) -> dict[str, Counter[str]]:
    """The words of each sense's training sentences."""
    bags: dict[str, Counter[str]] = defaultdict(Counter)
    for example, label in train:
        bags[label].update(words(example.text))
    return dict(bags)
