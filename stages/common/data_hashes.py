"""Whether the answer key is that of the data which the profile names now."""

from pathlib import Path

from benchmark.core.files import fingerprint, sha256
from benchmark.data.answer_key import KEY_FILE, AnswerKey
from benchmark.data.data_params import DataSettings, PaddingSettings, SplitSettings
from stages.common.profile import Profile


def settings_hashes(profile: Profile) -> list[str]:
    """Two hashes: of the settings behind the splits, and of those behind the added senses."""
    sections = (
        profile.section("data", DataSettings),
        profile.section("split", SplitSettings),
        profile.section("padding", PaddingSettings),
    )
    data, split, padding = (x.model_dump(exclude={"nums"}, exclude_defaults=True) for x in sections)
    return [fingerprint([], data, split), fingerprint([], padding)]


def data_hashes(profile: Profile) -> dict[int, str]:
    """The key's hash of the data at each Num, unless a setting or a user's file has changed."""
    if not (profile.reports / KEY_FILE).exists():
        return {}
    key, now = AnswerKey.read(profile.reports / KEY_FILE), settings_hashes(profile)
    is_same = [old == new for old, new in zip(key.settings or now, now, strict=True)]
    for place, (section, origin) in enumerate(zip(("data", "padding"), key.origins, strict=False)):
        files = {Path(profile.params[section]["folder"], n): h for n, h in origin.sha256.items()}
        is_same[place] &= all(sha256(file) == files[file] for file in files if file.is_file())
    return {n: found for n, found in key.data_hashes.items() if all(is_same[: 2 if n else 1])}
