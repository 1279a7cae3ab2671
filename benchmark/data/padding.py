"""Adding senses to a dictionary until every acronym has Num of them (the paper's section 6.1)."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, count, islice
from typing import NamedTuple

from benchmark.core.examples import Dictionary
from benchmark.data.senses import (
    MINOR_WORDS,
    are_near_duplicates,
    fits,
    initials_of,
    variant_key,
    words_of,
)

GLOSSARY, COMPOSED = "glossary", "composed"
# Composed phrases use the words of senses that the training text has too, which leaves out
# misspellings. With fewer words than this for a letter, they use the words of either.
_ENOUGH_WORDS = 20
_TRIES_PER_LENGTH = 2_000


class AddedSense(NamedTuple):
    sense: str
    source: str


def added_senses(
    dictionary: Dictionary,
    glossary: Sequence[tuple[str, str]],
    training_texts: Iterable[str],
    num: int,
    seed: int,
) -> dict[str, list[AddedSense]]:
    """The senses that bring each acronym to `num`. A smaller Num takes the start of each list."""
    own = [sense for senses in dictionary.values() for sense in senses]
    # A method that sees case could otherwise tell added senses by their capitals.
    lower_case = 2 * sum(sense == sense.lower() for sense in own) > len(own)
    words = _words_by_initial([*own, *(sense for _, sense in glossary)], training_texts)
    listed = defaultdict(set)
    for acronym, sense in glossary:
        listed[initials_of(acronym)].add(" ".join(sense.split()))

    def offers(acronym: str) -> Iterator[AddedSense]:
        chance = random.Random(f"{seed}:{acronym}")
        real = sorted(s for s in listed[initials_of(acronym)] if _is_plain(s) and fits(s, acronym))
        chance.shuffle(real)
        for sense in real:
            yield AddedSense(sense.lower() if lower_case else sense, GLOSSARY)
        for sense in _composed(initials_of(acronym), words, chance):
            yield AddedSense(sense if lower_case else sense.title(), COMPOSED)

    return {
        acronym: list(islice(_new(offers(acronym), senses), max(num - len(senses), 0)))
        for acronym, senses in dictionary.items()
    }


def padded(
    dictionary: Dictionary, added: Mapping[str, Sequence[AddedSense]], num: int
) -> dict[str, list[str]]:
    return {
        acronym: [*senses, *(new.sense for new in added[acronym][: max(num - len(senses), 0)])]
        for acronym, senses in dictionary.items()
    }


def _new(offers: Iterable[AddedSense], existing: Sequence[str]) -> Iterator[AddedSense]:
    keys = [variant_key(sense) for sense in existing]
    for offer in offers:
        key = variant_key(offer.sense)
        if not any(are_near_duplicates(key, other) for other in keys):
            keys.append(key)
            yield offer


def _is_plain(sense: str) -> bool:
    """Whether a glossary's entry is one sense, without notes in brackets or alternatives."""
    return all(character.isalnum() or character in " -'" for character in sense)


def _words_by_initial(senses: Iterable[str], texts: Iterable[str]) -> dict[str, list[str]]:
    def index(phrases: Iterable[str]) -> dict[str, set[str]]:
        found = defaultdict(set)
        for word in {word for phrase in phrases for word in phrase.replace("-", " ").split()}:
            is_word = word.isalpha() and word[1:].islower() and len(word) > 3
            if is_word and word.lower() not in MINOR_WORDS and words_of(word):
                found[words_of(word)[0][0]].add(word.lower())
        return found

    from_senses, from_texts = index(senses), index(texts)
    words = {}
    for initial in sorted({*from_senses, *from_texts}):
        in_both = from_senses[initial] & from_texts[initial]
        enough = len(in_both) >= _ENOUGH_WORDS
        words[initial] = sorted(in_both if enough else from_senses[initial] | from_texts[initial])
    return words


def _composed(initials: str, words: dict[str, list[str]], chance: random.Random) -> Iterator[str]:
    """Phrases of real words with these initials. A digit stands for itself.

    Where the words are too few to give enough distinct phrases, the phrases grow by a word.
    """
    choices = [words.get(initial, [initial]) for initial in initials]
    any_word = sorted(chain.from_iterable(words.values()))
    any_word += [str(number) for number in range(_ENOUGH_WORDS - len(any_word))]
    for extra in count(0 if choices else 1):
        for _ in range(_TRIES_PER_LENGTH):
            yield " ".join(chance.choice(options) for options in [*choices, *[any_word] * extra])
