"""The `data`, `split` and `padding` sections of `params.yaml`."""

from typing import Annotated, Literal, Self

from pydantic import Field, field_validator, model_validator

from benchmark.core.settings import Settings
from benchmark.data.columns import ColumnName
from benchmark.data.limits import MAX_NUM


class DataSettings(Settings):
    """A data set's files. Their names are those in `folder`, or in its `source.yaml`."""

    folder: str
    train: str | None = None
    validation: str | None = None
    test: str | None = None
    dictionary: str | None = None
    deduplicated: str | None = None
    columns: dict[ColumnName, str] = {}
    unlisted_labels: Literal["refuse", "wrong"] = "refuse"
    """What becomes of a validation or test label that the dictionary lacks."""

    @model_validator(mode="after")
    def _has_enough(self) -> Self:
        if not self.train and not (self.test and self.dictionary):
            raise ValueError("expected `train`; or, only to test, `test` and `dictionary`.")
        return self

    def files(self) -> dict[str, str]:
        return self.model_dump(exclude={"folder", "columns", "unlisted_labels"}, exclude_none=True)


class SplitSettings(Settings):
    seed: int = Field(ge=0)
    validation_share: float = Field(0.1, gt=0, lt=1)
    test_share: float | None = Field(None, gt=0, lt=1)
    folds: int | None = Field(None, ge=3)
    keep_together: Literal["row", "sentence", "document", "acronym"] = "sentence"


class PaddingSettings(Settings):
    folder: str
    glossaries: list[str]
    nums: list[Annotated[int, Field(ge=2, le=MAX_NUM)]]
    seed: int = Field(ge=0)

    @field_validator("nums")
    @classmethod
    def _rise(cls, nums: list[int]) -> list[int]:
        if nums != sorted(set(nums)):
            raise ValueError(f"expected rising numbers, got {nums}.")
        return nums
