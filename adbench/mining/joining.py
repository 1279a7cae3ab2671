"""Which spellings of an acronym's definitions are one sense.

Two spellings are joined only where their words agree one by one. Where they are merely alike, as
`signed distance field` and `signed distance function` are, the rarer is left out. Joining it might
give wrong labels, and keeping it might give a rival that means the same.
"""

import math
import re
from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from benchmark.data.senses import MINOR_WORDS, TWIN_RATIO, variant_key, words_of

SHORTEST_LONE_WORD = 10
"""The fewest letters in a sense of one word, since `llama` spells LLM by chance."""
_PREFIX = re.compile(r"^(hyper|inter|intra|multi|semi|super|trans)(?=\w{4})")
_ENDING = re.compile(r"(?<=\w{3})(?:i[sz]|at|acy|ion|ing|ity|ive|ed|er|or|al|ly|ic|e|y|work)+$")
_INNER_ACRONYM = re.compile(r"\b([A-Z]{2,5})s?\b")
_GENERAL_WORDS = re.compile(
    r"(?:algorithm|approach|architecture|based|framework|mechanism|method|model|modell?ing|module"
    r"|net|network|problem|scheme|system|task|technique)s?"
)


class _Wording(NamedTuple):
    letters: str
    roots: tuple[str, ...]
    """Its words without their endings. An inner acronym gives an initial for each of its words."""
    telling: tuple[str, ...]
    """The words that say which sense it is: neither `model`, nor the `QA` of `image QA`."""


def senses_of(spellings: Counter[str]) -> dict[str, str]:
    """The sense of each spelling that is kept. `spellings` counts the documents with each."""
    groups: dict[_Wording, list[str]] = {}
    for spelling, _ in spellings.most_common():
        own = _wording(spelling)
        if len(own.roots) > 1 or len(own.letters) >= SHORTEST_LONE_WORD:
            same = (other for other in groups if _are_same(own, other))
            groups.setdefault(next(same, own), []).append(spelling)
    kept: list[_Wording] = []
    for own in sorted(groups, key=lambda own: -sum(spellings[each] for each in groups[own])):
        if not any(_are_alike(own, other) for other in kept):
            kept.append(own)
    return {spelling: _name(groups[own], spellings) for own in kept for spelling in groups[own]}


def _wording(spelling: str) -> _Wording:
    def words(text: str) -> list[str]:
        parts = " ".join(_PREFIX.sub(r"\1 ", word) for word in words_of(text)).split()
        return [word for word in parts if word not in MINOR_WORDS]

    with_initials = words(_INNER_ACRONYM.sub(lambda inner: " ".join(inner[1]), spelling))
    plain = words(_INNER_ACRONYM.sub("", spelling))
    telling = [word for word in plain if not _GENERAL_WORDS.fullmatch(word)] or plain
    return _Wording(variant_key(spelling), tuple(map(_root, with_initials)), tuple(telling))


def _root(word: str) -> str:
    return _ENDING.sub("", re.sub("ies$", "y", word).removesuffix("s"))


def _are_same(first: _Wording, second: _Wording) -> bool:
    """Whether they differ only in spacing, endings, inner acronyms or a word like `model`."""
    if first.letters == second.letters or _agree(first.roots, second.roots):
        return True
    telling = [list(map(_root, each.telling)) for each in (first, second)]
    has_initials = any(len(root) == 1 for root in first.roots + second.roots)
    return telling[0] == telling[1] and len(telling[0]) > 1 and not has_initials


def _agree(first: Sequence[str], second: Sequence[str]) -> bool:
    """Whether each root starts the other's, as `multi` does `multiple` and `r` `reinforcement`.

    A root of a few letters does so by chance, as that of `static` does `statistical`.
    """
    pairs = (sorted(pair, key=len) for pair in zip(first, second, strict=True))
    return len(first) == len(second) and all(
        short == long or (long.startswith(short) and not 1 < len(short) < 5)
        for short, long in pairs
    )


def _are_alike(first: _Wording, second: _Wording) -> bool:
    """Whether one is within the other, or they start alike and differ in a single word."""
    if len(first.roots) == len(second.roots) and first.roots[:1] == second.roots[:1]:
        pairs = zip(first.roots, second.roots, strict=True)
        if sum(not _are_like_words(*pair) for pair in pairs) < 2:
            return True
    return _is_within(first, second) or _is_within(second, first)


def _is_within(part: _Wording, whole: _Wording) -> bool:
    return bool(part.telling) and all(
        (len(word) > 3 and word in whole.letters)
        or any(_are_like_words(word, other) for other in whole.telling)
        for word in part.telling
    )


def _are_like_words(first: str, second: str) -> bool:
    """Whether they share a stem or differ by a slip, as `visual` and `vision` or `vison` do."""
    short, long = sorted((first, second), key=len)
    if long.startswith(short[: max(math.ceil(len(long) / 2), 3)]):
        return True
    return first[0] == second[0] and SequenceMatcher(None, first, second).ratio() > TWIN_RATIO


def _name(group: list[str], documents: Counter[str]) -> str:
    """The commonest spelling, in the singular unless that is as rare as `mixture of expert`."""
    commonest = group[0].lower()
    singulars = {re.sub(*change, commonest) for change in [("s$", ""), ("es$", ""), ("ies$", "y")]}
    usual = (each for each in group if 20 * documents[each] >= documents[group[0]])
    return next((each for each in usual if each.lower() in singulars - {commonest}), group[0])
