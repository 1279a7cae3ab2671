"""One file per method. A file here is a method; there is no registry."""

import os
import sys

from baselines import common
from baselines.common import neural

# `import adbench` names a workspace's own baselines/ in this variable, so that processes which a
# method starts find it too. A method there goes before ours of the same name; in common/ it can
# only add modules.
if _own := os.environ.get("ADBENCH_OWN_METHODS"):
    __path__.insert(0, _own)
    common.__path__.append(f"{_own}/common")
    neural.__path__.append(f"{_own}/common/neural")

# PyTorch's idle threads spin for long, which makes it ten times slower beside other work.
os.environ.setdefault("GOMP_SPINCOUNT", "3000")
# Hugging Face's telemetry is off, unless the user has set it.
if not os.environ.keys() & {"HF_HUB_DISABLE_TELEMETRY", "DISABLE_TELEMETRY", "DO_NOT_TRACK"}:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    if _settings := sys.modules.get("huggingface_hub.constants"):  # It has read them already.
        vars(_settings)["HF_HUB_DISABLE_TELEMETRY"] = True
