"""Finding a dictionary's acronyms in a sentence, in a time that its size does not affect."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

# Scripts without spaces put an acronym right beside a word, and a footnote has a raised digit.
_LETTER = r"[^\W_\u00b2\u00b3\u00b9\u2070-\u2079\u1100-\u11ff\u2e80-\ud7ff]"
_ACCENT = r"[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\u3099\u309a]"
_ADDRESS = (
    r"(?<![\w.+-])(?:(?:[a-zA-Z]{2,9}://|www\.)[!#-;=?-Z_a-z~]+"
    r"|[\w.+-]{1,64}@[a-zA-Z][\w-]*\.[a-zA-Z][\w.-]*"
    r"|(?:[\w-]{1,63}\.){1,4}(?:com|org|net|edu|gov|io)\b(?:/[!#-;=?-Z_a-z~]*)?)"
)
_AMPERSAND = re.compile(r"&amp;|\\?&(?!\w+;)")
_TOKEN = re.compile(
    rf"(?a:{_ADDRESS})"  # An acronym within an address is no word of the text.
    rf"|{_LETTER}++(?:(?:{_AMPERSAND.pattern}){_LETTER}+)+"  # P&ID holds no ID.
    rf"|(?:[^\W\d_]{_ACCENT}*\.){{1,9}}[^\W\d_]{_ACCENT}*+(?!{_LETTER})\.?"  # N.G.O.
    rf"|(?:\d++|(?<=\d)|(?<![\w.)])(?=\.))(?:[.,:\u00b7']\d+)+{_LETTER}*"  # 12.50 holds no 50.
    r"|[\u1100-\u115f][\u1160-\u11ff]+"  # This is a decomposed Korean syllable.
    rf"|(?:{_LETTER}{_ACCENT}*)+|\S{_ACCENT}*"
)
_PLAIN = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2212", "-") | dict.fromkeys("\u2018\u2019\u02bc", "'")
)
_PLURAL = re.compile(r"(.+[SXZ])es|(.{2,})s")


class Match(NamedTuple):
    acronym: str
    """The dictionary's entry."""
    start: int
    stem_end: int
    end: int
    """Where the match ends, with any plural ending."""


class _Token(NamedTuple):
    key: str
    start: int
    end: int
    after_space: bool


class Matcher:
    """Finds acronyms and their plurals as whole words in the dictionary's case. The longest wins.

    Typographic hyphens and apostrophes, full stops between capitals, line breaks, and whether an
    accent is a character of its own make no difference. An entry without capitals is also found
    in capitals.
    """

    def __init__(self, acronyms: Iterable[str]) -> None:
        self._entries: dict[str, list[str]] = {}
        self._beginnings: set[str] = set()
        self.word_pairs: set[tuple[str, str]] = set()
        """Words that follow each other in an entry, so that no sentence ends between them."""
        for acronym in acronyms:
            self.add(acronym)

    def add(self, acronym: str) -> None:
        for spelling in (
            (acronym, acronym.upper()) if acronym.islower() and acronym[1:] else (acronym,)
        ):
            *beginnings, whole = _growing_keys(_tokens(spelling), 0)
            self._beginnings.update(beginnings)
            self._entries.setdefault(whole, []).append(acronym)
        self.word_pairs.update(pairwise(acronym.split()))

    def matches(self, sentence: str) -> Iterator[Match]:
        tokens, place = _tokens(sentence) if self._entries else [], 0
        while place < len(tokens):
            found, start, length = None, tokens[place].start, 1
            for count, key in enumerate(_growing_keys(tokens, place), 1):
                if match := self._match(key, sentence, start, tokens[place + count - 1].end):
                    found, length = match, count
                if key not in self._beginnings:
                    break
            if found:
                yield found
            place += length

    def _match(self, key: str, sentence: str, start: int, end: int) -> Match | None:
        stems = [key]
        if key[-1] == "s" and (plural := _PLURAL.fullmatch(key)):
            # `As` is a word, and so is `Has`; but `nAbs` and `H2s` are plurals.
            stems += [s for s in (key[:-1], plural[1]) if s and _has_inner_capital(s)]
        for stem in stems:
            if entries := self._entries.get(stem):
                stem_end = end - len(key) + len(stem)
                written = sentence[start:stem_end]
                return Match(written if written in entries else entries[0], start, stem_end, end)
        return None


def plain_spelling(acronym: str) -> str:
    """The acronym without full stops and typographic hyphens: `NGO` for `N.G.O.`."""
    return [acronym, *_growing_keys(_tokens(acronym), 0)][-1]


def _has_inner_capital(stem: str) -> bool:
    return len(stem) > 1 and (not stem[-1].islower() or stem[1:] != stem[1:].lower())


def _tokens(text: str) -> list[_Token]:
    tokens, end, plain = [], 0, text.translate(_PLAIN)
    for found in _TOKEN.finditer(plain):
        key, gap = unicodedata.normalize("NFC", found[0]), plain[end : found.start()]
        if "&" in key:
            key = _AMPERSAND.sub("&", key)
        elif len(key) > 2 and key[1] == ".":
            key = key.replace(".", "") if key.isupper() else key.rstrip(".")
        is_wrapped = "\n" in gap and plain[end - 1 : end] == "-"
        tokens.append(_Token(key, *found.span(), bool(gap) and not is_wrapped))
        end = found.end()
    return tokens


def _growing_keys(tokens: list[_Token], first: int) -> Iterator[str]:
    """The look-up keys of the token at `first`, of that with the next one, and so on."""
    key = ""
    for place in range(first, len(tokens)):
        key += " " * (bool(key) and tokens[place].after_space) + tokens[place].key
        yield key
