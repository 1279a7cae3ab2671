"""Where a profile's input files lie."""

from pathlib import Path

from benchmark.data.data_params import DataSettings, PaddingSettings
from benchmark.data.sources import obtain
from stages.common.profile import Profile

DOWNLOADS = Path("work/downloads")


def fetched(folder: str, name: str) -> Path:
    """The path of a data file. A user's own is read where it lies, so that messages name it."""
    return obtain(Path(folder), name, DOWNLOADS)


def wanted_files(profile: Profile) -> list[tuple[str, str]]:
    """The folder and name of each data file and glossary."""
    data = profile.section("data", DataSettings)
    padding = profile.section("padding", PaddingSettings)
    wanted = [(data.folder, name) for name in data.files().values()]
    return wanted + [(padding.folder, name) for name in padding.glossaries]
