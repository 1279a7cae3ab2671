"""Everything but the data that a run's scores depend on. The run is stale when this changes."""

from typing import Any, Self

from benchmark.core.documents import Document
from benchmark.core.files import fingerprint


class Recipe(Document):
    FORMAT = "adbench-recipe"

    method: str
    options: dict[str, Any] = {}
    """With the constructor's defaults."""
    seeds: list[int] = []
    takes_seed: bool = True
    train_share: float = 1.0
    code: dict[str, str] = {}
    """A hash of each project module that the run imports, without comments and docstrings."""
    files: dict[str, str] = {}
    """A hash of each file or folder that the method reads."""
    libraries: dict[str, str] = {}
    fault: str | None = None
    """Why the run cannot be trained. Its stage fails with this message, and no other does."""

    @property
    def digest(self) -> str:
        return fingerprint([], self.model_dump(mode="json"))

    def with_seed(self, seed: int) -> Self:
        return self.model_copy(update={"seeds": [seed]})

    def of_first_seed(self) -> Self:
        """What the saved model, and the experiments with padding, depend on."""
        return self.model_copy(update={"seeds": self.seeds[:1]})

    def differences(self, other: "Recipe") -> list[str]:
        """The names of the options, modules, files and libraries in which the two differ."""
        names = []
        for (field, ours), (_, theirs) in zip(self, other, strict=True):
            if isinstance(ours, dict):
                names += [name for name in ours | theirs if ours.get(name) != theirs.get(name)]
            elif ours != theirs:
                names.append(field)
        return names
