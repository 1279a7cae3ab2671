"""Definitions that a text gives: `particulate matter (PM)`, or `PM (particulate matter)`."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from adbench.expanding.matching import plain_spelling
from benchmark.core.examples import Dictionary
from benchmark.data.senses import MINOR_WORDS, initials_of, variant_key, words_of

_BRACKETS = re.compile(r"[(\uff08]\s*([^()\uff08\uff09]{2,200}?)\s*[)\uff09]")
_SHORT_FORM = re.compile(r"(?=.{2,12}$)\w[\w&./+-]*")
_PHRASE_AT_END = re.compile(r"[^;:()\[\]\"\u201c\u201d]*$")


class Definition(NamedTuple):
    acronym: str
    sense: str
    place: int
    """Where the acronym stands in the sentence. The definition holds from there on."""


def definitions(sentence: str, dictionary: Dictionary, earlier: str = "") -> Iterator[Definition]:
    """A phrase may start in the `earlier` sentence, if that only seemed to end."""
    for brackets in _BRACKETS.finditer(sentence):
        inside = re.split("[,;]", brackets[1])[0].strip()
        before = sentence[: brackets.start()].rstrip(' \n\r\t"\u201d')
        phrase = _PHRASE_AT_END.search((earlier[-100:] + before)[-300:])
        words = phrase[0].split() if phrase else []
        endings = [" ".join(words[-count:]) for count in range(1, min(len(words), 15) + 1)]
        if found := _defined(inside, endings, dictionary):
            yield Definition(*found, brackets.start(1))
        elif (
            words
            and before
            and (found := _defined(words[-1], [" ".join(inside.split())], dictionary))
        ):
            yield Definition(*found, len(before) - len(words[-1]))


def _defined(
    written: str, phrases: Sequence[str], dictionary: Dictionary
) -> tuple[str, str] | None:
    """A sense of the dictionary, in its spelling; or else the shortest phrase that fits."""
    written = written if written in dictionary else plain_spelling(written)
    if not _SHORT_FORM.fullmatch(written):
        return None
    singular = re.sub(r"(?<=[A-Z\d])s$", "", written)
    forms = (written, singular, written.removesuffix("s"), singular.lower())
    acronym = next((form for form in forms if form in dictionary), singular)
    listed = {variant_key(sense): sense for sense in dictionary.get(acronym, ())}
    if same := [listed[key] for key in map(variant_key, phrases) if key in listed]:
        return acronym, same[-1]
    if not listed and sum(map(str.isupper, acronym)) < 2:
        return None
    letters = initials_of(singular)
    for phrase in phrases:
        words = words_of(phrase)
        # One word holds two letters by chance, as in `the chest (CT)`.
        is_enough = len(words) > 1 or (len(letters) > 2 and len(phrase) > 2 * len(letters))
        if is_enough and words and words[0] not in MINOR_WORDS and _spells(words, letters):
            return acronym, phrase
    return None


def _spells(words: Sequence[str], letters: str) -> bool:
    """Each word gives its first letter, and perhaps later ones. A minor word may give none."""
    if not words:
        return not letters
    word, rest = words[0], words[1:]
    if word in MINOR_WORDS and rest and _spells(rest, letters):
        return True
    if not letters or word[0] != letters[0]:
        return False
    unused = iter(word)
    given = sum(1 for _ in takewhile(lambda letter: letter in unused, letters))
    return any(_spells(rest, letters[count:]) for count in range(1, given + 1))
