"""Making a workspace, and mending one that came out of an archive."""

import shutil
import subprocess
from pathlib import Path

from adbench.workspace import BUNDLED, CODE
from benchmark.core.errors import BenchmarkError
from benchmark.core.files import replacing_folder, write_text

PIPELINE = ("dvc.yaml", "params.yaml", "profiles", *CODE)
SETTINGS = (".dvc/config", ".dvc/.gitignore", ".dvcignore", ".gitattributes", ".gitignore")
COPY_MARK = "# Generated: `adbench repro` copies ../../dvc.yaml here. Edit that file.\n"


def make_workspace(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise BenchmarkError(f"{folder} exists and is not an empty folder. Choose another name.")
    if folder.exists():  # a shell may be standing in it, so it is filled rather than replaced
        copy_pipeline(BUNDLED, folder, "data", "docs")
    else:
        with replacing_folder(folder) as draft:
            copy_pipeline(BUNDLED, draft, "data", "docs")


def copy_pipeline(source: Path, target: Path, *more: str) -> None:
    """Code and parameters, without lock files or results, as a git repository of its own."""
    left_out = shutil.ignore_patterns("__pycache__", "dvc.lock", "dvc.yaml")
    for name in (*PIPELINE, *SETTINGS, *more):
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        if (source / name).is_dir():
            shutil.copytree(source / name, target / name, ignore=left_out, dirs_exist_ok=True)
        elif (source / name).exists():
            shutil.copyfile(source / name, target / name)
    refresh_pipelines(target)
    _git_init(target)


def refresh_pipelines(workspace: Path) -> None:
    """Give each profile a copy of `dvc.yaml`. One without the mark is its owner's, and is kept.

    A link would not do: DVC reads it as text in git's history, and `dvc metrics diff` fails.
    """
    text = COPY_MARK + (workspace / "dvc.yaml").read_text()
    for params in workspace.glob("profiles/*/params.yaml"):
        copy = params.with_name("dvc.yaml")
        present = copy.read_text() if copy.exists() else COPY_MARK
        if present.startswith(COPY_MARK) and present != text:
            write_text(copy, text)


def ensure_git(workspace: Path) -> None:
    """DVC needs git, and a source archive comes without it."""
    if not (workspace / ".git").exists():
        print("This folder is no git repository, which DVC needs. Running `git init`.")
        _git_init(workspace)


def _git_init(folder: Path) -> None:
    if not shutil.which("git"):
        raise BenchmarkError("git is not installed, and DVC needs it.")
    subprocess.run(["git", "init", "--quiet", "--initial-branch=main"], cwd=folder, check=True)
