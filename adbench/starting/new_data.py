"""Making a profile from a user's own files."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from jinja2 import Environment

from adbench.profiles import ALL
from adbench.starting.new_workspace import refresh_pipelines
from baselines.common.options import MINILM
from benchmark.core.errors import BenchmarkError
from benchmark.core.examples import sentence_key
from benchmark.core.files import replacing_folder, write_text
from benchmark.core.settings import validated
from benchmark.data.audit import audit_files
from benchmark.data.columns import Named
from benchmark.data.data_params import DataSettings, SplitSettings
from benchmark.data.datasets import read_rows
from benchmark.data.entries import format_of
from benchmark.data.sources import DEMO_DATA
from benchmark.report.report_params import ASSETS
from stages.check import keep_private
from stages.parameters.entries import profile_files
from stages.parameters.profile import Profile
from stages.parameters.schema import NAME
from stages.split import read_splits

FEW_ROWS, FOLDS = 2_000, 10
"""One split of fewer rows is too noisy to choose a method by, so they are cross-validated."""
_DEMO_FILES = [f"{DEMO_DATA}/{name}" for name in ("sentences.tsv", "dictionary.json")]


def add_profile(
    name: str,
    files: Mapping[str, Path],
    named: Named,
    *,
    public: bool,
    folds: int | None = None,
    pretrained: bool = False,
) -> Path:
    """Copy the files to `data/NAME` and write a profile, but only if they can be used."""
    folder, params = Path("data", name), Path("profiles", name, "params.yaml")
    if not NAME.fullmatch(name) or name in (ALL, ASSETS):
        raise BenchmarkError(f"Expected a name of letters, digits, _ and -, and not {name!r}.")
    is_in_place = all(file.parent == folder.resolve() for file in files.values())
    if name in profile_files(Path()) or (folder.exists() and not is_in_place):
        raise BenchmarkError(f"The profile {name}, or {folder}, exists. Choose another name.")
    for role, other in (("train", "test"), ("test", "train")):
        if role in files:
            others = [files[other]] if other in files and role == "test" else []
            audit = audit_files(files[role], files.get("dictionary"), others, named)
            print(f"{files[role].name}: {audit}\n", flush=True)
    endings = {role: format_of(f) + ".gz" * (f.suffix == ".gz") for role, f in files.items()}
    copies = {role: f.name if is_in_place else role + endings[role] for role, f in files.items()}
    data = DataSettings.model_validate({"folder": folder.as_posix(), **copies, "columns": named})
    rows = read_rows(files["train"], named=named)
    documents = {row.document for row in rows}
    by_document = all(documents) and len(documents) > 2
    groups = len(documents if by_document else {sentence_key(row.text) for row in rows})
    if folds is None and "test" not in files and len(rows) < FEW_ROWS and groups > 2:
        folds = min(FOLDS, groups)
    given: dict[str, Any] = {"seed": 13, "keep_together": ("sentence", "document")[by_document]}
    given |= {"folds": folds} if folds else {} if "test" in files else {"test_share": 0.2}
    split = validated(SplitSettings, given, "adbench add-data")
    read_splits(files, data, split)
    if not is_in_place:
        with replacing_folder(folder) as draft:
            for role, file in files.items():
                shutil.copyfile(file, draft / copies[role])
    templates = Environment(trim_blocks=True, keep_trailing_newline=True)
    templates.policies["json.dumps_kwargs"] = {"ensure_ascii": False}
    text = templates.from_string(Path(__file__).with_name("params.yaml.jinja").read_text()).render(
        name=name,
        private=not public,
        data=data.model_dump(exclude_defaults=True),
        split=split.model_dump(exclude_none=True),
        encoder=pretrained and MINILM.model_dump(),
    )
    write_text(params, text)
    # The files that it was copied from may lie in the workspace too.
    own = (file for file in files.values() if not any(map(file.match, _DEMO_FILES)))
    keep_private(Profile(params), *own)
    refresh_pipelines(Path(), params)
    return params
