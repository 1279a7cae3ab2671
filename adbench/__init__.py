"""A reproducible benchmark for acronym disambiguation, and its models on your own text.

>>> from adbench import Expander
>>> expander = Expander(dictionary={"CT": ["computed tomography", "Connecticut"]})
>>> expander.expand("The CT scan showed a fracture.")[0].expansion
'computed tomography'
"""

from adbench.workspace import put_code_on_path

put_code_on_path()

from adbench.expander import Expander, Expansion, Ranked  # noqa: E402
from benchmark.core.errors import BenchmarkError  # noqa: E402

__all__ = ["BenchmarkError", "Expander", "Expansion", "Ranked"]
