"""Collects the timings of `make bench`, and writes their ratios to `work/speed.json`."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest

from benchmark.core.files import write_json

RATIOS_FILE = Path("work/speed.json")
Timer = Callable[[str, str, Callable[[], Callable[[], Any]]], None]

_seconds: dict[str, dict[str, float]] = defaultdict(dict)


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--encoder", default="sentence-transformers/all-MiniLM-L6-v2")
    parser.addoption("--examples", type=int, help="default: 320 on a CPU, 4,000 on a GPU")
    parser.addoption("--rounds", type=int, default=1)
    parser.addoption(
        "--paper-settings",
        action="store_true",
        help="keep the encoder's dropout and train the word embeddings, on both sides",
    )


@pytest.fixture
def timer(benchmark: Any, request: pytest.FixtureRequest) -> Iterator[Timer]:
    """Time one side of a comparison. `prepare` is not timed; it returns the work that is."""

    def run(name: str, side: str, prepare: Callable[[], Callable[[], Any]]) -> None:
        benchmark.group = name
        rounds = request.config.getoption("--rounds")
        benchmark.pedantic(lambda work: work(), setup=lambda: ((prepare(),), {}), rounds=rounds)
        _seconds[name][side] = benchmark.stats.stats.median

    yield run


def pytest_terminal_summary(terminalreporter: Any) -> None:
    ratios = {
        name: round(sides["stock"] / sides["ours"], 2)
        for name, sides in _seconds.items()
        if sides.keys() == {"stock", "ours"}
    }
    if ratios:
        write_json(RATIOS_FILE, ratios)
        terminalreporter.write_line(f"Times as fast as stock ({RATIOS_FILE}): {json.dumps(ratios)}")
