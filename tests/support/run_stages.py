"""Run a profile's stages in DVC's order in one process, which imports torch only once.

The stage given after the pipeline is interrupted after its first checkpoint, and run again.
"""

import gc
import shlex
import sys
from contextlib import suppress

from dvc.repo import Repo
from networkx import topological_sort

from adbench.stage import main
from baselines.common.watching import Watcher, watchers


class Interrupter(Watcher):
    def notice(self, event):
        if event.kind == "checkpoint":
            watchers.clear()
            raise KeyboardInterrupt


with Repo() as repo:
    order = list(topological_sort(repo.index.graph.reverse()))
for stage in order:
    if stage.relpath == sys.argv[1]:
        gc.freeze()  # Each training collects garbage, which would walk all the libraries' objects.
        arguments = shlex.split(stage.cmd)[3:]
        if stage.name == sys.argv[2]:
            watchers.append(Interrupter())
            with suppress(KeyboardInterrupt):
                main(*arguments)
        main(*arguments)
