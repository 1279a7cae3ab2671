"""Bringing what versions 0.1 to 0.3 stored to today's form. No other module knows those forms."""

import ast
import json
import os
import shutil
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Any

from filelock import FileLock

from adbench.starting.new_workspace import copy_files, install_pipeline, refresh_pipelines
from adbench.workspace import BUNDLED, CODE, holds_old_library
from benchmark.core.errors import BenchmarkError
from benchmark.core.files import fingerprint, read_json, sha256, write_json
from benchmark.core.recipe import PREDICTIONS, Recipe
from benchmark.core.run_files import RECIPE_FILE, RECORD_FILE, StoredScores, scores_file
from stages.identity.recipes import Today, asked_recipe
from stages.identity.shipped import SHIPPED, code_of, hash_now, located, short_hash
from stages.parameters.entries import profile_files
from stages.parameters.profile import Profile

SET_ASIDE = Path("before-upgrade")
_MARK = b'"ticket"'


def migrate(outdated: Collection[Path] | None = None) -> None:
    """Give each old result of this workspace a recipe in today's form. No score is touched.

    Version 0.1 recorded no code. With `outdated`, that of its other results is what is here now.
    """
    if holds_old_library(Path()):
        raise BenchmarkError("This workspace holds a copy of adbench 0.1. Run `adbench upgrade`.")
    places = ("reports/*/runs", "work/*/runs", "work/*/seeds")
    folders = [file.parent for place in places for file in Path().glob(f"{place}/*/*/scores.*")]
    tries = [*Path().glob("reports/*/search.json"), *Path().glob("reports/*/runs/search/*/*.json")]
    recipes = [*map(_recipe_file, folders), *tries]
    old = [x for x in recipes if not (x.exists() and _MARK in x.read_bytes())]
    for file in profile_files(Path()).values() if old else ():
        Path("work").mkdir(exist_ok=True)
        # A profile or a result that cannot be read says so when it is used.
        with suppress(BenchmarkError), FileLock("work/migration.lock"):
            profile = Profile(file)
            # Version 0.1's padded scores take their recipe from their training's record.
            for each in sorted(old, key=lambda each: "sensitivity" not in each.parts):
                if each.parts[1] == profile.name:
                    with suppress(BenchmarkError, OSError, ValueError, KeyError):
                        _of_tries(each) if each in tries else _of_result(profile, each, outdated)
            # An edited pipeline of 0.2 expects this file.
            if any("reused.json" in each.read_text() for each in Path().glob("dvc.yaml")):
                write_json(profile.reports / "runs/reused.json", {})


def _recipe_file(folder: Path) -> Path:
    return folder / (RECORD_FILE if (folder / RECORD_FILE).exists() else RECIPE_FILE)


def _of_tries(file: Path) -> None:
    content = read_json(file)
    for tried in content["tries"]:
        # Version 0.2 kept a hash of its own code, which nothing can check.
        bare = {"seeds": [tried["seed"]], "behaviour": 0 if tried.get("code") else 1}
        old = tried.get("recipe") or bare | {name: tried[name] for name in ("method", "options")}
        recipe = _converted(old).model_copy(update={"data": {0: tried["data_hash"]}})
        tried["recipe"] = recipe.model_dump(mode="json")
    write_json(file, content, compact=True)


def _of_result(profile: Profile, file: Path, outdated: Collection[Path] | None) -> None:
    folder, kind = file.parent, file.parts[-3] if file.parts[2] == "runs" else "train"
    name = folder.name if file.parts[2] == "runs" else folder.parent.name
    run = name if name in profile.runs or kind == "predictions" else name.rpartition("-")[0]
    source = file if file.name == RECORD_FILE else folder.parents[1] / "train" / name / RECORD_FILE
    record = read_json(source) if source.exists() and kind != "predictions" else {}
    old = (
        read_json(folder / RECIPE_FILE) if (folder / RECIPE_FILE).exists() else record.get("recipe")
    )
    if not old and kind == "predictions":
        given = profile.params.predictions[run].file
        old = {"method": PREDICTIONS, "files": {given: hash_now(given)}}
    elif not old:
        old = {"method": record["method"], "options": record["options"]}
        old["seeds"] = [fit["seed"] for fit in record["fits"]][: None if source == file else 1]
        if outdated is not None:
            code = Path().glob("baselines/**/*.py")
            helpers = (x.as_posix() for x in code if x.parts[1][0] == "_" or x.parts[2:])
            old["files"] = {x: hash_now(x) for x in [f"baselines/{record['method']}.py", *helpers]}
            old["fault"] = "its code had changed before the upgrade" if folder in outdated else None
    sets, recipe = StoredScores.read(scores_file(folder)).sets, _converted(old)
    recorded = record.get("scores_hash") if source == file else None
    own: dict[str, Any] = {"data": {part.num: part.data_hash for part in sets}}
    own["scores"] = recorded or fingerprint([scores_file(folder)])
    if run in profile.runs and profile.runs[run].method == recipe.method:
        own |= _from_the_method(profile, run, recipe, record)
    recipe = recipe.model_copy(update=own)
    recipe = recipe.model_copy(update={"ticket": fingerprint([], recipe.options, recipe.files)})
    if file.name == RECORD_FILE:
        write_json(file, record | {"recipe": recipe.model_dump(mode="json")})
        (folder / RECIPE_FILE).unlink(missing_ok=True)
    else:
        recipe.write(file)


