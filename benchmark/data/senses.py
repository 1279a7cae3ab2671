"""When two senses are the same one, and when a phrase fits an acronym."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import combinations

NEAR_DUPLICATE_RATIO = 0.85
TWIN_RATIO = 0.8
MINOR_WORDS = frozenset(
    "a an and at by for from in of on or the to with de del des du el en et la le les y".split()  # noqa: SIM905
)


def words_of(phrase: str) -> list[str]:
    """Lower-case words without accents."""
    decomposed = unicodedata.normalize("NFKD", phrase.casefold())
    return re.findall(r"[^\W_]+", "".join(c for c in decomposed if not unicodedata.combining(c)))


def variant_key(sense: str) -> str:
    """A key that is equal for senses that differ only in case, accents, plurals or spacing."""
    return "".join(_stem(word) for word in words_of(sense))


def are_near_duplicates(first_key: str, second_key: str) -> bool:
    matcher = SequenceMatcher(None, first_key, second_key, autojunk=False)
    return matcher.quick_ratio() >= NEAR_DUPLICATE_RATIO and matcher.ratio() >= NEAR_DUPLICATE_RATIO


def are_twins(first: str, second: str) -> bool:
    """Whether two senses are spellings or truncations of one phrase, as far as letters can tell.

    Without case, accents, spaces and punctuation, one holds the other, or they are much alike.
    """
    short, long = sorted(map(_letters, (first, second)), key=lambda text: (len(text), text))
    if short and short in long:
        return True
    matcher = SequenceMatcher(None, short, long, autojunk=False)
    bounds = (matcher.real_quick_ratio, matcher.quick_ratio, matcher.ratio)
    return bool(short) and all(bound() > TWIN_RATIO for bound in bounds)


def twin_pairs(senses: Sequence[str]) -> list[tuple[int, int]]:
    """The places of every two senses that are twins."""
    pairs = combinations(range(len(senses)), 2)
    return [(first, second) for first, second in pairs if are_twins(senses[first], senses[second])]


@lru_cache(maxsize=10_000)
def _letters(sense: str) -> str:
    return "".join(words_of(sense))


def initials_of(acronym: str) -> str:
    """The letters that a sense has to spell: `cnn` for `CNNs`."""
    return "".join(words_of(re.sub(r"(?<=[A-Z]{2})s$", "", acronym)))


def fits(sense: str, acronym: str) -> bool:
    """Whether the words' initials spell the acronym. Minor words may be passed over."""
    pattern = "".join(
        re.escape(word[0]) + ("?" if word in MINOR_WORDS else "") for word in words_of(sense)
    )
    return re.fullmatch(pattern, initials_of(acronym)) is not None


def abbreviates(acronym: str, phrase: str) -> bool:
    """Whether the phrase starts with the acronym's first letter, and holds the rest in order."""
    letters, text = initials_of(acronym), _letters(phrase)
    rest = iter(text)
    return (
        0 < len(letters) < len(text) and text[0] == letters[0] and all(x in rest for x in letters)
    )


def _stem(word: str) -> str:
    """What a word shares with its regular plural, be that in -s, -es or -ies."""
    return re.sub("y$", "i", word.rstrip("es")) or word
