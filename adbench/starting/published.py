"""The published scores that come with the package. The build runs this file on its own."""

from pathlib import Path

ARCHIVE = "published.tar.xz"
_PARTS = ("runs", "answer_key.json", "fusion.json", "results.json", "search.json")


def published_paths(checkout: Path) -> list[str]:
    """The files and folders to pack, relative to the checkout. They hold no sentence or sense."""
    found = (path for part in _PARTS for path in checkout.glob(f"reports/*/{part}"))
    ignored = (checkout / ".gitignore").read_text().splitlines()  # It names the private profiles.
    names = (path.relative_to(checkout).as_posix() for path in found)
    return sorted(name for name in names if f"/{name.rpartition('/')[0]}" not in ignored)
