"""Making a workspace, and mending one that came out of an archive."""

import shutil
import subprocess
from collections.abc import Iterable
from contextlib import nullcontext
from pathlib import Path

from adbench.starting.published import ARCHIVE, published_paths
from adbench.workspace import BUNDLED, CODE, is_checkout
from benchmark.core.errors import BenchmarkError
from benchmark.core.files import fingerprint, replacing_folder, write_text

PIPELINE = ("dvc.yaml", "params.yaml", "profiles", *CODE)
DVC_SETTINGS = (".dvc/config", ".dvc/.gitignore", ".dvc/plots", ".dvcignore")
SETTINGS = (*DVC_SETTINGS, ".gitattributes", ".gitignore")
COPY_MARK = "# Generated: `adbench repro` copies ../../dvc.yaml here. Edit that file.\n"
_INSTALLED_MARK = "# adbench's pipeline {}. `adbench repro` keeps it current, unless you edit it.\n"
_ABOUT_METHODS = """# Your methods

`adbench new NAME` starts one here. adbench's own methods come with the package, and so does the
manual: `adbench --version` says where. A file here goes before one of the same name there.
"""


def make_workspace(folder: Path, *, with_scores: bool = True) -> None:
    """Make a workspace: parameters, data and scores. The library stays in the package."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise BenchmarkError(f"{folder} exists and is not an empty folder. Choose another name.")
    # A shell may be standing in an existing folder, so that is filled rather than replaced.
    with nullcontext(folder) if folder.exists() else replacing_folder(folder) as target:
        write_text(target / "baselines/README.md", _ABOUT_METHODS)
        install_pipeline(target)
        copy_files(BUNDLED, target, ["params.yaml", "profiles", "data", *SETTINGS])
        if with_scores and (BUNDLED / ARCHIVE).exists():
            shutil.unpack_archive(BUNDLED / ARCHIVE, target, filter="data")
        elif with_scores:
            copy_files(BUNDLED, target, published_paths(BUNDLED))
        _git_init(target)


def copy_pipeline(source: Path, target: Path, *more: str) -> None:
    """Copy code and parameters, without lock files or results, into a new git repository."""
    own = ["adbench"] if is_checkout(source) else []
    copy_files(source, target, [*PIPELINE, *own, *SETTINGS, *more])
    _git_init(target)


def copy_files(source: Path, target: Path, names: Iterable[str]) -> None:
    left_out = shutil.ignore_patterns("__pycache__", "dvc.lock", "dvc.yaml")
    for name in names:
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        if (source / name).is_dir():
            shutil.copytree(source / name, target / name, ignore=left_out, dirs_exist_ok=True)
        elif (source / name).exists():
            shutil.copyfile(source / name, target / name)


def install_pipeline(workspace: Path) -> None:
    write_text(workspace / "dvc.yaml", _marked((BUNDLED / "dvc.yaml").read_text()))


def refresh_pipelines(workspace: Path, *in_use: Path) -> None:
    """Follow the installed pipeline, in the profiles that have a copy or are now `in_use`.

    An owner's own file is kept. A link would not do: DVC reads it as text in git's history.
    """
    present = (workspace / "dvc.yaml").read_text()
    body = present.partition("\n")[2]
    text = COPY_MARK + present
    if present == _marked(body):
        text = COPY_MARK + (installed := (BUNDLED / "dvc.yaml").read_text())
        if body != installed:
            install_pipeline(workspace)
    used = (params.with_name("dvc.yaml") for params in in_use if params.parent.name)
    for copy in [*workspace.glob("profiles/*/dvc.yaml"), *used]:
        present = copy.read_text() if copy.exists() else COPY_MARK
        if present.startswith(COPY_MARK) and present != text:
            write_text(copy, text)


def ensure_git(workspace: Path) -> None:
    """Make the workspace a git repository if it came from an archive, because DVC needs one."""
    if not (workspace / ".git").exists():
        print("This folder is no git repository, which DVC needs. Running `git init`.")
        _git_init(workspace)


def _git_init(folder: Path) -> None:
    if not shutil.which("git"):
        raise BenchmarkError("git is not installed, and DVC needs it.")
    subprocess.run(["git", "init", "--quiet", "--initial-branch=main"], cwd=folder, check=True)


def _marked(pipeline: str) -> str:
    return _INSTALLED_MARK.format(fingerprint([], pipeline)[:8]) + pipeline
