"""Copy current results from `work/` to `reports/`. Nothing else writes scores there."""

import shutil
from collections.abc import Collection
from pathlib import Path

from benchmark.core.files import replacing
from stages.check import keep_private
from stages.identity.inventory import Inventory
from stages.identity.recipes import recipe_in
from stages.identity.tries import Tries, Try
from stages.parameters.profile import Profile


def main(profile: Profile, only: Collection[str] = (), *, always: bool = False) -> None:
    """Publish what is newer than the published, or replaces a stale or missing result.

    `only` names some stages. With `always`, an older result that DVC has restored counts too.
    """
    keep_private(profile)
    inventory = Inventory(profile)
    for stage in (stage for stage in profile.stages() if str(stage) in only or not only):
        source, target = profile.output_folder(stage), profile.results_folder(stage)
        if (made := recipe_in(source)) and inventory.standing_in(source, stage).is_current:
            is_newer = always or made.made > getattr(recipe_in(target), "made", 0)
            if is_newer or not inventory.standing_in(target, stage).is_current:
                with replacing(target) as draft:
                    shutil.copytree(source, draft)
    for kind in ("train", "sensitivity", "scalability"):
        (profile.reports / "runs" / kind).mkdir(parents=True, exist_ok=True)


def publish_try(profile: Profile, tried: Try, file: Path | None = None) -> None:
    """Add a search's try to `file`, or else give it one of its own."""
    file = file or profile.reports / "runs/search" / tried.method / f"{tried.recipe.digest}.json"
    earlier = Tries.read(file).tries if file.exists() else []
    kept = [
        each for each in earlier if (each.method, each.options) != (tried.method, tried.options)
    ]
    Tries(tries=[*kept, tried]).write(file)
