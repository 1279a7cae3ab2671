"""The share of a sense's words that the sentence contains: the official baseline of SDU-22.

Veyseh, Meister, Dernoncourt and Nguyen, "Acronym Extraction and Acronym Disambiguation Shared Tasks
at the Scientific Document Understanding Workshop 2022".
"""

from collections.abc import Sequence

from benchmark.core.examples import Example, Labelled, Scores

# Too small to outweigh a word, and large enough to survive storing.
TIE_BREAK = 1e-4


class WordOverlap:
    scores_candidates_independently = True
    wants_dictionary_order = True

    def fit(self, train: Labelled, validation: Labelled) -> None:
        """There is nothing to learn."""

    def score(self, examples: Sequence[Example]) -> list[Scores]:
        # Ties go to the dictionary's first sense, as in the official baseline.
        return [
            [_overlap(sense, x.text) + TIE_BREAK / n for n, sense in enumerate(x.candidates, 1)]
            for x in examples
        ]


def _overlap(sense: str, text: str) -> float:
    """The share of the sense's words that are substrings of the text, in the same case."""
    words = sense.split()
    return sum(word in text for word in words) / len(words)
