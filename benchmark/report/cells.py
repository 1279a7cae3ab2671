"""What a table's cell can be: text, a run's name, or a number with its text."""

from dataclasses import dataclass

from benchmark.analysis.results import Measured
from benchmark.analysis.statistics import Interval

NOT_RUN = "not run"
NOTHING = "\N{EN DASH}"


@dataclass(frozen=True)
class Number:
    value: float
    text: str
    marks: str = ""
    """Signs that the table's note explains. A CSV file leaves them out."""

    def __str__(self) -> str:
        return self.text + self.marks


class RunName(str):
    """A run's name, which LaTeX spells out for a paper's readers."""

    __slots__ = ()


class MethodName(RunName):
    """A method's name, which every format gives as `params.yaml` does."""

    __slots__ = ()


Cell = str | Number


def number(value: float | None, form: str = ".2f") -> Cell:
    return NOTHING if value is None else Number(value, format(value, form))


def count(value: float | None) -> Cell:
    return number(value, ",.0f")


def seed_count(run: Measured) -> Cell:
    """A fusion whose parts differ in their number of seeds shows both numbers."""
    if len(set(run.part_seeds)) > 1:
        return Number(min(run.part_seeds), " and ".join(map(str, run.part_seeds)))
    return count(len(run.f1_by_seed))


def with_interval(interval: Interval, form: str = ".2f") -> Cell:
    value, low, high = interval
    return Number(value, f"{value:{form}} ({low:{form}} to {high:{form}})")
