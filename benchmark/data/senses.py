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
    """Equal for senses that differ only in case, accents, plurals, hyphens or spacing."""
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


def first_twins(senses: Sequence[str]) -> list[int]:
    """For each sense, the place of the first one that a chain of twins links it to."""
    groups = list(range(len(senses)))
    for first, second in combinations(range(len(senses)), 2):
        if groups[first] != groups[second] and are_twins(senses[first], senses[second]):
            kept, merged = sorted((groups[first], groups[second]))
            groups = [kept if group == merged else group for group in groups]
    return groups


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


def _stem(word: str) -> str:
    """Shared by a word and its regular plural, be that in -s, -es or -ies."""
    return re.sub("y$", "i", word.rstrip("es")) or word
