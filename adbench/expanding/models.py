"""Loading a trained run, a fused pair of towers, or the untrained default."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import cast

import numpy as np

from adbench.profiles import profile_file, profile_files
from adbench.workspace import BUNDLED, nearest_workspace
from baselines.common.discovery import method_file, method_names
from baselines.common.run import MODEL_FILE, Run, SavedModel
from benchmark.analysis.fusion import FUSION_FILE, Choice, Fusion
from benchmark.analysis.run_names import INTERPRETATION, parts_of
from benchmark.core.errors import BenchmarkError, did_you_mean
from benchmark.core.examples import Example, Scores
from stages.common.fitting import DICTIONARY_FILE

UNTRAINED_ENCODER = {
    "model": "sentence-transformers/all-MiniLM-L6-v2",
    "revision": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
}


@dataclass(frozen=True)
class Model:
    """One trained run, or the fusion of two models."""

    runs: Sequence["Run | Model"]
    dictionary_file: Path
    choice: Choice | None = None

    def copy_to(self, folder: Path) -> None:
        """Copy the model to a folder that `load_model` opens anywhere."""
        if self.choice is None:
            shutil.copytree(self.dictionary_file.parent, folder)
            return
        Fusion(sentence_weights=[], choices=[self.choice]).write(folder / FUSION_FILE)
        for place, part in enumerate(self.runs):
            cast(Model, part).copy_to(folder / str(place))

    def score(self, examples: Sequence[Example]) -> list[Scores]:
        scores = [run.score(examples) for run in self.runs]
        if self.choice is None:
            return scores[0]
        rows = zip(*scores, strict=True)
        return [self.choice.fused(np.array(a), np.array(b)).tolist() for a, b in rows]


def load_model(name: str | Path | None, profile: str | None) -> Model:
    if name is None:
        run = Run(INTERPRETATION, {"encoder": UNTRAINED_ENCODER, "training": {"epochs": 0}}, seed=0)
        return Model([run], BUNDLED / "data/demo/dictionary.json")
    if (Path(name) / MODEL_FILE).exists() or _is_fusion(Path(name)):
        return _saved(Path(name))
    workspace = nearest_workspace() or Path.cwd()
    return _of_run(workspace, _profile_with(workspace, str(name), profile), str(name))


def _is_fusion(folder: Path) -> bool:
    return (folder / FUSION_FILE).exists() and (folder / "0").is_dir()


def _saved(folder: Path) -> Model:
    if _is_fusion(folder):
        parts = [_saved(folder / place) for place in "01"]
        return Model(parts, parts[0].dictionary_file, Fusion.read(folder / FUSION_FILE).choices[0])
    _check_method_is_here(folder)
    return Model([Run.load(folder, anywhere=True)], folder / DICTIONARY_FILE)


def _of_run(workspace: Path, profile: str, run: str) -> Model:
    if not (choice := _fusions(workspace, profile).get(run)):
        return _saved(workspace / "work" / profile / "models" / run)
    parts = [_of_run(workspace, profile, part) for part in choice.parts or parts_of(run)]
    return Model(parts, parts[0].dictionary_file, choice)


def _fusions(workspace: Path, profile: str) -> dict[str, Choice]:
    """Each fusion's weight for its first seed, because that seed's models are the saved ones."""
    file = workspace / "reports" / profile / FUSION_FILE
    fusion = Fusion.read(file) if file.exists() else Fusion(sentence_weights=[], choices=[])
    return {choice.run: fusion.of_run(choice.run) for choice in fusion.choices}


def _usable_runs(workspace: Path, profile: str) -> list[str]:
    runs = [file.parent.name for file in workspace.glob(f"work/{profile}/models/*/{MODEL_FILE}")]
    for run, choice in _fusions(workspace, profile).items() if runs else ():
        if set(choice.parts or parts_of(run)) <= set(runs):
            runs.append(run)
    return runs


def _check_method_is_here(folder: Path) -> None:
    method = SavedModel.read(folder / MODEL_FILE).method
    if method not in method_names():
        raise BenchmarkError(
            f"{folder} needs {method_file(method)}. A saved model holds no code, so use it inside "
            "a workspace that has this method."
        )


def _profile_with(workspace: Path, run: str, profile: str | None) -> str:
    if profile:
        profile_file(workspace, profile)  # This raises if there is no such profile.
    names = [profile] if profile else profile_files(workspace)
    runs = {name: _usable_runs(workspace, name) for name in names}
    found = [name for name in runs if run in runs[name]]
    if len(found) > 1:
        profiles = ", ".join(found)
        raise BenchmarkError(f"The profiles {profiles} all have {run}. Choose one with --profile.")
    if not found:
        flag = f" --profile {profile}" if profile else ""
        raise BenchmarkError(
            f"{run!r} is neither a folder with a {MODEL_FILE} nor a run trained in this workspace."
            + (
                did_you_mean(run, chain(*runs.values()))
                or f" Train it with `adbench repro{flag} train@RUN`, or get it with `dvc pull` or "
                "`dvc checkout`. Reused scores come without a model."
            )
        )
    return found[0]
