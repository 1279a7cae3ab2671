"""Getting the pretrained models that a run starts from."""

from collections.abc import Mapping
from typing import Any

from baselines.common.discovery import method_class
from baselines.common.hub import download, resolve_revision
from baselines.common.method_options import checked_options
from baselines.common.options import Pretrained, on_device
from baselines.common.run import Run
from stages.common.recipes import option_values


def load_models(method: str, options: Mapping[str, Any], *, whole: bool = False) -> None:
    """Load a run's pretrained models, on the CPU, since the GPU may be another machine's.

    With `whole`, all their files are downloaded first, and used from then on.
    """
    sources = list(option_values(checked_options(method, options), Pretrained))
    for source in sources:
        (download if whole else resolve_revision)(source)
    if sources or hasattr(method_class(method), "load_pretrained"):
        Run(method, on_device(options, "cpu"), seed=0).load_pretrained()
