"""Fits the weights that language_ranker ships with: `python scripts/fit_language_ranker.py`.

It needs `adbench repro --profile abstracts split`, and about ten CPU minutes. Real dictionaries
also hold senses that spell their acronym only loosely, so each example is given three of those.
"""

import random
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

import adbench  # noqa: F401 - it puts the packages below on the path
from baselines.common.options import Training
from baselines.common.ranking import fit_ranker
from baselines.language_ranker import WEIGHTS, LanguageRanker
from benchmark.core.examples import Example, Labelled
from benchmark.core.prepared import PreparedData

EXAMPLES, MOST_OF_A_SENSE, LOOSE_SENSES = 800, 3, 3


def sample(data: Labelled) -> Labelled:
    places, seen, kept = list(range(len(data))), Counter[str](), []
    random.Random(0).shuffle(places)
    for place in places:
        seen[data.labels[place]] += 1
        kept += [place] * (seen[data.labels[place]] <= MOST_OF_A_SENSE)
    return data.take(sorted(kept[:EXAMPLES]))


def with_loose_senses(example: Example, pool: list[str]) -> Example:
    letters = re.compile(".*".join(map(re.escape, example.acronym)), re.IGNORECASE)
    own = {sense.lower() for sense in example.candidates}
    loose = [sense for sense in pool if sense.lower() not in own and letters.match(sense)]
    drawn = random.Random(example.acronym).sample(loose, min(LOOSE_SENSES, len(loose)))
    return replace(example, candidates=(*example.candidates, *drawn))


if __name__ == "__main__":
    abstracts = PreparedData(Path("work/abstracts"))
    senses = sorted({sense for listed in abstracts.dictionary().values() for sense in listed})
    train = sample(abstracts.labelled("train"))
    train = replace(train, examples=[with_loose_senses(e, senses) for e in train.examples])
    ranker = LanguageRanker(Training(precision="fastest"), shortlist=len(senses))
    for feature, weight in zip(WEIGHTS, fit_ranker(*ranker.lessons(train)), strict=True):
        print(f'    "{feature}": {weight:.2f},')
