"""Refuse a profile that cannot run, and write the tickets by which DVC knows what is stale.

It runs on every `dvc repro`, because DVC cannot see what a run reads.
"""

import os
import sys
from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from baselines.common.discovery import (
    check_method_exists,
    check_options_can_be_saved,
    constructor_arguments,
)
from benchmark.core.errors import BenchmarkError, warn_once
from benchmark.core.files import fingerprint, keep_out_of_git, replacing_folder, write_json
from benchmark.core.prepared import UNPADDED
from benchmark.core.recipe import Recipe
from benchmark.data.holdout import check_one_test_set
from benchmark.data.sources import is_own_data
from stages.fetch import load_models
from stages.identity.inventory import Inventory
from stages.identity.machine import dvc_command, git
from stages.identity.recipes import asked_recipe, options_of, recipe_in
from stages.identity.shipped import library_hash
from stages.parameters.profile import Profile, RunStage

# These stages take seconds, so each simply depends on the whole of its part of the library.
_PREPARING = dict.fromkeys(["fetch", "split", "pad", "pairs", "key", "predictions"], ("data",))
_JUDGING = dict.fromkeys(["publish", "fuse", "evaluate"], ("analysis",))
_REPORTING = dict.fromkeys(["report", "error_browser", "track"], ("analysis", "report"))


def main(profile: Profile) -> None:
    check_parameters(profile)
    check_overrides(profile, dvc_command())
    keep_private(profile)
    inventory, root = Inventory(profile), profile.work / "recipes"
    tickets = {run: _ticket(inventory, run) for run in profile.runs}
    if profile.params.needs_gpu and profile.params.training.device == "auto":
        _warn_without_gpu(profile.name)
    (profile.work / "runs").mkdir(parents=True, exist_ok=True)  # `publish` depends on it.
    external = list(map(inventory.ticket, profile.params.predictions))
    own = [each.ticket for each in tickets.values()]
    settings = fingerprint([profile.file], own, external, inventory.basis_of_lenders)
    with replacing_folder(root) as draft:
        for run, ticket in tickets.items():
            ticket.write(draft / profile.ticket_file(run).relative_to(root))
            nums = [x.num for x in profile.retrained_with(run)]
            data = dict.fromkeys(nums if profile.runs[run].padded else [UNPADDED])
            first = ticket.model_copy(update={"seeds": ticket.seeds[:1], "data": data})
            first.write(draft / profile.ticket_file(run, first_seed=True).relative_to(root))
        for stage, parts in (_PREPARING | _JUDGING | _REPORTING).items():
            code = library_hash(f"stages/{stage}.py", *(f"benchmark/{x}" for x in ("core", *parts)))
            write_json(draft / f"{stage}.json", [code] + [settings] * (stage not in _PREPARING))


def check_parameters(profile: Profile) -> None:
    """Every check that imports no method and needs no network."""
    check_one_test_set(profile.params.data.test is not None, profile.params.split)
    for run, plan in profile.runs.items():
        check_method_exists(plan.method)
        if plan.trained_in and profile.params.split.folds and profile.name in plan.also_train_on:
            cause = f"{run} learns from all examples of {profile.name}, which has split.folds"
            raise BenchmarkError(f"{profile.file}: {cause}. Give split.test_share in its place.")
        for other in profile.sources_of(plan):
            if other.is_private and not profile.is_private:
                cause = f"{run} learns from the private data of {other.name}"
                raise BenchmarkError(f"{profile.file}: {cause}. Set `private: true` here too.")
    for name, external in profile.params.predictions.items():
        if not Path(external.file).is_file():
            cause = f"predictions.{name}.file is {external.file}, which does not exist"
            raise BenchmarkError(f"{profile.file}: {cause}.")


def keep_private(profile: Profile, *more: Path) -> None:
    """Keep a private profile's data and results, and `more` files with its ids, out of git."""
    if not profile.is_private:
        return
    params, here = profile.params, Path.cwd()
    paths = [Path(params.data.folder), profile.reports, *more]
    paths += filter(is_own_data, [Path(params.padding.folder)])
    paths += (Path(external.file) for external in params.predictions.values())
    inside = (x.absolute().relative_to(here) for x in paths if here in x.absolute().parents)
    keep_out_of_git(Path(), *(path.as_posix() for path in inside))
    # git would go on following the results that the profile had with other, public data.
    if git("ls-files", str(profile.reports)) and not git("ls-files", params.data.folder):
        git("rm", "-r", "--cached", "--force", "--quiet", str(profile.reports))
        print(f"{profile.name} has private data now, so git no longer follows {profile.reports}.")


def _ticket(inventory: Inventory, run: str) -> Recipe:
    """What the run's stages depend on. A wrong option raises, and any other fault is noted."""
    profile, plan, stage = inventory.profile, inventory.profile.runs[run], RunStage("train", run)
    if made := recipe_in(profile.output_folder(stage)):  # DVC's cache can bring this result back.
        made.write(profile.work / "earlier" / run / f"{made.digest}-{made.ticket}.json")
    ticket = Recipe(ticket=inventory.ticket(run), seeds=plan.seeds)
    if known := [made for made in inventory.recipes(run) if made.ticket == ticket.ticket]:
        return ticket if known[0].takes_seed else ticket.model_copy(update={"seeds": []})
    with suppress(BenchmarkError):
        if (earlier := Recipe.read(profile.ticket_file(run))).ticket == ticket.ticket:
            return ticket if earlier.seeds else earlier  # It has been checked before.
    try:
        seeds = plan.seeds if "seed" in constructor_arguments(plan.method) else []
    except BenchmarkError as error:
        return _with_fault(run, error)
    options = options_of(profile, run)
    try:
        check_options_can_be_saved(plan.method, options)
        asked_recipe(profile, run)
        load_models(plan.method, options)
    except BenchmarkError as error:
        return _with_fault(run, error)
    return ticket.model_copy(update={"seeds": seeds})


def _with_fault(run: str, error: BenchmarkError) -> Recipe:
    print(f"WARNING: {run} cannot be trained. {error}", file=sys.stderr)
    return Recipe(fault=str(error))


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


def check_overrides(profile: Profile, command: list[str]) -> None:
    """Refuse or warn of a `dvc exp run -S` that DVC would lose, since it is under a YAML anchor.

    DVC writes the old value back into the file, so only its command line shows the request.
    """
    if "DVC_EXP_BASELINE_REV" not in os.environ:
        return
    parser = ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("-S", "--set-param", action="append", default=[])
    tree = YAML().load(Path(profile.file))
    for override in parser.parse_known_args(command)[0].set_param:
        name = override.partition("=")[0].rpartition(":")[2].lstrip("+~")
        if not (found := _shared_part(tree, name.split("."))):
            continue
        text = f"`-S {name}` does not reach the runs that share {found} through a YAML anchor."
        if found.count(".") != 1 or not found.startswith("runs."):
            raise BenchmarkError(
                f"{text} Edit {profile.file} instead, and run `dvc exp run` without -S."
            )
        warn_once(f"{text} Runs with `variant_of` do follow their parent.")


def _shared_part(tree: Any, path: list[str]) -> str | None:
    """The start of `path` that is an anchor, or a mapping that an anchor has brought in."""
    for depth, key in enumerate(path, 1):
        if not isinstance(tree, dict) or key not in tree:
            break
        is_merged = key not in dict(tree.non_merged_items())  # type: ignore[attr-defined]
        tree = tree[key]
        is_anchor = getattr(getattr(tree, "anchor", None), "value", None)
        if is_anchor or (is_merged and isinstance(tree, dict | list)):
            return ".".join(path[:depth])
    return None
