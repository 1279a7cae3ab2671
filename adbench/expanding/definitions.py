"""Definitions that a text gives: `particulate matter (PM)`, or `PM (particulate matter)`."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from adbench.expanding.matching import plain_spelling
from adbench.expanding.spelling import cost, letters_of
from benchmark.core.examples import Dictionary
from benchmark.data.senses import MINOR_WORDS, variant_key, words_of

LONGEST_PHRASE = 15
"""The most words in a phrase that defines an acronym."""
SHORTEST_LONE_WORD = 10
"""The fewest characters of one word that defines two letters: `chest (CT)` has them by chance."""
# The lookahead also finds brackets within brackets, as in `(hazard ratio [HR] 0.7)`.
_BRACKETS = re.compile(
    r"[(\[\uff08](?=\s*((?:[^()\[\]\uff08\uff09]|\(\w{1,4}\)|\[[\d, -]{1,20}\]){2,200}?)"
    r"\s*[)\]\uff09])"
)
_SHORT_FORM = re.compile(r"(?=.{2,14}$)\w(?:[\w&./+'-]|\(\w+\))*(?: \w{1,5})?")
# A phrase may hold brackets that are joined to a word, as in `poly(vinyl) alcohol`.
_PHRASE_BREAK = re.compile(
    r"[;\"\u201c\u201d\u00ab\u00bb{}<>=|]|: |(?<!\S)[(\[](?!\w+[)\]]-)|[)\]][,.]? "
)
_MARKUP = re.compile(r"[*`$]+|~~|==|\[\[|\]\]|(?<!\w)_+|_+(?!\w)|</?\w+>|\\\w+\{|\}(?=\s*$)")
_SPACE = re.compile(r"(?<!~)~(?!~)|&nbsp;|\n *>")
_CITATION = re.compile(
    r"(?:\[\^?\d[\d, \u2013-]*\]|\\(?:cite|footnote)\w*\{[^{}]*\}|<sup>[^<]*</sup>"
    r"|[\u00b9\u00b2\u00b3\u2070-\u2079]+)\s*$"
)
_LINK = re.compile(r"\[([^\[\]]+)\]\([^()\s]*\)")
_INTRODUCTION = re.compile(
    r"^(?:(?:the|or|also|here(?:in)?after|henceforth|abbreviated|abbr\.|referred to|called|known"
    r"|termed|denoted|dubbed|named|as|a\.?k\.?a\.?|i\.e\.|ci-après)[,:]?\s+)+| for short$"
)
_FURTHER_REMARK = re.compile(r"[,:]\s|;|\s[-\u2013\u2014]+\s")
_NUMERALS = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii"]
_UNSURE_HYPHEN = "\u00ad"
# A hyphen at a line's end may only divide a word, unless a usual end of a compound follows it.
_WORD_DIVISION = re.compile(
    r"(?<=[a-zA-Z][a-z])[-\u2010\u00ad]\s+(?=[a-z]{2})(?!(?:based|like|free|aware|driven|level|scale"
    r"|specific|related|dependent|induced|associated|oriented|of|to|the|and|or|versus|vs|et|und)\b)"
)
_STARTS_A_NAME = ("in", "on", "at", "by")
"""Minor words that a phrase may begin with, as `in vitro fertilisation` does."""
_NOT_PROSE = re.compile(r"[{}<>\\=#@]|://|\w_\w|^\S+(?:\.[a-z]{2,4}|/\w+/\w+)$|^[^\[]*\]|\[[^\]]*$")
_CLAUSE = re.compile(r"(?<!\S)(?:is|are|was|were|has|have|we|our|such|which|called|named)(?!\S)")
"""Words of a clause, which no name holds."""
_ELISION = re.compile(r"^(?:[cdjlmnst]|\w*qu|(?:a|da|de|ne|su)ll|un)['\u2019]", re.IGNORECASE)
_POSSESSIVE = r"['\u2019]s$"
_QUOTES = " \n\r\t\"'\u2018\u2019\u201c\u201d\u00ab\u00bb"


class Definition(NamedTuple):
    acronym: str
    sense: str
    place: int
    """Where the acronym stands in the sentence. The definition holds from there on."""


def definitions(sentence: str, dictionary: Dictionary, earlier: str = "") -> Iterator[Definition]:
    """Find the sentence's definitions.

    A phrase may start in `earlier`, the text before it, if that was cut off at something that only
    looked like a sentence's end.
    """
    for brackets in _BRACKETS.finditer(sentence):
        start = brackets.start()
        if sentence[start] == "[" and sentence[brackets.end(1) :].startswith("]("):
            continue  # It is the text of a Markdown link.
        inside = _bare(_FURTHER_REMARK.split(_INTRODUCTION.sub("", brackets[1]))[0])
        words = _PHRASE_BREAK.split(_bare((earlier[-100:] + sentence[:start])[-300:]))[-1].split()
        endings = [words[-count:] for count in range(1, min(len(words), LONGEST_PHRASE) + 1)]
        if found := _defined(_ELISION.sub("", inside), endings, dictionary):
            if not _numbers_a_list(inside, found[1], earlier + sentence):
                yield Definition(*found, brackets.start(1))
        elif words and not re.fullmatch(r"`\S+`", brackets[1]):
            short_form = _ELISION.sub("", words[-1])
            place = sentence.rfind(short_form, 0, start)
            if place >= 0 and (found := _defined(short_form, [inside.split()], dictionary, True)):
                yield Definition(*found, place)


def _numbers_a_list(short_form: str, phrase: str, text: str) -> bool:
    """Whether this is the `(ii)` of a list, and not the `(iv)` of `intravenous (iv)`."""
    if short_form.lower() not in _NUMERALS:
        return False
    before = _NUMERALS[_NUMERALS.index(short_form.lower()) - 1]
    return f"({before})" in text.lower() or (short_form.islower() and " " in phrase)


def _bare(text: str) -> str:
    """The text without markup, and without a citation or a footnote's mark at its end."""
    text = _WORD_DIVISION.sub(_UNSURE_HYPHEN, text)
    text = _CITATION.sub("", _SPACE.sub(" ", _LINK.sub(r"\1", re.sub(r"-\r?\n *", "-", text))))
    return _MARKUP.sub("", text).strip(_QUOTES)


