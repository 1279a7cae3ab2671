"""Chooses adbench's own entry on the laptop profile: `python scripts/choose_own_method.py`.

The candidates are each frozen exemplar ranker, alone and fused with one partner. A fusion's weight
is chosen on validation, which flatters its score there. So each validation sentence is answered
with the weight that the other folds chose. The highest F1 wins, and no test score is read.
"""

from itertools import product
from pathlib import Path

import numpy as np

import adbench  # noqa: F401 - it puts the packages below on the path
from benchmark.analysis.fusion import typical_range
from benchmark.analysis.judge import Judge
from benchmark.core.metrics import mean_metrics
from benchmark.core.prepared import UNPADDED
from benchmark.core.weighting import SENTENCE_WEIGHTS, best_weight, fuse
from stages.opening import Opened
from stages.parameters.profile import Profile

RANKERS = ("exemplar_ranker-frozen", "exemplar_ranker-frozen_mpnet")
PARTNERS = (
    "substitution",
    "sentence_combination-minilm",
    "interpretation_combination-minilm",
    "contextad-minilm",
)
FOLDS, REPEATS = 5, 20


def held_out_f1(judge: Judge, runs: tuple[str, ...]) -> float:
    answers = judge.store.answers("validation", UNPADDED)
    scores = [judge.scores(run, judge.store.seeds_of(run)[0], "validation") for run in runs]
    if len(runs) == 1:
        return answers.f1(scores[0])
    first, second = (each / typical_range(each, answers) for each in scores)
    by_weight = {w: answers.predict(fuse(first, second, w)) for w in SENTENCE_WEIGHTS}
    sentences, found = np.array(answers.key.sentence), []
    for seed in range(REPEATS):
        folds = np.random.RandomState(seed).permutation(sentences.max() + 1)[sentences] % FOLDS
        predicted = np.zeros_like(answers.gold)
        for held in (folds == fold for fold in range(FOLDS)):
            curve = [mean_metrics(answers.gold[~held], x[~held]).f1 for x in by_weight.values()]
            predicted[held] = by_weight[best_weight(SENTENCE_WEIGHTS, curve)][held]
        found.append(mean_metrics(answers.gold, predicted).f1)
    return float(np.mean(found))


def choose(judge: Judge) -> dict[tuple[str, ...], float]:
    """Each candidate's F1, best first."""
    candidates = [*((run,) for run in RANKERS), RANKERS, *product(RANKERS, PARTNERS)]
    scores = {runs: held_out_f1(judge, runs) for runs in candidates}
    return dict(sorted(scores.items(), key=lambda item: -item[1]))


if __name__ == "__main__":
    (laptop := Opened(Profile(Path("profiles/laptop/params.yaml")))).require(RANKERS + PARTNERS)
    for names, f1 in choose(laptop.judge).items():
        print(f"{f1:.2f}  {' + '.join(names)}")
