"""Collects the timings of `make bench`, and writes their ratios to `work/speed.json`."""

import json
from collections import defaultdict
from pathlib import Path
from statistics import median

import pytest

from benchmark.core.files import write_json

RATIOS_FILE, FIGURES_FILE = Path("work/speed.json"), Path("work/speed-figures.json")

_seconds = defaultdict(lambda: defaultdict(list))
_figures = {}


def pytest_addoption(parser):
    parser.addoption("--encoder", default="sentence-transformers/all-MiniLM-L6-v2")
    parser.addoption("--examples", type=int, help="default: 160 on a CPU, 4,000 on a GPU")
    parser.addoption("--rounds", type=int, default=3)
    parser.addoption("--threads", type=int, default=1, help="the CPU profiles train on one")
    parser.addoption(
        "--paper-settings",
        action="store_true",
        help="keep the encoder's dropout and train the word embeddings, on both sides",
    )


def pytest_generate_tests(metafunc):
    """The sides take turns, so that a slow spell of the machine hits both."""
    if "turn" in metafunc.fixturenames:
        metafunc.parametrize("turn", range(metafunc.config.getoption("--rounds")), scope="session")


@pytest.fixture
def timer(benchmark, turn):
    """Time one side of a comparison. `prepare` is not timed; it returns the work that is."""

    def run(name, side, prepare):
        benchmark.group = name
        benchmark.pedantic(lambda work: work(), setup=lambda: ((prepare(),), {}), rounds=1)
        _seconds[name][side].append(benchmark.stats.stats.median)

    return run


@pytest.fixture
def figures():
    """For what is no ratio of two times."""
    return _figures


def pytest_terminal_summary(terminalreporter):
    seconds = {name: {s: median(t) for s, t in sides.items()} for name, sides in _seconds.items()}
    ratios = {
        name: round(sides["stock"] / sides["ours"], 2)
        for name, sides in seconds.items()
        if sides.keys() == {"stock", "ours"}
    }
    if {"like_for_like", "sentence"} <= ratios.keys():
        ratios["grouping"] = round(
            seconds["like_for_like"]["ours"] / seconds["sentence"]["ours"], 2
        )
    if "like_for_like" in ratios and {"step_gflop", "product_gflops"} <= _figures.keys():
        rate = _figures["step_gflop"] * _figures["steps"] / seconds["like_for_like"]["ours"]
        _figures["share_of_product_rate"] = round(
            rate / max(_figures["product_gflops"].values()), 3
        )
    if ratios:
        write_json(RATIOS_FILE, ratios)
        terminalreporter.write_line(f"Times as fast as stock ({RATIOS_FILE}): {json.dumps(ratios)}")
    write_json(FIGURES_FILE, _figures | {"seconds": _seconds})
    terminalreporter.write_line(f"Other figures ({FIGURES_FILE}): {json.dumps(_figures)}")
