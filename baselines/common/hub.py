"""Finding a pretrained model, without importing torch."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from baselines.common.options import Pretrained
from benchmark.core.errors import BenchmarkError, failed_import, first_line
from benchmark.core.files import files_under, fingerprint, write_json

_NOT_FOR_TORCH = ["*.h5", "*.msgpack", "*.ot", "*.onnx", "*.tflite", "coreml/*", "openvino/*"]


def resolve_revision(source: Pretrained) -> str:
    """The Hub commit that `source` names, or a hash of its folder. Fails if neither exists."""
    if Path(source.model).is_dir():
        return fingerprint([Path(source.model)])
    if folder := _downloaded(source):
        return folder.name
    from huggingface_hub import hf_hub_download

    with loading(source):
        config = hf_hub_download(source.model, "config.json", revision=source.revision)
    return Path(config).parent.name


def located(source: Pretrained) -> Pretrained:
    """The model's folder if it has been downloaded.

    Given a name, transformers would ask the Hub, which takes minutes without a network.
    """
    folder = None if Path(source.model).is_dir() else _downloaded(source)
    return Pretrained(model=str(folder)) if folder else source


def download(source: Pretrained) -> None:
    """Download every file of a Hub model, but only one kind of weights."""
    from huggingface_hub import list_repo_files, snapshot_download

    if Path(source.model).is_dir():
        return
    with loading(source):
        files = list_repo_files(source.model, revision=source.revision)
        spare = ["pytorch_model*.bin"] if any(f.endswith(".safetensors") for f in files) else []
        folder = snapshot_download(
            source.model, revision=source.revision, ignore_patterns=_NOT_FOR_TORCH + spare
        )
    names = [file.relative_to(folder).as_posix() for file in files_under(Path(folder))]
    write_json(_receipt(source), {"commit": Path(folder).name, "files": names})


def _downloaded(source: Pretrained) -> Path | None:
    if not (file := _receipt(source)).exists():
        return None
    receipt = json.loads(file.read_bytes())
    folder = file.parents[1] / "snapshots" / str(receipt["commit"])
    return folder if all((folder / name).exists() for name in receipt["files"]) else None


def _receipt(source: Pretrained) -> Path:
    """The file that records a whole download. It lies in the Hub's cache, and moves with that."""
    from huggingface_hub.constants import HF_HUB_CACHE

    name = f"{fingerprint([], source.revision)}.json"
    return Path(HF_HUB_CACHE, f"models--{source.model.replace('/', '--')}", "adbench", name)


@contextmanager
def loading(source: Pretrained) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # the Hub client, its HTTP library and transformers share no base
        if cause := failed_import(error):
            raise BenchmarkError(cause) from error
        raise BenchmarkError(
            f"The model {source.model} is not available: {first_line(error):.160}\n"
            "Check its name, its revision and your connection; or set `model` in params.yaml to "
            "a folder that holds it; or remove the runs that use it."
        ) from error
