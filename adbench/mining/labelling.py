"""SciAD's recipe: a document's definition of an acronym labels its later uses there."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from adbench.expanding.text import Mention
from adbench.mining.joining import senses_of
from benchmark.core.examples import sentence_key, word_count
from benchmark.data.senses import variant_key

FEWEST_CAPITALS = 2
FEWEST_WORDS = 3


class Use(NamedTuple):
    document: str
    text: str
    """The sentence."""
    acronym: str
    start: int
    """Where the acronym stands in the sentence."""
    expansion: str
    offset: int
    """Where the sentence starts in the document."""


class Findings:
    """The definitions and uses in the documents so far. Nothing else of them is kept."""

    def __init__(self) -> None:
        self._definitions: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        """For each acronym, the spelling and the document of each definition."""
        self._uses: list[Use] = []

    def add(self, document: str, mentions: Iterable[Mention]) -> None:
        """Take in a whole document, or nothing of it if reading it fails."""
        defined: dict[tuple[str, str], int] = {}
        uses = []
        for text, (start, end), (place, _), written, defined_as in mentions:
            acronym, offset = text[start:end], place - start
            if not defined_as or sum(map(str.isupper, acronym)) < FEWEST_CAPITALS:
                continue
            spelling = " ".join(defined_as.split())
            is_later = defined.setdefault((acronym, spelling), offset) < offset
            is_plain = written in (acronym, f"{acronym}s")
            if is_later and is_plain and word_count(text) >= FEWEST_WORDS:
                uses.append(Use(document, text, acronym, start, spelling, offset))
        for acronym, spelling in defined:
            self._definitions[acronym].append((spelling, document))
        self._uses += uses

    def labelled(
        self, min_documents: int, min_senses: int
    ) -> tuple[dict[str, list[str]], list[Use]]:
        """The dictionary, in alphabetical order, and the examples of its senses."""
        dictionary, sense_of = {}, dict[tuple[str, str], str]()
        for acronym, given in sorted(self._definitions.items()):
            joined = senses_of(Counter(spelling for spelling, _ in given))
            kept = {(joined[spelling], where) for spelling, where in given if spelling in joined}
            documents = Counter(sense for sense, _ in kept)
            senses = [sense for sense, count in documents.items() if count >= min_documents]
            if len(senses) >= min_senses:
                dictionary[acronym] = sorted(senses, key=lambda sense: (sense.casefold(), sense))
                sense_of |= {(acronym, x): sense for x, sense in joined.items() if sense in senses}
        examples, first_place = [], dict[str, tuple[str, int]]()
        for use in self._uses:
            sense, place = sense_of.get((use.acronym, use.expansion)), (use.document, use.offset)
            is_first = sense and first_place.setdefault(sentence_key(use.text), place) == place
            if sense and is_first and _is_a_question(use, sense):
                examples.append(use._replace(expansion=sense))
        return dictionary, examples


def _is_a_question(use: Use, sense: str) -> bool:
    """Whether the sentence does not hold the sense, and the sense can take the acronym's place."""
    letters = variant_key(use.text)
    is_plural_twice = sense.endswith("s") and use.text.startswith(f"{use.acronym}s", use.start)
    return not is_plural_twice and all(
        variant_key(x) not in letters for x in (sense, use.expansion)
    )
