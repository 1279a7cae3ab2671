"""Run a profile's stages in DVC's order in one process, which imports torch only once."""

import shlex
import sys

from dvc.repo import Repo
from networkx import topological_sort

from stages.__main__ import main

with Repo() as repo:
    order = list(topological_sort(repo.index.graph.reverse()))
for stage in order:
    if stage.relpath == sys.argv[1]:
        main(*shlex.split(stage.cmd)[3:])
