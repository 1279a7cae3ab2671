"""From the bytes of a file, however it was saved, to text or JSON."""

import codecs
import gzip
import io
import json
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import IO, Any

from benchmark.core.errors import BenchmarkError, warn_once
from benchmark.data.limits import MAX_FILE_BYTES, MAX_NESTING

CHUNK = 1 << 20
_NESTS = (list, dict)


@contextmanager
def opened(path: Path) -> Iterator[Any]:
    """The file's bytes, unpacked if it is gzipped. One that is too large is refused unread."""
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            whole = None if path.is_file() else io.BytesIO(file.read(MAX_FILE_BYTES + 1))
            stream = io.BufferedReader(whole) if whole else file  # A pipe cannot seek.
            stream.seek(MAX_FILE_BYTES)
            check_size(MAX_FILE_BYTES + len(stream.read(1)), path)
            stream.seek(0)
            yield stream
    except (OSError, EOFError, zlib.error) as error:
        raise BenchmarkError(f"{path}: {getattr(error, 'strerror', None) or error}.") from None


def check_size(size: int, path: Path) -> None:
    if size > MAX_FILE_BYTES:
        raise BenchmarkError(f"{path}: expected at most {MAX_FILE_BYTES:,} bytes once unpacked.")


def read_chunks(stream: IO[bytes], source: object) -> Iterator[str]:
    """Decode as it arrives. Line ends are kept, so that spans count the file's own characters."""
    import chardet

    line = 1
    # Plain ASCII says nothing about the encoding of what follows.
    while (start := stream.read(CHUNK)) and start.isascii() and not {0, 27} & {*start}:
        line += start.count(b"\n")
        yield start.decode()
    start += stream.read(CHUNK)
    found = chardet.detect(start, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=2 * CHUNK)
    encoding = codecs.lookup(found["encoding"] or "utf-8").name
    try:
        chunks = chain([start], iter(lambda: stream.read(CHUNK), b""))
        for text in codecs.iterdecode(chunks, encoding):
            if "\0" in text:
                raise BenchmarkError(f"{source}: expected text, got binary data.")
            if not encoding.startswith("utf") and not text.isascii():
                warn_once(f"{source} is read as {encoding}. If that is wrong, save it as UTF-8.")
            line += text.count("\n")
            yield text
    except UnicodeDecodeError as error:
        line += error.object[: error.start].count(b"\n")
        cause = "The file is cut short, mixes encodings or is no text; save it again as UTF-8."
        raise BenchmarkError(f"{source}, line {line}: not valid {encoding}. {cause}") from None


def lines_of(chunks: Iterable[str]) -> Iterator[str]:
    ends, rest = io.IncrementalNewlineDecoder(None, translate=True), ""
    for chunk in chunks:
        *whole, rest = (rest + ends.decode(chunk)).split("\n")
        yield from whole
    yield from (rest + ends.decode("", final=True)).split("\n")


def parse_json(text: str, path: Path, first_line: int = 1) -> Any:
    """Parse JSON, refusing repeated keys, and keeping a number such as `1E5` as text."""

    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(mapping := dict(pairs)) < len(pairs):
            ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
            raise ValueError(f"the key {key!r} stands twice in one object")
        return mapping

    try:
        level = [content := json.loads(text, object_pairs_hook=without_repeats, parse_float=str)]
        if "\\ud" in text.lower():
            json.dumps(content, ensure_ascii=False).encode()  # This fails on half of a character.
        for _ in range(MAX_NESTING):
            inner = (x.values() if isinstance(x, dict) else x for x in level if type(x) in _NESTS)
            level = [value for values in inner for value in values if type(value) in _NESTS]
        if not level:
            return content
    except RecursionError:
        pass
    except json.JSONDecodeError as error:
        is_cut = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        cause = "the JSON ends early: the file is cut short" if is_cut else error.msg
        raise BenchmarkError(f"{path}, line {first_line + error.lineno - 1}: {cause}.") from None
    except ValueError as error:
        raise BenchmarkError(f"{path}: invalid JSON: {error}.") from None
    raise BenchmarkError(f"{path}: expected at most {MAX_NESTING} levels of nesting.")
