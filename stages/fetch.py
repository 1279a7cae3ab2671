"""Download the profile's data files and glossaries, each checked against its pinned checksum."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from baselines.common.discovery import method_class
from baselines.common.hub import download, resolve_revision
from baselines.common.method_options import checked_options, option_values
from baselines.common.options import Pretrained, on_device
from baselines.common.run import Run
from benchmark.core.files import sha256, write_json
from benchmark.data.sources import obtain
from stages.parameters.profile import Profile


def main(profile: Profile) -> None:
    checksums = {
        f"{folder}/{name}": sha256(obtain(folder, name)) for folder, name in wanted(profile)
    }
    write_json(profile.work / "fetched.json", checksums)


def wanted(profile: Profile) -> list[tuple[Path, str]]:
    """The folder and name of each data file and glossary."""
    data, padding = profile.params.data, profile.params.padding
    files = [(Path(data.folder), name) for name in data.files().values()]
    return files + [(Path(padding.folder), name) for name in padding.glossaries]


def load_models(method: str, options: Mapping[str, Any], *, whole: bool = False) -> None:
    """Load a run's pretrained models, on the CPU, since the GPU may be another machine's.

    With `whole`, all their files are downloaded first, and used from then on.
    """
    sources = list(option_values(checked_options(method, options), Pretrained))
    for source in sources:
        (download if whole else resolve_revision)(source)
    if sources or hasattr(method_class(method), "load_pretrained"):
        Run(method, on_device(options, "cpu"), seed=0).load_pretrained()
