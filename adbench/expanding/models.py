"""Loading a trained run, a fused pair of towers, or a model that needs no training."""

import shutil
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import cast

import numpy as np

from adbench.profiles import in_workspace, profile_named, readable_profiles
from adbench.workspace import BUNDLED, nearest_workspace
from baselines.common.discovery import method_file, method_names
from baselines.common.options import MINILM, SMOLLM2
from baselines.common.run import DICTIONARY_FILE, MODEL_FILE, Run, SavedModel
from benchmark.analysis.fusion import FUSION_FILE, Choice, Fusion
from benchmark.analysis.run_names import INTERPRETATION, parts_of
from benchmark.core.errors import BenchmarkError, did_you_mean
from benchmark.core.examples import Example, Scores
from stages.identity.inventory import Inventory
from stages.identity.recipes import recipe_in
from stages.parameters.profile import Profile, RunStage

FAST = "fast"
_DEMO_DICTIONARY = BUNDLED / "data/demo/dictionary.json"
_UNSURE_WITHIN = 1.5
"""The default model's margin, chosen on the laptop profile's validation split."""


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
        announce_download()
        options = {"margin": _UNSURE_WITHIN, "training": {"precision": "fastest"}}
        return Model([Run("language_ranker", options, seed=0)], _DEMO_DICTIONARY)
    folder, workspace = Path(name).resolve(), nearest_workspace()
    is_saved = (folder / MODEL_FILE).exists() or _is_fusion(folder)
    trained = {x.resolve(): x for x in workspace.glob("work/*/models/*")} if workspace else {}
    if is_saved and folder not in trained:
        return _saved(folder)
    with in_workspace(workspace) if workspace else nullcontext():
        if name == FAST and not any(FAST in _usable_runs(x) for x in readable_profiles()):
            untrained = {"encoder": MINILM, "training": {"epochs": 0}}
            return Model([Run(INTERPRETATION, untrained, seed=0)], _DEMO_DICTIONARY)
        if not is_saved:
            return _of_run(_profile_with(str(name), profile), str(name))
        *_, owner, _, run = trained[folder].parts
        own = [x for x in readable_profiles() if x.name == owner and run in x.runs]
        return _of_run(own[0], run) if own else _saved(folder)


def announce_download() -> None:
    """Say what the default model is about to download, unless that is here."""
    from huggingface_hub import try_to_load_from_cache

    if not try_to_load_from_cache(SMOLLM2.model, "model.safetensors", revision=SMOLLM2.revision):
        print(
            "The default model downloads MiniLM (90 MB) and SmolLM2 (730 MB) once, when it first "
            f"needs each. `--model {FAST}` needs MiniLM alone, and is wrong more often.",
            file=sys.stderr,
        )


def _is_fusion(folder: Path) -> bool:
    return (folder / FUSION_FILE).exists() and (folder / "0").is_dir()


def _saved(folder: Path) -> Model:
    if _is_fusion(folder):
        parts = [_saved(folder / place) for place in "01"]
        return Model(parts, parts[0].dictionary_file, Fusion.read(folder / FUSION_FILE).choices[0])
    if (method := SavedModel.read(folder / MODEL_FILE).method) not in method_names():
        raise BenchmarkError(
            f"{folder} needs {method_file(method)}. A saved model holds no code, so use it inside "
            "a workspace that has this method."
        )
    return Model([Run.load(folder, anywhere=True)], folder / DICTIONARY_FILE)


def _of_run(profile: Profile, run: str) -> Model:
    """The run's saved model, unless it is stale. A fusion has its first seed's weight."""
    if parts := _fusions(profile).get(run):
        from stages.opening import Opened

        models = [_of_run(profile, part) for part in parts]
        return Model(models, models[0].dictionary_file, Opened(profile).fusion.of_run(run))
    stage, inventory = RunStage("train", run), Inventory(profile)
    folders = (profile.output_folder(stage), profile.results_folder(stage))
    if reason := inventory.standing_in(next(filter(recipe_in, folders), folders[0]), stage).reason:
        remedy = f"Run `adbench repro --profile {profile.name} {stage}`."
        raise BenchmarkError(f"The saved model of {run} is not current ({reason}). {remedy}")
    return _saved(profile.model_folder(run).absolute())


def _fusions(profile: Profile) -> dict[str, list[str]]:
    return {run: parts_of(run) for run in profile.params.fused_towers} | profile.params.fusion.runs


def _usable_runs(profile: Profile) -> list[str]:
    runs = [run for run in profile.runs if (profile.model_folder(run) / MODEL_FILE).exists()]
    for run, parts in _fusions(profile).items():
        runs += [run] * (set(parts) <= set(runs))
    return runs


def _profile_with(run: str, profile: str | None) -> Profile:
    asked = [profile_named(profile)] if profile else readable_profiles()
    runs = {each: _usable_runs(each) for each in asked}
    found = [each for each in runs if run in runs[each]]
    if len(found) > 1:
        profiles = ", ".join(each.name for each in found)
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