def _defined(
    written: str, phrases: Sequence[Sequence[str]], dictionary: Dictionary, is_first: bool = False
) -> tuple[str, str] | None:
    """The acronym and its sense, if one of the phrases defines what is `written`.

    A sense that the dictionary lists goes first, and otherwise the phrase that spells the acronym
    best. `is_first` says that the short form stands before the brackets.
    """
    written = written.replace(_UNSURE_HYPHEN, "-")
    written = written if written in dictionary else plain_spelling(written)
    if not _SHORT_FORM.fullmatch(written):
        return None
    singular = re.sub(rf"(?<=[A-Z\d])s$|{_POSSESSIVE}", "", written)
    forms = (written, singular, written.removesuffix("s"), singular.lower())
    acronym = next((form for form in forms if form in dictionary), singular)
    texts = [text for words in phrases for text in _readings(" ".join(words))]
    listed = {variant_key(sense): sense for sense in dictionary.get(acronym, ())}
    if listed and (same := [listed[key] for key in map(variant_key, texts) if key in listed]):
        return acronym, same[-1]
    most = _most_cost(singular, is_listed=bool(listed), is_first=is_first)
    texts = [part for text in texts for part in _from_each_hyphen(text, is_first)]
    costs = ((cost(singular, text.split()), text) for text in texts if _may_define(text, singular))
    least, phrase = min(costs, key=lambda found: found[0], default=(most + 1, ""))
    return (acronym, phrase) if least <= most else None


def _readings(phrase: str) -> list[str]:
    """The phrase without an elided article, and with it, since `L'Oréal` is a name.

    Each is read without and with a hyphen that ended a line, and the spelling decides.
    """
    phrase = re.sub(_POSSESSIVE, "", phrase.lstrip(_QUOTES).rstrip(","))
    readings = product([_ELISION.sub("", phrase), phrase], ["", "-"])
    return list(dict.fromkeys(text.replace(_UNSURE_HYPHEN, mark) for text, mark in readings))


def _from_each_hyphen(phrase: str, is_whole: bool) -> list[str]:
    """The phrase, and its endings after a hyphen, as in `anti-tumor necrosis factor (TNF)`.

    An ending with the phrase's own initial is left out: `MLLM` keeps the `multi` of `multi-modal`.
    """
    first_word = "" if is_whole else phrase.partition(" ")[0]
    marks = re.finditer(r"(?<![\d'])[-/\u2013\u2014]+(?=\w)", first_word)
    endings = (phrase[mark.end() :] for mark in marks)
    return [phrase, *(ending for ending in endings if ending[0].lower() != phrase[0].lower())]


def _most_cost(short_form: str, *, is_listed: bool, is_first: bool) -> float:
    """The highest spelling cost to accept. It is lower the less this looks like an acronym."""
    letters, capitals = letters_of(short_form), sum(map(str.isupper, short_form))
    is_a_word = letters in MINOR_WORDS and not capitals
    if len(letters) < 2 or letters.isdigit() or is_a_word:
        return -1
    if is_first:
        return 0.3 * len(letters) if capitals > 1 or is_listed else -1
    if capitals < 2 and short_form[1:].lower() == short_form[1:]:
        return 0.3 * len(letters)
    return 0.4 if is_listed and len(letters) == 2 else 0.55 * len(letters)


def _may_define(phrase: str, short_form: str) -> bool:
    words, letters = words_of(phrase), letters_of(short_form)
    first = phrase.partition(" ")[0].lower()
    is_minor = first in MINOR_WORDS and first not in _STARTS_A_NAME
    is_a_count = not any(map(str.isalpha, first)) and not letters[:1].isdigit()
    if not words or is_minor or is_a_count or _NOT_PROSE.search(phrase):
        return False
    if len(words) > 2 * len(letters) + 3 or _CLAUSE.search(phrase):
        return False
    if re.search(rf"(?<!\w){re.escape(short_form)}s?(?!\w)", phrase):
        return False
    if len(words) == 1 and short_form.islower() and words[0].startswith(letters):
        return False  # `items (it)` would make an acronym of an everyday word.
    if len(words) == 1 and len(letters) == 2 and (short_form.isupper() or short_form.islower()):
        return len(phrase) >= SHORTEST_LONE_WORD
    return len("".join(words)) > 1.5 * len(letters)
