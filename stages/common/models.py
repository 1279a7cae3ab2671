"""Getting the pretrained models that a run starts from."""

from collections.abc import Mapping
from typing import Any

from baselines.common.discovery import method_class
from baselines.common.hub import download, resolve_revision
from baselines.common.options import Pretrained, on_device
from baselines.common.run import Run, checked_options
from stages.common.recipes import option_values


def load_models(method: str, options: Mapping[str, Any], *, whole: bool = False) -> None:
    """Download and check them, on the CPU: the GPU may be another machine's.

    A method without `load_pretrained` may load its models only in `fit`. With `whole`, all their
    files are downloaded.
    """
    sources = list(option_values(checked_options(method, options), Pretrained))
    for source in sources:
        resolve_revision(source)
    if sources or hasattr(method_class(method), "load_pretrained"):
        is_loaded = Run(method, on_device(options, "cpu"), seed=0).load_pretrained()
        for source in sources if whole and not is_loaded else []:
            download(source)
