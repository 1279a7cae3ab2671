"""The contract that a file under `baselines/` keeps."""

from collections.abc import Sequence
from typing import Protocol

from benchmark.core.examples import Example, Labelled, Scores


class Method(Protocol):
    """Turns examples into scores. A run's options in `params.yaml` are the constructor's arguments.

    A constructor may also ask for `seed: int`, `training: Training`, and `checkpoints: Path | None`
    (a folder that survives an interruption). These members are optional:

    - `input_files = ["data/stop_words.txt"]`: files or folders that the method reads, so that an
      edit to one retrains it. An option that is a `Path` counts too.
    - `scores_candidates_independently = True`: no candidate's score depends on the others, so the
      sensitivity experiment scores only the largest padded dictionary.
    - `wants_dictionary_order = True`: candidates come in the dictionary's order. That order gives
      the answer away in SciAD, so this is for recreating official baselines alone.
    - `scoring_options = ("threshold",)`: options that `fit` does not use. A variant that changes
      only these is scored with its parent's model.
    - `save(folder)` and `load(folder)`: by default the attributes are stored, without pickle.
    - `load_pretrained()`: download and check the models that the method starts from. `adbench
      fetch` calls it, and so does the `check` stage before any run is trained.
    - `details() -> Details`: curves, parameter count and the like, for the report and MLflow.
    """

    def fit(self, train: Labelled, validation: Labelled) -> None:
        """Learn from `train`. `validation` is for choices, such as when to stop."""

    def score(self, examples: Sequence[Example]) -> list[Scores]:
        """For each example, one finite number per candidate, in their order. The highest wins.

        An example has no label, and its acronym and senses may be new.
        """
