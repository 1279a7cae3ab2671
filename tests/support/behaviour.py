"""Each method's scores on a small fixed input, as `fixtures/behaviour.json` records them.

    python -m tests.support.behaviour METHOD ...

records a new method. Recording an old one again admits that its behaviour has changed: its
published scores must then be made again. Afterwards, run `python -m tests.support.shipped`.
"""

import json
import sys
from pathlib import Path

from baselines.common.discovery import constructor_arguments
from baselines.common.run import Run
from benchmark.core.prepared import with_candidates
from benchmark.data.datasets import read_rows
from benchmark.data.dictionaries import read_dictionary
from tests.support.models import GPT2, TINY

ROOT = Path(__file__).parents[2]
FILE = ROOT / "tests/fixtures/behaviour.json"
# Between them, the two take every branch that a published profile takes.
TRAINING = {"epochs": 2, "learning_rate": 3e-4, "dropout": 0.0, "device": "cpu", "threads": 1}
GROUPED = {"batching": "grouped", "freeze_word_embeddings": True, "context_words": 4}
SHUFFLED = {"batching": "shuffled", "batch_pairs": 32, "max_tokens": 24}


def cases(method):
    arguments = constructor_arguments(method)
    if method == "language_ranker":
        both = {"model": GPT2, "encoder": TINY, "training": {"device": "cpu", "threads": 1}}
        return [both | {"fit_examples": 8}, both | {"fit_examples": 0, "shortlist": 2}]
    if "training" not in arguments:
        return [{}]
    return [
        {"encoder": TINY, "training": TRAINING | more | {"validate_every": 6}}
        for more in (GROUPED, SHUFFLED)
    ]


def scores_of(method, options):
    dictionary = read_dictionary(ROOT / "data/demo/dictionary.json")
    rows = read_rows(ROOT / "data/demo/sentences.tsv", dictionary)
    train, validation, test = (
        with_candidates(part, dictionary) for part in (rows[:48], rows[48:68], rows[68:74])
    )
    run = Run(method, options, seed=13)
    run.fit(train, validation)
    return [float(f"{score:.6g}") for row in run.score(test.examples) for score in row]


def recorded():
    return json.loads(FILE.read_text())


if __name__ == "__main__":
    known = recorded()
    for name in sys.argv[1:]:
        options = [case["options"] for case in known.get(name, [])] or cases(name)
        known[name] = [{"options": each, "scores": scores_of(name, each)} for each in options]
    lines = (f"{json.dumps(name)}: {json.dumps(known[name])}" for name in sorted(known))
    FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n")
