"""Finding the workspace, and the copy of `benchmark`, `baselines` and `stages` that runs."""

import os
import re
import sys
import warnings
from importlib.machinery import PathFinder
from pathlib import Path

CODE = ("baselines", "benchmark", "stages")
_PACKAGE = Path(__file__).resolve().parent
BUNDLED = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent
_OUR_PIPELINE = re.compile(rb"python -m (adbench\.stage|stages) train ")


def nearest_workspace() -> Path | None:
    """The current folder, or the closest one above it, that holds the pipeline."""
    for folder in (Path.cwd(), *Path.cwd().parents):
        file = folder / "dvc.yaml"
        # Each profile has a copy of the pipeline too.
        is_profile = folder.parent.name == "profiles" and (folder.parents[1] / "dvc.yaml").exists()
        if not is_profile and file.is_file() and _OUR_PIPELINE.search(file.read_bytes()):
            return folder
    return None


def is_checkout(folder: Path) -> bool:
    """Whether the workspace is adbench's own source, which then runs in the place of this copy."""
    return (folder / "adbench/stage.py").exists() and (folder / "stages").is_dir()


def holds_old_library(folder: Path) -> bool:
    """Whether the workspace still has the copy of the library that version 0.1 put there."""
    return (folder / "stages/schema.py").exists()


def put_code_on_path() -> None:
    workspace = nearest_workspace()
    library = workspace if workspace and is_checkout(workspace) else BUNDLED
    if workspace and str(workspace) not in sys.path:
        sys.path.insert(0, str(workspace))  # for a method's helper modules
    for name in CODE:
        _check_name_is_free(name, library)
    sys.path.insert(0, str(library))
    os.environ.pop("ADBENCH_OWN_METHODS", None)
    if workspace and workspace != library:
        os.environ["ADBENCH_OWN_METHODS"] = str(workspace / "baselines")


def _check_name_is_free(name: str, library: Path) -> None:
    spec = getattr(sys.modules.get(name), "__spec__", None) or PathFinder.find_spec(name)
    if not spec or not spec.origin:  # a folder without __init__.py is no package of anyone's
        return
    file = Path(spec.origin).resolve()
    root = file.parents[1] if file.name == "__init__.py" else file.parent
    is_ours = root == library.resolve() or is_checkout(root) or holds_old_library(root)
    is_script = file == Path(getattr(sys.modules["__main__"], "__file__", None) or "").resolve()
    if name in sys.modules and not is_ours:
        raise ImportError(
            f"adbench has a package called {name}, but {file} was imported under that name first. "
            "Rename it, or use the two in separate programs."
        )
    if not is_ours and not is_script:
        warnings.warn(
            f"From now on `import {name}` gives adbench's package, not {file}. Rename that to use "
            "both.",
            stacklevel=4,
        )
