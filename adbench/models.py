"""Loading a trained run, a fused pair of towers, or the untrained default."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from adbench.profiles import profile_file, profile_files
from adbench.workspace import BUNDLED, nearest_workspace
from baselines.common.discovery import method_file, method_names
from baselines.common.run import MODEL_FILE, Run, SavedModel
from benchmark.analysis.fusion import FUSION_FILE, Fusion, fuse
from benchmark.analysis.store import INTERPRETATION, encoder_of, parts_of
from benchmark.core.errors import BenchmarkError, did_you_mean
from benchmark.core.examples import Example, Scores
from stages.common.fitting import DICTIONARY_FILE

UNTRAINED_ENCODER = {
    "model": "sentence-transformers/all-MiniLM-L6-v2",
    "revision": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
}


@dataclass(frozen=True)
class Model:
    runs: Sequence[Run]
    """One run, or ContextAD's interpretation and sentence towers."""
    dictionary_file: Path
    sentence_weight: float | None = None

    def score(self, examples: Sequence[Example]) -> list[Scores]:
        scores = [run.score(examples) for run in self.runs]
        if self.sentence_weight is None:
            return scores[0]
        rows = zip(*scores, strict=True)
        return [fuse(np.array(a), np.array(b), self.sentence_weight).tolist() for a, b in rows]


def load_model(name: str | Path | None, profile: str | None) -> Model:
    if name is None:
        run = Run(INTERPRETATION, {"encoder": UNTRAINED_ENCODER, "training": {"epochs": 0}}, seed=0)
        return Model([run], BUNDLED / "data/demo/dictionary.json")
    if (Path(name) / MODEL_FILE).exists():
        _check_method_is_here(Path(name))
        return Model([Run.load(Path(name), anywhere=True)], Path(name) / DICTIONARY_FILE)
    workspace = nearest_workspace() or Path.cwd()
    models = _models_folder(workspace, str(name), profile)
    folders = [models / part for part in parts_of(str(name))]
    runs, weight = [Run.load(folder, anywhere=True) for folder in folders], None
    if len(runs) > 1:
        fusion = Fusion.read(workspace / "reports" / models.parent.name / FUSION_FILE)
        weight = fusion.choice(encoder_of(str(name)), runs[0].seed).sentence_weight
    return Model(runs, folders[0] / DICTIONARY_FILE, weight)


def _check_method_is_here(folder: Path) -> None:
    method = SavedModel.read(folder / MODEL_FILE).method
    if method not in method_names():
        raise BenchmarkError(
            f"{folder} needs {method_file(method)}. A saved model holds no code, so use it inside "
            "a workspace that has this method."
        )


def _models_folder(workspace: Path, run: str, profile: str | None) -> Path:
    if profile:
        profile_file(workspace, profile)  # it names a mistyped profile
    names = [profile] if profile else profile_files(workspace)
    searched = [workspace / "work" / name / "models" for name in names]
    found = [f for f in searched if all((f / part / MODEL_FILE).exists() for part in parts_of(run))]
    if len(found) > 1:
        profiles = ", ".join(folder.parent.name for folder in found)
        raise BenchmarkError(f"The profiles {profiles} all have {run}. Choose one with --profile.")
    if not found:
        trained = [model.name for folder in searched for model in folder.glob("*")]
        raise BenchmarkError(
            f"{run!r} is neither a folder with a {MODEL_FILE} nor a run trained in this workspace."
            + (did_you_mean(run, trained) or " Train it with `adbench repro`.")
        )
    return found[0]
