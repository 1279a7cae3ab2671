"""What a result was made from, and the one rule for whether it still counts. No file is read."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from benchmark.core.documents import Document
from benchmark.core.files import fingerprint

PREDICTIONS = "predictions made elsewhere"
"""What a recipe has in the place of a method, for a file of predictions."""


class Recipe(Document):
    FORMAT = "adbench-recipe"

    method: str = ""
    options: dict[str, Any] = {}
    """The run's options, with the constructor's defaults filled in."""
    asked: str = ""
    """A hash of the options as `params.yaml` gave them. While it holds, no method is imported."""
    seeds: list[int] = []
    takes_seed: bool = True
    train_share: float = 1.0
    data: dict[int, str | None] = {}
    """A hash of the examples and candidates, by Num."""
    nested: bool | None = None
    """Whether the scores with the largest dictionary hold those of every smaller one."""
    behaviour: int | None = 1
    """The method's version, which stands for all code that adbench ships."""
    files: dict[str, str] = {}
    """A hash of each other file that the run read, modules included."""
    models: dict[str, str] = {}
    """The commit of each Hub model that was given without one."""
    borrowed: dict[str, str] = {}
    """A hash of each other profile's data that the model learnt from."""
    fault: str | None = None
    """Why there can be no result."""

    # No score goes stale by the rest.
    libraries: dict[str, str] = {}
    ticket: str = ""
    """What DVC knows this result by."""
    scores: str = ""
    """A hash of the scores, so that a merge cannot pair the recipe with others."""
    made: float = 0
    """When the result was made, in seconds since 1970."""

    @property
    def digest(self) -> str:
        left_out = {"asked", "libraries", "ticket", "scores", "made"}
        left_out |= set() if self.borrowed else {"borrowed"}
        return fingerprint([], self.model_dump(mode="json", exclude=left_out))

    def changes(self, now: "Recipe") -> list[str]:
        """The options, files and models that are otherwise `now`. Seeds and data are left out."""
        if self.method != now.method:
            return ["method"]
        before, after = (
            by_setting(each.options)
            | each.files
            | each.models
            | each.borrowed
            | {"train_share": each.train_share, "the behaviour of adbench's code": each.behaviour}
            for each in (self, now)
        )
        return [name for name in before | after if before.get(name, ...) != after.get(name, ...)]


class Standing(NamedTuple):
    state: Literal["current", "stale", "missing"]
    reason: str = ""

    @property
    def is_current(self) -> bool:
        return self.state == "current"


def standing(made: Recipe, now: Recipe) -> Standing:
    """Whether a result that was `made` so is what the workspace would make `now`."""
    if fault := made.fault or now.fault:
        return Standing("stale", fault.partition("\n")[0].rstrip("."))
    # The first seed's model is the saved one. Stored seeds that are not asked for do no harm.
    has_seeds = made.seeds[:1] == now.seeds[:1] and set(now.seeds) <= set(made.seeds)
    if changed := made.changes(now) + ["seeds"] * (now.takes_seed and not has_seeds):
        return Standing("stale", f"changed since it was trained: {', '.join(changed)}")
    nums = sorted(now.data)[-1 if made.nested else 0 :]
    if any(made.data.get(num, "") != now.data[num] for num in nums):
        return Standing("stale", "it holds scores for other data or padding than the profile has")
    return Standing("current")


def by_setting(options: dict[str, Any]) -> dict[str, Any]:
    """The options, with each setting of `training` under a name such as `training.epochs`."""
    if not isinstance(training := options.get("training"), dict):
        return options
    others = {name: value for name, value in options.items() if name != "training"}
    return others | {f"training.{name}": value for name, value in training.items()}


def describe_missing(missing: Mapping[str, str]) -> str:
    """Stages, such as `train@bm25`, with their causes. A run that was not trained is named once."""
    by_cause = defaultdict(list)
    for stage, cause in missing.items():
        training = stage.replace("sensitivity@", "train@")
        if training == stage or training not in missing:
            by_cause[cause.rstrip(".")].append(stage)
    return "; ".join(f"{', '.join(stages)} ({cause})" for cause, stages in by_cause.items())
