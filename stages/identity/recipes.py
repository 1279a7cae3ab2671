"""A run's recipe: as its stage makes it, and as it would be today."""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from baselines.common.discovery import (
    checked_options,
    constructor_arguments,
    method_class,
    method_file,
    option_values,
    plain_options,
)
from baselines.common.hub import resolve_revision
from baselines.common.options import Pretrained
from benchmark.core.errors import BenchmarkError
from benchmark.core.files import fingerprint
from benchmark.core.recipe import Recipe, by_setting
from benchmark.core.run_files import RECIPE_FILE, RECORD_FILE, TrainingRecord
from benchmark.data.sources import read_source
from stages.identity.reads import Reads, versions_of
from stages.identity.shipped import ABSENT, SHIPPED, WRITTEN, code_of, hash_now, located, version_of
from stages.parameters.profile import Profile, RunPlan


def options_of(profile: Profile, run: str, plan: RunPlan | None = None) -> dict[str, Any]:
    """The run's options, checked against its method's constructor. This imports the method."""
    plan = plan or profile.run(run)
    takes_training = "training" in constructor_arguments(plan.method)
    options = plan.options | ({"training": plan.training} if takes_training else {})
    checked_options(plan.method, options, str(profile.file), f"runs.{run}")
    return options


def asked_recipe(profile: Profile, run: str, plan: RunPlan | None = None) -> Recipe:
    """What is known before the run. Its files are those that it declares."""
    plan = plan or profile.run(run)
    options = checked_options(plan.method, options_of(profile, run, plan))
    kind = method_class(plan.method)
    takes_seed = "seed" in constructor_arguments(plan.method)
    plain = plain_options(plan.method, options)
    paths = [*_input_files(plan.method), *option_values(options, Path)]
    # A path made from `__file__` must not tie the recipe to where the workspace lies.
    names = [os.path.relpath(x) if x.is_relative_to(Path.cwd()) else x.as_posix() for x in paths]
    sources = [x for x in option_values(options, Pretrained) if not Path(x.model).is_dir()]
    return Recipe(
        method=plan.method,
        options=plain,
        asked=plan.asked,
        seeds=plan.seeds if takes_seed else plan.seeds[:1],
        takes_seed=takes_seed,
        train_share=plan.train_share,
        borrowed=_borrowed(profile, run, plan),
        nested=getattr(kind, "scores_candidates_independently", None) is True,
        behaviour=version_of(plan.method),
        files=_hashed([*names, *_named_files(plain), *code_of(plan.method)], plan.method),
        models={f"{x.model}@{x.revision or ''}": "" for x in sources if not _is_commit(x.revision)},
    )


def with_reads(recipe: Recipe, reads: Reads) -> Recipe:
    """The recipe with what its run has read."""
    seen = {name: x for name, x in reads.files.items() if x != WRITTEN or name in recipe.files}
    seen |= {name: WRITTEN for name in _named_files(recipe.options) if name not in recipe.files}
    # Native code may have read the rest of a folder that an option names.
    for folder in filter(os.path.isdir, option_values(recipe.options, str)):
        inside = [x for name, x in reads.files.items() if Path(name).is_relative_to(folder)]
        seen |= (
            {folder: hash_now(folder)} if inside and WRITTEN not in inside and folder != "." else {}
        )
    files = _hashed(seen | recipe.files, recipe.method, (recipe.files | seen).__getitem__)
    own_code = (located(name) for name, x in files.items() if name[-3:] == ".py" and x != ABSENT)
    named = repr(recipe.options) + "".join(file.read_text(errors="replace") for file in own_code)
    declared = {name.partition("@")[0] for name in recipe.models}
    models = {
        f"{x}@": at for x, at in reads.snapshots.items() if at not in named and x not in declared
    }
    models |= {name: commit or _commit_now(name, "") for name, commit in recipe.models.items()}
    libraries = recipe.libraries | reads.libraries()
    return recipe.model_copy(update={"files": files, "models": models, "libraries": libraries})


