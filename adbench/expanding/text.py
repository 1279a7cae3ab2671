"""Finding acronyms in raw text, a sentence at a time."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping
from itertools import chain
from typing import NamedTuple

from adbench.expanding.definitions import definitions
from adbench.expanding.matching import Matcher
from benchmark.core.examples import Span

LONGEST_SENTENCE = 2_000
_SURE_END = re.compile(r"(\w\w[.!?]|\n\s*\n)\s*$")
_WORD, _LONGEST_WORD = re.compile(r"\S+"), 40
_OPEN_BRACKET = re.compile(r"[(\[][^()\[\]\n]{1,100}\n[ \t]*\Z")
_ABBREVIATIONS = ("e.g", "i.e", "al", "cf", "vs", "viz", "Dr", "Eq", "Fig", "Ref", "Sec")
_NOT_ABBREVIATED = "".join(rf"(?<!\b{re.escape(word)})" for word in _ABBREVIATIONS)
_SENTENCE_END = re.compile(
    rf"{_NOT_ABBREVIATED}[.!?]\s+(?=[^\sa-z])"  # a full stop, unless a lower-case word goes on
    r"|\n\s*(?=[A-Z][a-z ])"  # a line break before a capitalised word, but not before an acronym
    r"|\n\s*\n\s*(?=\S)"  # a blank line
)


class Mention(NamedTuple):
    sentence: str
    """The sentence, with this acronym in the dictionary's spelling."""
    span: Span
    """Where the acronym stands in `sentence`, without a plural ending."""
    span_in_text: Span
    """Where it stands in the whole text, with any plural ending."""
    written: str = ""
    defined_as: str | None = None
    """The latest definition in the text up to here."""


def mentions(
    chunks: Iterable[str], acronyms: Iterable[str], matcher: Matcher | None = None
) -> Iterator[Mention]:
    """Find these acronyms, which may be a whole dictionary, and those that the text defines."""
    dictionary = acronyms if isinstance(acronyms, Mapping) else dict.fromkeys(acronyms, ())
    matcher = matcher or Matcher(dictionary)
    offset, own, earlier = 0, Matcher([]), ""
    defined: dict[str, str] = {}
    for sentence in _sentences(chunks, matcher.word_pairs):
        given = list(definitions(sentence, dictionary, earlier))
        for new in (each.acronym for each in given):
            if new not in defined and new not in dictionary:
                own.add(new)
        found = [*matcher.matches(sentence), *own.matches(sentence)]
        reached = 0
        for acronym, start, stem_end, end in sorted(found, key=lambda m: (m.start, -m.end)):
            defined |= {each.acronym: each.sense for each in given if each.place <= start}
            if start >= reached and (acronym in dictionary or acronym in defined):
                spelled = sentence[:start] + acronym + sentence[stem_end:].rstrip()
                spans = (start, start + len(acronym)), (offset + start, offset + end)
                yield Mention(spelled, *spans, sentence[start:end], defined.get(acronym))
                reached = end
        offset += len(sentence)
        earlier = "" if _SURE_END.search(sentence[-10:]) else (earlier + sentence)[-100:]


def _sentences(chunks: Iterable[str], word_pairs: Container[tuple[str, str]]) -> Iterator[str]:
    """Cut the text into sentences, losing no character.

    Where its chunks end makes no difference.
    """
    waiting = ""
    for chunk in chain(chunks, [None]):
        waiting, start = waiting + (chunk or ""), 0
        while end := _sentence_end(waiting, start, word_pairs, is_whole=chunk is None):
            yield waiting[start:end]
            start = end
        waiting = waiting[start:]
    yield waiting


def _sentence_end(
    text: str, start: int, word_pairs: Container[tuple[str, str]], *, is_whole: bool
) -> int | None:
    limit = start + LONGEST_SENTENCE
    for match in _SENTENCE_END.finditer(text, start, limit):
        if _OPEN_BRACKET.search(text, max(match.start() - 101, start), match.end()):
            continue  # The line was wrapped within brackets.
        following = _WORD.match(text, match.end(), match.end() + _LONGEST_WORD)
        if following and following.end() == len(text) and not is_whole:
            return None  # the next chunk may go on with that word
        before = text[max(match.start() - _LONGEST_WORD, start) : match.end()].split()[-1:]
        after = following[0] if following else ""
        if not any((*before, word) in word_pairs for word in (after, after.rstrip(".,;:)"))):
            return match.end()
    if len(text) < limit:
        return None
    return max(text.rfind(space, start, limit) for space in " \n\t") + 1 or limit
