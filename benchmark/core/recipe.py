"""A run's recipe: its identity, which says whether a stored score counts, and its libraries."""

from typing import Any, Self

from benchmark.core.documents import Document
from benchmark.core.files import fingerprint

ABSENT = "absent"
"""What a recipe has in the place of a hash, for a file that does not exist."""
PREDICTIONS = "predictions made elsewhere"
"""What a recipe has in the place of a method, for a file of predictions."""
_SINCE_0_3 = {"behaviour", "at_default", "nested"}


class Recipe(Document):
    FORMAT = "adbench-recipe"

    method: str
    options: dict[str, Any] = {}
    """The run's options, with the constructor's defaults filled in."""
    seeds: list[int] = []
    takes_seed: bool = True
    train_share: float = 1.0
    code: dict[str, str] = {}
    """A hash of each imported module that is the user's or edited. Version 0.2 listed them all."""
    files: dict[str, str] = {}
    """A hash of each file or folder that the method reads."""
    libraries: dict[str, str] = {}
    """Each library's version. DVC retrains when one changes, but it is no part of the identity."""
    fault: str | None = None
    """Why the run cannot be trained. Its stage fails with this message, and no other does."""
    behaviour: int | None = None
    """The behaviour version, which stands for the shipped code. Version 0.2 had none."""
    at_default: list[str] = []
    """The options left at their default, which an older record that lacks one is taken to have."""
    nested: bool | None = None
    """Whether the scores with the largest dictionary hold those of every smaller one."""

    @property
    def digest(self) -> str:
        left_out = _SINCE_0_3 if self.behaviour is None else _SINCE_0_3 - {"behaviour"}
        return fingerprint([], self.model_dump(mode="json", exclude=left_out))

    def with_seed(self, seed: int) -> Self:
        return self.model_copy(update={"seeds": [seed]})

    def of_first_seed(self) -> Self:
        """The recipe with its first seed alone: that of the saved model and the padded runs."""
        return self.model_copy(update={"seeds": self.seeds[:1]})

    def differences(self, other: "Recipe") -> list[str]:
        """What `other` has changed of this identity: options, modules and files by their names."""
        if self.method != other.method:
            return ["method"]
        ours, theirs = by_setting(self.options), by_setting(other.options)
        ours = {name: theirs[name] for name in other.at_default if name in theirs} | ours
        pairs = [(ours, theirs), (self.code, other.code)]
        # An absent file of predictions makes no score stale, since it may not be in git.
        if self.method != PREDICTIONS or other.files != dict.fromkeys(self.files, ABSENT):
            pairs.append((self.files, other.files))
        names = [name for a, b in pairs for name in a | b if a.get(name, ...) != b.get(name, ...)]
        # The first seed's model is the saved one. Stored seeds that are not asked for do no harm.
        has_seeds = self.seeds[:1] == other.seeds[:1] and set(other.seeds) <= set(self.seeds)
        changes = {
            "seeds": other.takes_seed and not has_seeds,
            "train_share": self.train_share != other.train_share,
            "the behaviour of adbench's code": self.behaviour != other.behaviour,
        }
        return names + [name for name, has_changed in changes.items() if has_changed]


def by_setting(options: dict[str, Any]) -> dict[str, Any]:
    """The options, with each setting of `training` under a name such as `training.epochs`."""
    if not isinstance(training := options.get("training"), dict):
        return options
    others = {name: value for name, value in options.items() if name != "training"}
    return others | {f"training.{name}": value for name, value in training.items()}
