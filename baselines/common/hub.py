"""Finding a pretrained model, without importing torch."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from baselines.common.options import Pretrained
from benchmark.core.errors import BenchmarkError, first_line
from benchmark.core.files import fingerprint

_NOT_FOR_TORCH = ["*.h5", "*.msgpack", "*.ot", "*.onnx", "*.tflite", "coreml/*", "openvino/*"]


def resolve_revision(source: Pretrained) -> str:
    """The Hub commit that `source` names, or a hash of its folder. Fails if neither exists."""
    if Path(source.model).is_dir():
        return fingerprint([Path(source.model)])
    from huggingface_hub import hf_hub_download

    with loading(source):
        config = hf_hub_download(source.model, "config.json", revision=source.revision)
    return Path(config).parent.name


def download(source: Pretrained) -> None:
    """Every file of a Hub model but those for other frameworks."""
    from huggingface_hub import snapshot_download

    if not Path(source.model).is_dir():
        with loading(source):
            snapshot_download(
                source.model, revision=source.revision, ignore_patterns=_NOT_FOR_TORCH
            )


@contextmanager
def loading(source: Pretrained) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # the Hub client, its HTTP library and transformers share no base
        raise BenchmarkError(
            f"The model {source.model} is not available: {first_line(error):.160}\n"
            "Check its name, its revision and your connection; or set `model` in params.yaml to "
            "a folder that holds it; or remove the runs that use it."
        ) from error
