"""When two senses are the same one, and when a phrase fits an acronym."""

import re
import unicodedata
from difflib import SequenceMatcher

NEAR_DUPLICATE_RATIO = 0.85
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
