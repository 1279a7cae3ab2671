"""Outputs that appear whole or not at all, and hashes of files."""

import hashlib
import json
import lzma
import os
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from benchmark.core.errors import BenchmarkError


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yield a path to write a file or folder at; it takes `target`'s place if the block ends."""
    draft = target.with_name(f".{target.name}.partial")
    previous = target.with_name(f".{target.name}.previous.partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        if previous.exists() and not target.exists():  # killed between the two renames below
            previous.rename(target)
        _remove(draft)
        _remove(previous)
        yield draft
        if draft.is_file() and target.exists() and not target.is_file():
            raise BenchmarkError(f"{target} is not a file. Give the name of the file to write.")
        if target.is_dir():  # a rename cannot replace a folder that holds files
            target.rename(previous)
        draft.replace(target)
        _remove(previous)
    except OSError as error:
        raise BenchmarkError(
            f"Could not write {target}: {error}. The earlier version is intact; "
            "check the free space and permissions, then run the command again."
        ) from error
    finally:
        _remove(draft)


@contextmanager
def replacing_folder(target: Path) -> Iterator[Path]:
    """`replacing`, with the folder already made."""
    with replacing(target) as draft:
        draft.mkdir()
        yield draft


def write_text(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8", newline="\n")


def write_json(path: Path, content: Any, *, compact: bool = False) -> None:
    layout: dict[str, Any] = {"separators": (",", ":")} if compact else {"indent": 1}
    text = (json.dumps(content, ensure_ascii=False, allow_nan=False, **layout) + "\n").encode()
    with replacing(path) as draft:
        draft.write_bytes(lzma.compress(text) if path.suffix == ".xz" else text)


def read_json(path: Path) -> Any:
    content = path.read_bytes()
    return json.loads(lzma.decompress(content) if path.suffix == ".xz" else content)


def keep_out_of_git(folder: Path, *names: str) -> None:
    """Make git ignore these in the folder, beside what it ignores there already."""
    file = folder / ".gitignore"
    present = file.read_text().splitlines() if file.exists() else []
    patterns = ("/" + re.sub(r"([\\*?\[ ])", r"\\\1", name) for name in names)
    if lacking := [pattern for pattern in patterns if pattern not in present]:
        write_text(file, "\n".join([*present, *lacking, ""]))


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def files_under(path: Path) -> list[Path]:
    """The file itself, or a folder's files, without bytecode and hidden files."""
    if path.is_file():
        return [path]
    files, seen = list[Path](), set()
    for folder, inner, names in os.walk(path, followlinks=True):
        is_new = (real := os.path.realpath(folder)) not in seen  # A link may lead in a circle.
        seen.add(real)
        inner[:] = sorted(x for x in inner if is_new and not x.startswith((".", "__pycache__")))
        files += [Path(folder, name) for name in names if is_new and not name.startswith(".")]
    return sorted(file for file in files if file.is_file())


def fingerprint(paths: Iterable[Path], *values: Any) -> str:
    """A short hash of the contents of files and folders, and of JSON values."""
    hashes = [sha256(file) for path in paths for file in files_under(path)]
    return hashlib.sha256(json.dumps([hashes, values], sort_keys=True).encode()).hexdigest()[:16]


def discard(folder: Path) -> None:
    """Delete a folder, and empty its files first: a cloud drive's bin would keep their bytes."""
    for file in () if folder.is_symlink() else folder.rglob("*"):
        # What a link leads to is someone else's, and stays whole.
        if file.is_file() and not file.is_symlink() and file.stat().st_nlink == 1:
            os.truncate(file, 0)
    shutil.rmtree(folder, ignore_errors=True)


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    elif path.exists():
        path.unlink()
