"""Bringing the scores under `reports/`, which are in git, up to date with those under `work/`."""

import shutil
from contextlib import suppress
from pathlib import Path

from benchmark.analysis.gaps import REUSED_FILE, Reuse, Reused
from benchmark.core.errors import BenchmarkError
from benchmark.core.files import fingerprint, replacing
from benchmark.core.recipe import Recipe
from benchmark.core.run_files import (
    RECIPE_FILE,
    RECORD_FILE,
    SCORES_FILE,
    StoredScores,
    TrainingRecord,
)
from stages.common.inventory import RunStage, run_stages, scores_hash
from stages.common.machine import git
from stages.common.profile import Profile
from stages.common.recipes import RUN_STAGES
from stages.common.schema import read_params


def publish(profile: Profile) -> None:
    """A stage publishes its own scores, but not those that DVC restores.

    Published scores that this workspace has not made from today's recipe are noted as reused.
    """
    file, reused = profile.reports / REUSED_FILE, {}
    earlier = Reused.read(file).stages if file.exists() else {}
    for stage in run_stages(read_params(profile)):
        made = profile.output_folder(stage.kind, stage.name)
        published = profile.results_folder(stage.kind, stage.name)
        if not is_made_here(profile, stage):
            with suppress(BenchmarkError):  # the report names what is absent or damaged
                reused[str(stage)] = _reuse(profile, stage, earlier.get(str(stage)))
        elif fingerprint([made]) != fingerprint([published]):
            with replacing(published) as draft:
                shutil.copytree(made, draft)
    for kind in RUN_STAGES:
        (profile.reports / "runs" / kind).mkdir(parents=True, exist_ok=True)
    Reused(stages=reused).write(file)


def is_made_here(profile: Profile, stage: RunStage) -> bool:
    """Whether `work/` has the stage's scores, from today's recipe and data."""
    folder = profile.output_folder(stage.kind, stage.name)
    with suppress(BenchmarkError):
        return _recipe_in(folder) == current_recipe(profile, stage) and all(
            part.data_hash == profile.data.hash(part.num)
            for part in StoredScores.read(folder / SCORES_FILE).sets
        )
    return False


def current_recipe(profile: Profile, stage: RunStage) -> Recipe:
    return Recipe.read(profile.recipe_file(stage.run, first_seed=stage.kind != "train"))


def _recipe_in(folder: Path) -> Recipe | None:
    if (folder / RECORD_FILE).exists():
        return TrainingRecord.read(folder / RECORD_FILE).recipe
    return Recipe.read(folder / RECIPE_FILE) if (folder / RECIPE_FILE).exists() else None


def _reuse(profile: Profile, stage: RunStage, earlier: Reuse | None) -> Reuse:
    trained = stage._replace(kind="train") if stage.kind == "sensitivity" else stage
    record_file = profile.results_folder(trained.kind, trained.name) / RECORD_FILE
    scores, commit = scores_hash(profile, stage), TrainingRecord.read(record_file).commit
    if earlier and earlier.scores == scores:  # a shallow clone's log does not reach back
        commit = commit or earlier.commit
    folder = profile.results_folder(stage.kind, stage.name)
    return Reuse(
        scores=scores,
        commit=commit or git("log", "-1", "--format=%H", "--", str(record_file)),
        same_recipe=_recipe_in(folder) == current_recipe(profile, stage),
    )
