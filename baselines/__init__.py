"""One file per method. A file here is a method; there is no registry."""

import os

import benchmark  # noqa: F401 - it keeps moved modules importable
from baselines import common
from baselines.common import neural

# `import adbench` names a workspace's own baselines/ in this variable, so that processes which a
# method starts find it too. A method there goes before ours of the same name; in common/ it can
# only add modules.
if _own := os.environ.get("ADBENCH_OWN_METHODS"):
    __path__.insert(0, _own)
    common.__path__.append(f"{_own}/common")
    neural.__path__.append(f"{_own}/common/neural")
