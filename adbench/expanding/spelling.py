"""How closely a phrase spells a short form.

Every letter of the short form is sought in the phrase, in order, as Schwartz and Hearst (2003) do.
They take the first phrase that holds the letters. Here each way to find them has a cost, and the
cheapest phrase wins, so that `RRB` is the Regional Reserve Board and not the Reserve Board.
"""

import math
import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from benchmark.data.senses import MINOR_WORDS, words_of

NEXT_LETTER, LATER_LETTER = 0.15, 0.35
"""For a letter within a word that has given one: right after that, or further on."""
INNER_LETTER = 1.0
"""For a word whose first letter is not used, though a later one is."""
SILENT_MINOR_WORD, SILENT_PART, SILENT_WORD, SILENT_LAST_WORD = 0.1, 0.4, 0.9, 1.2
"""For a word that gives no letter. A part is joined to its neighbour by a hyphen."""
MINOR_LETTER = 0.25
"""For a capital from a minor word, so that the A of `AAWQ` is sought in `Agency` before `and`."""
ABSENT_DIGIT = 0.6
_DIGITS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6"}
_PARTS = re.compile(r"\d+|[^\W\d_]+")


class _Part(NamedTuple):
    letters: str
    silence: float
    """The cost of giving no letter."""


def letters_of(short_form: str) -> str:
    return "".join(words_of(short_form))


def cost(short_form: str, words: Sequence[str]) -> float:
    """How badly the words spell the short form: 0 for initials, and infinite if they cannot.

    Both have to start with the same letter.
    """
    letters, parts = letters_of(short_form), _parts(words, short_form)

    @cache
    def rest(done: int, part: int, place: int) -> float:
        """The least cost of the letters after `done`, from character `place` of `part` on."""
        if part == len(parts):
            return sum(ABSENT_DIGIT if x.isdigit() else math.inf for x in letters[done:])
        own, silence = parts[part]
        options = [rest(done, part + 1, 0) + (0 if place else silence)] if done else []
        if not done and own.isdigit() and silence == SILENT_PART:  # as in 2-deoxyglucose (DG)
            options.append(rest(0, part + 1, 0))
        if done < len(letters):
            if letters[done].isdigit() and done:
                options.append(rest(done + 1, part, place) + ABSENT_DIGIT)
            if (found := own.find(letters[done], place)) >= 0 and (done or not found):
                step = NEXT_LETTER if found == place else LATER_LETTER
                is_minor = done and silence == SILENT_MINOR_WORD and short_form.isupper()
                first = INNER_LETTER if found else MINOR_LETTER if is_minor else 0
                options.append(rest(done + 1, part, found + 1) + (step if place else first))
        return min(options, default=math.inf)

    return rest(0, 0, 0) if letters and parts else math.inf


def _parts(words: Sequence[str], short_form: str) -> list[_Part]:
    parts = []
    for place, word in enumerate(words, 1):
        pieces = _PARTS.findall(" ".join(words_of(re.sub(r"['\u2019]s\b", "", word))))
        for piece in pieces:
            silence = SILENT_LAST_WORD if place == len(words) else SILENT_WORD
            if len(pieces) > 1:
                silence = SILENT_PART
            if piece in MINOR_WORDS and place < len(words):
                silence = SILENT_MINOR_WORD
            digit = _DIGITS.get(piece, "?")
            parts.append(_Part(digit if digit in short_form else piece, silence))
    return parts
