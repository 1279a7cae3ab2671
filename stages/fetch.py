"""Download the profile's data files and glossaries, each checked against its pinned checksum."""

from benchmark.core.files import sha256, write_json
from benchmark.data.data_params import DataSettings, PaddingSettings
from stages.common.downloads import DOWNLOADS, fetched  # noqa: F401
from stages.common.profile import Profile


def main(profile: Profile) -> None:
    data = profile.section("data", DataSettings)
    padding = profile.section("padding", PaddingSettings)
    wanted = [(data.folder, name) for name in data.files().values()]
    wanted += [(padding.folder, name) for name in padding.glossaries]
    checksums = {f"{folder}/{name}": sha256(fetched(folder, name)) for folder, name in wanted}
    write_json(profile.work / "fetched.json", checksums)
