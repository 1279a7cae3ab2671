"""Making a run's recipe, and holding a stage to it."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from baselines.common.discovery import method_class, method_file
from baselines.common.method_options import checked_options, constructor_arguments, plain_options
from baselines.common.options import Pretrained
from benchmark.core.errors import BenchmarkError
from benchmark.core.files import files_under, fingerprint
from benchmark.core.recipe import ABSENT, PREDICTIONS, Recipe, by_setting
from stages.common.imports import Imported, ImportScanner
from stages.common.profile import Profile
from stages.common.shipped import behaviour_version, own_code

RUN_STAGES = ("train", "sensitivity", "scalability")


def make_recipe(profile: Profile, run: str, scanner: ImportScanner) -> Recipe:
    """The recipe that the run has now. This imports its method."""
    method = profile.method(run)
    imported, arguments = imported_by(method, scanner), constructor_arguments(method)
    plan = profile.plan(run, arguments)
    options = checked_options(method, plan.options, str(profile.file), f"runs.{run}")
    folders = [Path(m.model) for m in option_values(options, Pretrained) if Path(m.model).is_dir()]
    paths = [*_declared_files(method), *option_values(options, Path), *folders]
    chosen = by_setting(options.model_dump(exclude_defaults=True))
    plain = plain_options(method, options)
    return Recipe(
        method=method,
        options=plain,
        seeds=plan.seeds if "seed" in arguments else plan.seeds[:1],
        takes_seed="seed" in arguments,
        train_share=plan.train_share,
        code=own_code(imported.code),
        files=file_hashes(path.as_posix() for path in paths),
        libraries=imported.libraries,
        behaviour=behaviour_version(method),
        at_default=[name for name in by_setting(plain) if name not in chosen],
        nested=getattr(method_class(method), "scores_candidates_independently", None) is True,
    )


def predictions_recipe(file: str) -> Recipe:
    return Recipe(method=PREDICTIONS, takes_seed=False, files=file_hashes([file]), behaviour=1)


def imported_by(method: str, scanner: ImportScanner) -> Imported:
    return scanner.scan([f"baselines.{method}", *(f"stages.{stage}" for stage in RUN_STAGES)])


def file_hashes(names: Iterable[str]) -> dict[str, str]:
    def hashed(path: Path) -> str:
        inside = [file.relative_to(path).as_posix() for file in files_under(path)]
        return fingerprint([path], inside) if path.exists() else ABSENT

    return {name: hashed(Path(name)) for name in sorted(set(names))}


def option_values(value: Any, kind: type[Any]) -> Iterator[Any]:
    """The options of that type, at any depth."""
    if isinstance(value, kind):
        yield value
    elif isinstance(value, BaseModel | dict):
        yield from option_values(list(dict(value).values()), kind)
    elif isinstance(value, list | tuple | set | frozenset):
        yield from (found for item in value for found in option_values(item, kind))


class HeldRecipe:
    """The recipe that DVC started a stage for. `confirm` fails once it no longer holds.

    DVC hashes a stage's dependencies after it ends, so it would miss an edit made meanwhile.
    """

    def __init__(self, profile: Profile, run: str, *, first_seed: bool) -> None:
        self._profile_file, self._run, self._first_seed = profile.file, run, first_seed
        self.recipe = Recipe.read(profile.recipe_file(run, first_seed=first_seed))
        if self.recipe.fault:
            raise BenchmarkError(self.recipe.fault)
        self.confirm()

    def confirm(self) -> None:
        profile = Profile(self._profile_file)
        now = make_recipe(profile, self._run, ImportScanner())
        written = Recipe.read(profile.recipe_file(self._run, first_seed=self._first_seed))
        for other in (now.of_first_seed() if self._first_seed else now, written):
            if changed := self.recipe.differences(other):
                raise BenchmarkError(
                    f"{self._run} no longer matches its recipe, so its result is not stored. "
                    f"Changed: {', '.join(changed)}. Run `adbench repro` again."
                )


def _declared_files(method: str) -> list[Path]:
    declared = getattr(method_class(method), "input_files", [])
    if not isinstance(declared, list | tuple):
        raise BenchmarkError(
            f"{method_file(method)}: expected a list of paths as input_files, got {declared!r:.60}."
        )
    paths = [Path(path) for path in declared]
    if absent := [str(path) for path in paths if not path.exists()]:
        raise BenchmarkError(
            f"{method_file(method)}: input_files has {absent[0]}, which does not exist. Paths are "
            "relative to the workspace."
        )
    # A path made from `__file__` must not tie the recipe to where the workspace lies.
    here = Path.cwd()
    return [path.relative_to(here) if path.is_relative_to(here) else path for path in paths]
