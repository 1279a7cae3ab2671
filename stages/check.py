"""Refuse a profile that cannot run, and write the recipes that say which stages are stale.

It runs on every `dvc repro`, because DVC cannot see imports or the versions of libraries.
"""

import sys
from pathlib import Path

import benchmark
from baselines.common.discovery import check_method_exists
from baselines.common.options import device_of
from benchmark.core.errors import BenchmarkError
from benchmark.core.files import fingerprint, replacing_folder, write_json
from benchmark.core.recipe import Recipe
from stages.common.checking import check_options_can_be_saved  # noqa: F401 - as in 0.1
from stages.common.inventory import Inventory, RunStage
from stages.common.models import load_models
from stages.common.overrides import check_overrides
from stages.common.profile import Profile
from stages.common.schema import check_parameters

_PREPARING = ("fetch", "split", "pad", "pairs", "key", "predictions")
# These take seconds, so they simply depend on every parameter, recipe, quoted number and template.
_REPORTING = ("publish", "fuse", "evaluate", "report", "error_browser", "track")
_REPORT_FILES = ("analysis/published.yaml", "report/templates")


def main(profile: Profile) -> None:
    params = check_parameters(profile)
    check_overrides(profile)
    for run in params.runs.values():
        check_method_exists(run.method)
    inventory = Inventory(profile)
    checker, recipes = inventory.checker, {run: _loadable(inventory, run) for run in params.runs}
    if params.needs_gpu and any(device_of(recipe.options) == "auto" for recipe in recipes.values()):
        _warn_without_gpu(profile.name)
    # `publish` depends on this folder, even if nothing trains.
    (profile.work / "runs").mkdir(parents=True, exist_ok=True)
    root = profile.work / "recipes"
    with replacing_folder(root) as draft:
        for name, recipe in recipes.items():
            if recipe.fault:
                print(f"WARNING: {name} cannot be trained. {recipe.fault}", file=sys.stderr)
            for first_seed, version in ((False, recipe), (True, recipe.of_first_seed())):
                file = profile.recipe_file(name, first_seed=first_seed)
                version.write(draft / file.relative_to(root))
        files = [Path(benchmark.__path__[0], name) for name in _REPORT_FILES]
        digests = [recipe.digest for recipe in (inventory.recipes | recipes).values()]
        inputs = {"inputs": fingerprint(files, repr(profile.params), profile.variants, digests)}
        for stage in (*_PREPARING, *_REPORTING):
            content = checker.scanner.scan([f"stages.{stage}"])._asdict()
            write_json(
                draft / f"{stage}.json", content | inputs if stage in _REPORTING else content
            )
    checker.remember()


def _loadable(inventory: Inventory, run: str) -> Recipe:
    """The run's recipe, with a fault if its pretrained models do not load.

    A run whose scores are current is not tried, so that `--reuse` downloads no model.
    """
    recipe, loaded = inventory.recipes[run], inventory.checker.loaded
    if recipe.fault or recipe.digest in loaded:
        return recipe
    if not inventory.standing_of(RunStage("train", run)).is_current:
        try:
            load_models(*inventory.profile.method_and_options(run))
        except BenchmarkError as error:
            return Recipe(method=recipe.method, fault=str(error))
        loaded.add(recipe.digest)
    return recipe


def _warn_without_gpu(name: str) -> None:
    """Warn if this machine has no GPU. It is no fault yet, because a Ray cluster may have one."""
    from baselines.common.neural.device import cuda_fault

    if fault := cuda_fault():
        print(
            f"WARNING: this machine has no GPU that PyTorch can use ({fault}), so it will refuse "
            f"to train the {name} profile's neural runs. `training.device: cpu` trains them all "
            f"the same, in weeks: `adbench repro --profile {name} --estimate` says how many.",
            file=sys.stderr,
        )
