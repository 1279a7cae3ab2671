"""The script of a logged model. MLflow runs it to load the model, in the place of a pickle."""

from dataclasses import asdict
from typing import Any

from mlflow.models import set_model
from mlflow.pyfunc import PythonModel

from adbench import Expander


class ExpanderModel(PythonModel):
    def load_context(self, context: Any) -> None:
        self.expander = Expander(context.artifacts["model"])

    def predict(self, context: Any, model_input: list[str], params: Any = None) -> list[object]:
        """For each text, its acronyms with the fields of `adbench predict --json`."""
        return [[asdict(found) for found in self.expander.expand(text)] for text in model_input]


set_model(ExpanderModel())