class Today:
    """Recipes as they would be now. It reads each file once, so make a new one to see an edit."""

    def __init__(self, profile: Profile) -> None:
        self._profile, self.hash = profile, cache(hash_now)
        self._commit = cache(_commit_now)

    def of(self, made: Recipe, run: str, plan: RunPlan | None = None) -> Recipe:
        """What the recipe of a result is now, with the same data."""
        plan = plan or self._profile.run(run)
        now = made.model_copy(update={"fault": None, "method": plan.method})
        if made.asked != plan.asked and made.method == plan.method:
            now = self._with_new_options(now, run, plan)
        names = [*now.files, *_named_files(now.options), *code_of(plan.method)]

        def hashed(name: str) -> str:
            before, found = made.files.get(name), self.hash(name)
            is_no_edit = before == WRITTEN or (before, found) == (SHIPPED, ABSENT)
            return str(before) if is_no_edit else found

        changes = {
            "seeds": plan.seeds,
            "train_share": plan.train_share,
            "behaviour": version_of(plan.method),
            "borrowed": _borrowed(self._profile, run, plan),
            "files": _hashed(names, plan.method, hashed),
            "models": {name: self._commit(name, commit) for name, commit in made.models.items()},
            "libraries": versions_of(made.libraries),
        }
        return now.model_copy(update=changes)

    def _with_new_options(self, made: Recipe, run: str, plan: RunPlan) -> Recipe:
        try:
            options = asked_recipe(self._profile, run, plan).options
        except BenchmarkError as error:
            return made.model_copy(update={"fault": str(error)})
        # An option that is newer than the result, and left at its default, changes nothing.
        known = by_setting(made.options).keys() | by_setting(
            plan.options | {"training": plan.training}
        )
        return made.model_copy(
            update={"options": {n: x for n, x in by_setting(options).items() if n in known}}
        )


def recipe_in(folder: Path) -> Recipe | None:
    with suppress(BenchmarkError):
        if (folder / RECORD_FILE).exists():
            return TrainingRecord.read(folder / RECORD_FILE).recipe
        return Recipe.read(folder / RECIPE_FILE)
    return None


def _borrowed(profile: Profile, run: str, plan: RunPlan) -> dict[str, str]:
    host, hashes = profile.other(plan.trained_in or profile.name), {}
    for other in profile.sources_of(plan):
        data = other.params.data
        pins, names = read_source(Path(data.folder)).pins, data.files().values()
        files = [pins.get(name) or hash_now(f"{data.folder}/{name}") for name in names]
        facts = other.settings_hashes[0], files, host.lends(run, other.name)
        hashes[f"the data of {other.name}"] = fingerprint([], *facts)
    where = {"where it is trained, and on what": fingerprint([], host.name, plan.also_train_on)}
    return hashes and where | hashes


def _hashed(
    names: Iterable[str], method: str, hashed: Callable[[str], str] = hash_now
) -> dict[str, str]:
    """The files' hashes. Unedited code that the method is known to use goes without saying."""
    found, known = {name: hashed(name) for name in sorted(set(names))}, set(code_of(method))
    return {name: x for name, x in found.items() if x != SHIPPED or name not in known}


def _named_files(options: Mapping[str, Any]) -> list[str]:
    """The options that name a file, or a model's folder."""
    models = [x.get("model") for x in options.values() if isinstance(x, dict)]
    texts = option_values(dict(options), str)
    named = (x for x in texts if os.path.isfile(x) or (x in models and os.path.isdir(x)))  # noqa: PTH112, PTH113
    return list(map(os.path.normpath, named))


def _input_files(method: str) -> list[Path]:
    declared = getattr(method_class(method), "input_files", [])
    if not isinstance(declared, list | tuple):
        cause = f"expected a list of paths as input_files, got {declared!r:.60}"
        raise BenchmarkError(f"{method_file(method)}: {cause}.")
    if absent := [path for path in declared if not Path(path).exists()]:
        cause = f"input_files has {absent[0]}, which does not exist in the workspace"
        raise BenchmarkError(f"{method_file(method)}: {cause}.")
    return list(map(Path, declared))


def _is_commit(revision: str | None) -> bool:
    return bool(re.fullmatch("[0-9a-f]{40}", revision or ""))


def _commit_now(name: str, otherwise: str) -> str:
    """The commit of `MODEL@BRANCH`. Without the Hub and a cache, nothing says that it has moved."""
    model, _, branch = name.rpartition("@")
    with suppress(BenchmarkError):
        return resolve_revision(Pretrained(model=model, revision=branch or None))
    return otherwise
