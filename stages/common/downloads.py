"""Where a profile's input files lie."""

from pathlib import Path

from benchmark.data.sources import obtain

DOWNLOADS = Path("work/downloads")


def fetched(folder: str, name: str) -> Path:
    """A user's own file is read where it lies, so that messages name the file to mend."""
    return obtain(Path(folder), name, DOWNLOADS)
