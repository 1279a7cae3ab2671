"""Stored JSON files that name their format and its version."""

from contextlib import suppress
from lzma import LZMAError
from pathlib import Path
from typing import ClassVar, Self

from pydantic import BaseModel, ConfigDict

from benchmark.core.errors import BenchmarkError, first_line
from benchmark.core.files import fingerprint, read_json, write_json
from benchmark.core.settings import validated


class Record(BaseModel):
    """A part of a stored document. A stage reads few kinds, so each is built on first use."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False, defer_build=True)


class Document(Record):
    """A stored file. Raise `VERSION`, and migrate in `read`, when its fields change meaning."""

    FORMAT: ClassVar[str]
    VERSION: ClassVar[int] = 1
    COMPACT: ClassVar[bool] = False

    def write(self, path: Path) -> None:
        header = {"format": self.FORMAT, "version": self.VERSION}
        write_json(path, header | self.model_dump(mode="json"), compact=self.COMPACT)

    @classmethod
    def read(cls, path: Path) -> Self:
        remedy = "Run `adbench repro --reuse` for its profile, or restore it from git."
        try:
            content = read_json(path)
        except FileNotFoundError:
            raise BenchmarkError(f"{path} does not exist. {remedy}") from None
        except (OSError, ValueError, RecursionError, LZMAError) as error:
            raise BenchmarkError(f"{path} is damaged: {first_line(error)}. {remedy}") from None
        if not isinstance(content, dict) or content.get("format") != cls.FORMAT:
            raise BenchmarkError(f"{path}: expected a file of the format {cls.FORMAT!r}.")
        if (version := content.get("version")) != cls.VERSION:
            is_newer = isinstance(version, int) and version > cls.VERSION
            raise BenchmarkError(
                f"{path}: expected format version {cls.VERSION}, got {version!r}. "
                + ("A newer adbench wrote it; upgrade to read it." if is_newer else remedy)
            )
        return validated(cls, content, str(path))


class Derived(Document):
    """A stored file that can be computed again from the scores."""

    basis: str = ""
    """A hash of its own content, and of the scores and settings that it was computed from."""

    @classmethod
    def read_if_of(cls, path: Path, inputs: str) -> Self | None:
        """The stored document, if it was computed from `inputs` and has not been altered."""
        with suppress(BenchmarkError):
            if (stored := cls.read(path)).based_on(inputs).basis == stored.basis:
                return stored
        return None

    def based_on(self, inputs: str) -> Self:
        content = self.model_dump_json(exclude={"basis"})
        return self.model_copy(update={"basis": fingerprint([], inputs, content)})