def _converted(old: dict[str, Any]) -> Recipe:
    """The recipe with its modules among its files. One that has been edited keeps its old hash."""
    files = dict(old.get("files", {}))
    ours = read_json(Path(__file__).with_name("hashes_of_0_2.json"))
    for module, found in old.get("code", {}).items():
        if old.get("behaviour") or found not in ours.get(module, []):
            stem = module.replace(".", "/")
            name = (
                f"{stem}/__init__.py" if located(f"{stem}/__init__.py").exists() else f"{stem}.py"
            )
            files[name] = (
                hash_now(name) if _hash_without_docstrings(located(name)) == found else found
            )
    known = code_of(old["method"])
    files = {name: x for name, x in files.items() if x != SHIPPED or name not in known}
    behaviour = 1 if old.get("behaviour") is None else old["behaviour"]
    return Recipe.model_validate(old | {"files": files, "behaviour": behaviour})


def _from_the_method(
    profile: Profile, run: str, made: Recipe, record: dict[str, Any]
) -> dict[str, Any]:
    """What old recipes left out, if the run still has these options."""
    changed = made.changes(Today(profile).of(made, run))
    with suppress(BenchmarkError):
        now = asked_recipe(profile, run)
        if set(changed) <= now.files.keys() | made.files.keys():
            named = {name: x for name, x in now.files.items() if name not in code_of(made.method)}
            commit = record["fits"][0]["details"].get("revision") if record else None
            return {
                "asked": now.asked,
                "options": now.options,
                "takes_seed": now.takes_seed,
                "nested": now.nested and len(made.data) < 2 if made.nested is None else made.nested,
                "files": named | made.files,
                "models": {name: commit for name in now.models if commit and len(now.models) == 1},
            }
    return {}


def _hash_without_docstrings(file: Path) -> str | None:
    with suppress(OSError, SyntaxError, ValueError):
        tree = ast.parse(file.read_bytes())
        for node in (x for x in ast.walk(tree) if not isinstance(x, ast.expr)):
            for block in (getattr(node, name, []) for name in ("body", "orelse", "finalbody")):
                block[:] = [x for x in block if not _does_nothing(x)]
        return short_hash(ast.unparse(tree).encode())
    return None


def _does_nothing(statement: ast.AST) -> bool:
    is_constant = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return is_constant or isinstance(statement, ast.Pass)


def set_library_aside() -> list[Path]:
    """Move version 0.1's copy of the library, and return the user's files that lose their effect.

    Files that the user added under baselines/ stay, and so do edited methods.
    """
    hashes = json.loads(Path(__file__).with_name("hashes_of_0_1.json").read_text())
    present = [file for file in map(Path, hashes) if file.exists()]
    edited = [file for file in present if not sha256(file).startswith(hashes[file.as_posix()])]
    methods = [file for file in edited if file.parent.name == "baselines" and file.stem[0] != "_"]
    leaving, lost = ([file for file in files if file not in methods] for files in (present, edited))
    if taken := [file for file in leaving if (SET_ASIDE / file).exists()]:
        raise BenchmarkError(f"{SET_ASIDE / taken[0]} exists. Move it away, and upgrade again.")
    outdated = _outdated_results(lost)
    for file in leaving:
        # DVC would read a file called dvc.yaml as a second pipeline.
        target = SET_ASIDE / str(file).replace("dvc.yaml", "pipeline.yaml")
        target.parent.mkdir(parents=True, exist_ok=True)
        file.rename(target)
    install_pipeline(Path())
    copy_files(BUNDLED, Path(), [".dvc/plots"])
    refresh_pipelines(Path())
    for folder in sorted({parent for file in leaving for parent in file.parents[:-1]})[::-1]:
        shutil.rmtree(folder / "__pycache__", ignore_errors=True)
        if folder.is_dir() and not any(folder.iterdir()):
            folder.rmdir()
    migrate(outdated)
    return lost + [
        file for folder in ("benchmark", "stages") for file in Path(folder).rglob("*.py")
    ]


def _outdated_results(lost_edits: list[Path]) -> set[Path]:
    """The results whose code has changed since they were made, or had an edit that is set aside."""
    from dvc.repo import Repo

    def is_outdated(dependency: Any) -> bool:
        path = Path(os.path.relpath(dependency.fs_path))
        has_lost_an_edit = any(file.is_relative_to(path) for file in lost_edits)
        return path.parts[0] in CODE and (has_lost_an_edit or bool(dependency.status()))

    with Repo() as repo, repo.lock:
        stages = (stage for stage in repo.index.stages if any(map(is_outdated, stage.deps)))
        return {Path(os.path.relpath(output.fs_path)) for stage in stages for output in stage.outs}
