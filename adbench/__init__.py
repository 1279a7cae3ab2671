"""A reproducible benchmark for acronym disambiguation, and its models on your own text.

>>> from adbench import Expander
>>> expander = Expander(dictionary={"CT": ["computed tomography", "Connecticut"]})
>>> expander.expand("The CT scan showed a fracture.")[0].expansion
'computed tomography'
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from adbench.workspace import put_code_on_path

put_code_on_path()

from benchmark.core.errors import BenchmarkError  # noqa: E402

if TYPE_CHECKING:
    from adbench.expanding.expander import Expander, Expansion, Ranked
    from adbench.showing import compare, results, table

__all__ = ["BenchmarkError", "Expander", "Expansion", "Ranked", "compare", "results", "table"]


def __getattr__(name: str) -> Any:
    """Every stage imports this package, so the API is loaded on first use."""
    if name not in __all__:
        raise AttributeError(f"module 'adbench' has no attribute {name!r}")
    module = "adbench.showing" if name.islower() else "adbench.expanding.expander"
    return getattr(import_module(module), name)
