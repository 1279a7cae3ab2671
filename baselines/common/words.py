"""Bags of words, for methods without an encoder."""

import re
from collections import Counter, defaultdict

from benchmark.core.examples import Labelled


def words(text: str) -> list[str]:
    return re.findall(r"\w\w+", text.casefold())


def words_by_sense(train: Labelled) -> dict[str, Counter[str]]:
    """The words of each sense's training sentences."""
    bags: dict[str, Counter[str]] = defaultdict(Counter)
    for example, label in train:
        bags[label].update(words(example.text))
    return dict(bags)
