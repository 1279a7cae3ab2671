"""Starting a method: its file, and its run in a profile."""

import json
import keyword
import re
from pathlib import Path

from ruamel.yaml import YAML

from adbench.starting.contract import SMALL_ENCODER
from baselines.common.discovery import method_file, method_names
from benchmark.analysis.run_names import FUSED
from benchmark.core.errors import BenchmarkError
from benchmark.core.files import write_text
from stages.parameters.profile import Profile

TEMPLATES = {False: "method_template.py", True: "fine_tuned_template.py"}


def add_method(name: str, profile: Profile, *, fine_tuned: bool = False) -> bool:
    """Add the method to the profile, and return whether its file had to be written."""
    if not re.fullmatch(r"[a-z][a-z0-9_]*", name) or keyword.iskeyword(name):
        raise BenchmarkError(f"Expected a name like my_method: a to z, digits and _. Got {name!r}.")
    if name in ("common", FUSED):
        raise BenchmarkError(f"The name {name} is adbench's own. Choose another.")
    params = profile.params
    if name in (*params.predictions, *params.fusion.runs) or name in (
        run.method for run in params.runs.values()
    ):
        raise BenchmarkError(f"{profile.file} already has {name}. Choose another name.")
    options = ""
    if fine_tuned:
        encoder = "tiny" if "tiny" in params.encoders else json.dumps(SMALL_ENCODER)
        options = f", encoder: {encoder}, training: {{learning_rate: 5.0e-4}}"
    with_run = _with_run(profile.file, name, options)
    file = Path(method_file(name))
    is_new = name not in method_names()
    if is_new:
        template = Path(__file__).with_name(TEMPLATES[fine_tuned]).read_text()
        title = name.title().replace("_", "")
        title += "Method" * bool(re.search(rf"\b{title}\b", template))  # It may import that name.
        write_text(file, template.replace("NewMethod", title))
    write_text(profile.file, with_run)
    return is_new


def _with_run(file: Path, name: str, options: str) -> str:
    """The text of `params.yaml` with one more line, so that its comments and layout stay."""
    text = file.read_text(encoding="utf-8-sig")
    runs = YAML().load(text)["runs"]
    # Quoted where YAML would read a boolean or null.
    word = name if name not in ("true", "false", "null") else f'"{name}"'
    entry = f"{word}: {{method: {word}{options}}}"
    if name in runs or runs.fa.flow_style():
        raise BenchmarkError(f"{file}: cannot add to `runs` by itself. Add a run like `{entry}`.")
    lines = text.split("\n")
    last, indent = runs.lc.key(list(runs)[-1])
    end = last + 1
    for number in range(last + 1, len(lines)):  # past the last run's own options
        if lines[number].strip() and not lines[number].lstrip().startswith("#"):
            if not lines[number].startswith(" " * (indent + 1)):
                break
            end = number + 1
    return "\n".join([*lines[:end], " " * indent + entry, *lines[end:]])
