"""One stage's attempt at a run: it watches the method, and records what the result is made from."""

import json
import shutil
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from baselines.common.options import device_of
from baselines.common.run import Run
from benchmark.core.errors import BenchmarkError
from benchmark.core.files import fingerprint
from benchmark.core.recipe import Recipe, standing
from benchmark.core.run_files import (
    RECIPE_FILE,
    RECORD_FILE,
    ScoreSet,
    StoredScores,
    TrainingRecord,
)
from benchmark.data.answer_key import KEY_FILE
from benchmark.data.sources import holders_of
from benchmark.report.report_params import ERRORS_FILE
from stages.identity.reads import Reads
from stages.identity.recipes import Today, asked_recipe, options_of, with_reads
from stages.identity.shipped import hash_now
from stages.parameters.profile import Profile, RunPlan

_read_here: dict[tuple[Path, str], dict[str, str]] = {}
"""What each workspace's method has read in this process. An import or a cache reads only once."""


class Attempt:
    def __init__(
        self,
        profile: Profile,
        run: str,
        plan: RunPlan | None = None,
        checkpoints: Path | None = None,
    ) -> None:
        self._profile, self._run, self._ticket = profile, run, ""
        if not plan:  # A stage has a ticket, and a try of a search its own plan.
            if fault := (ticket := Recipe.read(profile.ticket_file(run))).fault:
                raise BenchmarkError(fault)
            self._ticket = ticket.ticket
        plan, log = plan or profile.run(run), checkpoints and checkpoints / "reads.jsonl"
        earlier = _read_here.get(key := (Path.cwd(), plan.method), {}) | _interrupted_reads(log)
        self.reads = Reads(_files_with_test_labels(profile, plan), log)
        _read_here[key] = self.reads.files
        for name, found in earlier.items():
            self.reads.add(name, found)
        with self.reads.watching():
            self._options = options_of(profile, run, plan)
        self.asked = asked_recipe(profile, run, plan)
        for name, found in self.asked.files.items():
            self.reads.refuse_labels(name)
            self.reads.add(name, self.reads.files.get(name, found))
        if profile.params.needs_gpu and device_of(self._options) == "auto":
            self._options["training"] = self._options["training"] | {"device": "cuda"}

    def new_run(self, seed: int, checkpoints: Path | None = None) -> Run:
        with self.reads.watching():
            return Run(self.asked.method, self._options, seed, checkpoints)

    def holds(self, made: Recipe, **wanted: object) -> bool:
        """Whether an earlier result is what this attempt would make, with today's libraries."""
        now = Today(self._profile).of(made, self._run).model_copy(update=wanted)
        return standing(made, now).is_current and made.libraries == now.libraries

    def adopt(self, made: Recipe) -> None:
        """Count what an earlier result read, which this one builds on."""
        self.reads.files |= made.files
        both = {x: getattr(self.asked, x) | getattr(made, x) for x in ("models", "libraries")}
        self.asked = self.asked.model_copy(update=both)

    def recipe(self, seeds: Sequence[int], data: dict[int, str]) -> Recipe:
        own = {"seeds": list(seeds), "data": data, "ticket": self._ticket, "made": time.time()}
        return with_reads(self.asked, self.reads).model_copy(update=own)

    def confirm(self, made: Recipe) -> None:
        """Fail if an edit has made the result stale meanwhile, which DVC would not notice."""
        now = Today(Profile(self._profile.file)).of(made, self._run)
        if changed := made.changes(now):
            raise BenchmarkError(
                f"{self._run} no longer matches its recipe, so its result is not stored. "
                f"Changed: {', '.join(changed)}. Run `adbench repro` again."
            )


def store(folder: Path, made: Recipe | TrainingRecord, sets: list[ScoreSet], compact: bool) -> None:
    """Write scores, and beside them their recipe, alone or in the record of a training."""
    scores = {"scores": fingerprint([StoredScores(sets=sets).store(folder, compact=compact)])}
    if isinstance(made, Recipe):
        made.model_copy(update=scores).write(folder / RECIPE_FILE)
    else:
        recipe = made.recipe.model_copy(update=scores)
        made.model_copy(update={"recipe": recipe}).write(folder / RECORD_FILE)


def _interrupted_reads(log: Path | None) -> dict[str, str]:
    """What an interrupted attempt had read. If any of it has changed, its checkpoints go."""
    files: dict[str, str] = {}
    with suppress(OSError, ValueError):  # A kill may have cut the last line short.
        files.update(map(json.loads, log.read_text().splitlines()) if log else ())
    if log and any(hash_now(name) != found for name, found in files.items()):
        shutil.rmtree(log.parent)
        return {}
    return files


def _files_with_test_labels(profile: Profile, plan: RunPlan) -> Iterator[Path]:
    yield from Path().glob("work/*/splits/test.jsonl")
    for name in (KEY_FILE, ERRORS_FILE):
        yield from Path().glob(f"reports/*/{name}")
    if profile.params.split.folds:
        yield from [*profile.data.splits.glob("*.jsonl"), *profile.data.pairs.glob("*/*")]
    for data in (each.params.data for each in (profile, *profile.sources_of(plan))):
        for name in filter(None, [data.test or data.train, data.deduplicated]):
            yield from holders_of(Path(data.folder), name)
