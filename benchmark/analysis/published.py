"""The quoted numbers of `published.yaml`, and the paper's statements on SciAD, counted again."""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from statistics import fmean

from benchmark.analysis.results import Claim, Verdict
from benchmark.core.documents import Record
from benchmark.core.prepared import SCORED_SPLITS
from benchmark.core.yaml_files import read_yaml
from benchmark.data.answer_key import AnswerKey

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


def judge_data_claims(key: AnswerKey) -> list[Claim]:
    counted, claims = _count(key), []
    for name, quoted in published().contextad.statistics.items():
        verdict: Verdict = "not tested"
        evidence = "This profile does not read that SciAD file."
        if name in counted:
            verdict = "supported" if counted[name][0] == quoted else "contradicted"
            evidence = "Counted {:,}{}.".format(*counted[name])
        statement = f"{name[0].upper()}{name[1:]}: {quoted:,}"
        claims.append(Claim(statement=statement, verdict=verdict, evidence=evidence))
    return claims


def _count(key: AnswerKey) -> dict[str, tuple[int, str]]:
    def sciad_name(role: str) -> str | None:
        checksum = key.checksums.get(role, "")
        files = published().sciad_files.items()
        return next((name for name, start in files if checksum.startswith(start)), None)

    if sciad_name("dictionary") != "diction.json":
        return {}
    sizes = [acronym.own for acronym in key.acronyms.values()]

    def between(fewest: int, most: int = max(sizes)) -> int:
        return sum(fewest <= size <= most for size in sizes)

    counts = {
        "acronyms in the dictionary": (len(sizes), ""),
        "senses per acronym, rounded": (round(fmean(sizes)), f" ({fmean(sizes):.2f})"),
        "fewest senses of an acronym": (min(sizes), ""),
        "most senses of an acronym": (max(sizes), ""),
        "acronyms with fewer than 5 senses": (between(0, 4), f"; {between(0, 5)} have at most 5"),
        "acronyms with between 5 and 10 senses": (between(6, 10), " with 6 to 10"),
        "acronyms with between 10 and 15 senses": (between(11, 15), " with 11 to 15"),
        "acronyms with more than 20 senses": (between(21), f"; {between(16)} have more than 15"),
    }
    from_train_file = ["train", *(x for x in SCORED_SPLITS if x not in key.checksums)]
    if key.splits["validation"].ids == key.splits["test"].ids:  # With folds, each has all rows.
        from_train_file = ["train"]
    for role, splits in (("train", from_train_file), ("test", ["test"])):
        if file := sciad_name(role):
            uses = sum(map(key.uses, splits), Counter())
            counts[f"examples in {file}"] = (uses.total(), "")
            counts[f"pairs in {file}"] = (sum(key.pairs(split) for split in splits), "")
            counts |= {f"examples of {acronym} in {file}": (n, "") for acronym, n in uses.items()}
    return counts
