"""How fast `adbench predict` finds acronyms, and how often its default model is right."""

import random
import time
from pathlib import Path
from statistics import fmean
from string import ascii_uppercase

import pytest

from adbench import Expander
from adbench.expanding.text import mentions
from benchmark.data.data_params import SplitSettings
from benchmark.data.datasets import read_rows
from benchmark.data.dictionaries import read_dictionary
from benchmark.data.holdout import make_splits
from benchmark.data.sources import DOWNLOADS, obtain


def sciad(name):
    return obtain(Path("data/sciad"), name, DOWNLOADS)


def test_finding_100_000_acronyms_in_a_megabyte(benchmark, figures):
    chance, dictionary = random.Random(0), read_dictionary(sciad("diction.json"))
    while len(dictionary) < 100_000:
        dictionary["".join(chance.choices(ascii_uppercase, k=chance.randint(3, 6)))] = ["a sense"]
    text = " ".join(row.text for row in read_rows(sciad("dev.json")))[:1_000_000]
    found = benchmark.pedantic(lambda: list(mentions([text], dictionary)), rounds=3)
    figures["finding_seconds"] = round(benchmark.stats.stats.median, 2)
    assert len(text) == 1_000_000 and len(found) > 5_000


@pytest.mark.parametrize("model", [None, "fast"])
def test_the_default_models_accuracy(model, figures):
    """On the laptop profile's test split. An acronym that is not found counts as wrong."""
    split = SplitSettings(seed=13, test_share=0.2)
    rows = make_splits(read_rows(sciad("dev.json")), None, split)["test"]
    expander, start = Expander(model, sciad("diction.json")), time.process_time()
    right, acronyms = {"text": [], "model": [], None: []}, 0
    for row in rows:
        acronyms += len(every := expander.expand(row.text))
        found = next((each for each in every if each.span == row.span), None)
        right[found and found.source].append(bool(found) and found.expansion == row.label)
    figures[f"{model or 'default'}_model"] = {
        "cpu_seconds_an_acronym": round((time.process_time() - start) / acronyms, 3),
        "accuracy": round(100 * fmean(x for part in right.values() for x in part), 1),
        **{str(source): [sum(part), len(part)] for source, part in right.items()},
    }
    assert len(right[None]) < len(rows) / 100
