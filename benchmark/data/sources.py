"""Where a data set's files come from: its folder, or the pinned downloads in its `source.yaml`."""

import os
import shutil
from pathlib import Path
from typing import Any
from urllib.parse import urlparse
from urllib.request import url2pathname

from pydantic import Field

from benchmark.core.errors import BenchmarkError, did_you_mean, first_line
from benchmark.core.files import replacing, sha256
from benchmark.core.settings import Settings, validated
from benchmark.core.yaml_files import read_yaml
from benchmark.data.excerpts import EXAMPLES_FILE, cut_out

ORIGIN = "https://raw.githubusercontent.com"
SOURCE_FILE = "source.yaml"
TIMEOUT_SECONDS = 60
DOWNLOADS = Path("work/downloads")
DEMO_DATA = "data/demo"


class Download(Settings):
    path: str
    sha256: str = Field(pattern="^[0-9a-f]{64}$")


class Source(Settings):
    credit: str = "not stated"
    licence: str = "not stated"
    downloads: dict[str, Download] = {}
    excerpts: dict[str, str] = {}
    """The SHA-256 of each file that is cut from the downloads, at the positions in this folder."""

    @property
    def pins(self) -> dict[str, str]:
        return {name: each.sha256 for name, each in self.downloads.items()} | self.excerpts


def read_source(folder: Path) -> Source:
    if not folder.is_dir():
        raise BenchmarkError(f"The data folder {folder} does not exist. Correct it in params.yaml.")
    file = folder / SOURCE_FILE
    return validated(Source, read_yaml(file), str(file)) if file.exists() else Source()


def is_own_data(folder: Path) -> bool:
    """Whether the folder holds a user's own files: neither the demo's, nor pinned downloads."""
    return folder.is_dir() and not folder.match(DEMO_DATA) and not read_source(folder).downloads


def obtain(folder: Path, name: str, cache: Path = DOWNLOADS) -> Path:
    """The file `name` of the data set in `folder`, downloaded into `cache` if need be."""
    source = read_source(folder)
    if name in source.downloads:
        return _download(source.downloads[name], cache)
    if name in source.excerpts:
        return _excerpt(folder, name, source, cache)
    if not (folder / name).is_file():
        known = [*source.downloads, *source.excerpts, *(file.name for file in folder.iterdir())]
        raise BenchmarkError(f"{folder} has no file {name!r}.{did_you_mean(name, known)}")
    return folder / name


def holders_of(folder: Path, name: str) -> list[Path]:
    """Where the content of a data file lies, if it has been obtained."""
    if not folder.is_dir() or not (pin := read_source(folder).pins.get(name)):
        return [folder / name]
    return [folder / EXAMPLES_FILE, *DOWNLOADS.glob(f"{pin[:16]}-*")]


def _excerpt(folder: Path, name: str, source: Source, cache: Path) -> Path:
    files = {each: cache / f"{pin[:16]}-{each}" for each, pin in source.excerpts.items()}
    if not files[name].exists() or sha256(files[name]) != source.excerpts[name]:
        corpus = [_download(download, cache) for download in source.downloads.values()]
        for each, text in cut_out(folder, corpus).items():
            with replacing(files[each]) as draft:
                draft.write_bytes(text.encode())
    if sha256(files[name]) != source.excerpts[name]:
        raise BenchmarkError(
            f"The positions in {folder} give another {name} than its {SOURCE_FILE} pins. "
            "Restore that folder from git."
        )
    return files[name]


def _download(download: Download, cache: Path) -> Path:
    import pooch

    pooch.get_logger().setLevel("WARNING")
    base = (os.environ.get("ADBENCH_MIRROR") or ORIGIN).rstrip("/")
    url = f"{base}/{download.path}"
    is_remote = urlparse(base).scheme in ("http", "https")
    transfer = (
        pooch.HTTPDownloader(progressbar=True, timeout=TIMEOUT_SECONDS) if is_remote else _copy
    )
    name = f"{download.sha256[:16]}-{Path(download.path).name}"
    try:
        return Path(
            pooch.retrieve(url, f"sha256:{download.sha256}", name, cache, downloader=transfer)
        )
    except OSError as error:  # includes the errors of requests
        cause = "no connection" if "ConnectionError" in type(error).__name__ else first_line(error)
        raise BenchmarkError(
            f"Could not download {url}: {error.strerror or cause}.\nCheck your connection, or set "
            f"ADBENCH_MIRROR to a folder or URL that holds {download.path}."
        ) from error
    except ValueError as error:
        raise BenchmarkError(
            f"{url} has the wrong checksum: expected SHA-256 {download.sha256}. It was discarded.\n"
            "Try again, or set ADBENCH_MIRROR to a folder or URL with an unchanged copy."
        ) from error


def _copy(url: str, target: str, _: Any) -> None:
    source = url2pathname(urlparse(url).path) if url.startswith("file:") else url
    shutil.copyfile(Path(source).expanduser(), target)
