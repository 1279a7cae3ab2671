"""Download the profile's data files and glossaries, each checked against its pinned checksum."""

from pathlib import Path

from benchmark.core.files import sha256, write_json
from benchmark.data.settings import DataSettings, PaddingSettings
from benchmark.data.sources import obtain
from stages.common.profile import Profile

DOWNLOADS = Path("work/downloads")


def main(profile: Profile) -> None:
    data = profile.section("data", DataSettings)
    padding = profile.section("padding", PaddingSettings)
    wanted = [(data.folder, name) for name in data.files().values()]
    wanted += [(padding.folder, name) for name in padding.glossaries]
    checksums = {f"{folder}/{name}": sha256(fetched(folder, name)) for folder, name in wanted}
    write_json(profile.work / "fetched.json", checksums)


def fetched(folder: str, name: str) -> Path:
    """A user's own file is read where it lies, so that messages name the file to mend."""
    return obtain(Path(folder), name, DOWNLOADS)
