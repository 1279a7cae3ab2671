"""Bringing the scores under `reports/`, which are in git, up to date with those under `work/`."""

import shutil

from benchmark.analysis.gaps import REUSED_FILE, Reused
from benchmark.core.files import replacing
from stages.common.fitting import note_delivery
from stages.common.inventory import Inventory, run_stages
from stages.common.profile import Profile
from stages.common.recipes import RUN_STAGES
from stages.common.stored import standing_in


def publish(profile: Profile, inventory: Inventory | None = None, *, always: bool = False) -> None:
    """Publish current scores that `reports/` lacks, such as those that DVC has restored.

    With `always`, they also replace published ones that are current.
    """
    inventory = inventory or Inventory(profile)
    for stage in run_stages(inventory.params):
        made = profile.output_folder(stage.kind, stage.name)
        if made.exists() and standing_in(made, inventory.wanted(stage)).is_current:
            note_delivery(profile, stage.kind, stage.name)
            if always or not inventory.standings[stage].is_current:
                with replacing(profile.results_folder(stage.kind, stage.name)) as draft:
                    shutil.copytree(made, draft)
                inventory.standings[stage] = inventory.standing_of(stage)
    for kind in RUN_STAGES:
        (profile.reports / "runs" / kind).mkdir(parents=True, exist_ok=True)
    if (
        pipeline := profile.file.with_name("dvc.yaml")
    ).exists() and REUSED_FILE in pipeline.read_text():
        Reused().write(profile.reports / REUSED_FILE)  # An edited pipeline of 0.2 expects it.
