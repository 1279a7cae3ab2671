"""The quoted numbers of `published.yaml`, typed."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from benchmark.core.documents import Record
from benchmark.core.yaml_files import read_yaml

Triple = tuple[float, float, float]


class Paper(Record):
    source: str
    table3: dict[str, dict[str, Triple]]
    table3_other_split: dict[str, Triple]
    table5: dict[str, Triple]
    training_examples: int
    training_pairs: int
    best_encoder: str
    best_alpha: float
    largest_f1_range: float
    test_growth: dict[int, float]
    steps_per_epoch: dict[int, int]
    minutes_per_epoch: dict[int, int]
    training: dict[str, int]
    statistics: dict[str, int]


class System(Record):
    test: str
    name: str
    f1: float | None = None
    class_f1: float | None = None
    accuracy: float | None = None
    source: str
    is_baseline: bool = False
    """Whether it is a shared task's own baseline, which never counts as the best published."""


class Published(Record):
    contextad: Paper
    sciad_files: dict[str, str]
    dictionaries: dict[str, str]
    systems: list[System]

    def systems_on(self, checksums: Mapping[str, str]) -> list[System]:
        """Those that had the same task: this test file, with this dictionary."""
        test, dictionary = (checksums.get(role, "")[:16] for role in ("test", "dictionary"))
        return [x for x in self.systems if x.test == test and self.dictionaries[test] == dictionary]


@cache
def published() -> Published:
    return Published.model_validate(read_yaml(Path(__file__).with_suffix(".yaml")))
