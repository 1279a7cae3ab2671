"""Download the profile's data files and glossaries, each checked against its pinned checksum."""

from benchmark.core.files import sha256, write_json

# Version 0.1 offered DOWNLOADS here.
from stages.common.downloads import DOWNLOADS, fetched, wanted_files  # noqa: F401
from stages.common.profile import Profile


def main(profile: Profile) -> None:
    wanted = wanted_files(profile)
    checksums = {f"{folder}/{name}": sha256(fetched(folder, name)) for folder, name in wanted}
    write_json(profile.work / "fetched.json", checksums)
