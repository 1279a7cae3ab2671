"""Packs the published scores into the source archive and the wheel, for `adbench init`."""

import runpy
import tarfile
import tempfile
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PublishedScores(BuildHookInterface):
    """One xz archive is a third smaller than the wheel's own compression makes the files."""

    def initialize(self, version: str, build_data: dict) -> None:
        if version == "editable":
            return
        root = Path(self.root)
        published = runpy.run_path(str(root / "adbench/starting/published.py"))
        archive = root / published["ARCHIVE"]
        if not archive.exists():  # A source archive has it already.
            self._scratch = tempfile.TemporaryDirectory()
            archive = Path(self._scratch.name, archive.name)
            with tarfile.open(archive, "w:xz", preset=8) as packed:
                for path in published["published_paths"](root):
                    packed.add(root / path, path, filter=_anonymous)
        folder = "adbench/bundled/" if self.target_name == "wheel" else ""
        build_data["force_include"][str(archive)] = folder + archive.name


def _anonymous(member: tarfile.TarInfo) -> tarfile.TarInfo:
    return member.replace(mtime=0, uid=0, gid=0, uname="", gname="", deep=False)
