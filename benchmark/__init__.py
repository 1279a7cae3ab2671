"""The task and how it is judged. Nothing here imports torch, MLflow or DVC."""

import sys

from benchmark.moved import MovedModules

sys.meta_path.insert(0, MovedModules())
