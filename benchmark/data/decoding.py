"""From the bytes of a file, however it was saved, to text or JSON."""

import codecs
import json
import re
from pathlib import Path
from typing import Any

from benchmark.core.errors import BenchmarkError, warn_once
from benchmark.data.limits import MAX_FILE_BYTES, MAX_NESTING

# One or two accents fit many code pages about equally, and Windows-1252 is the commonest.
_LEAST_CONFIDENCE = 0.05
_IN_UTF8 = re.compile(
    rb"\xc3[\xa0-\xbc]|\xe2\x80[\x90-\xa6]"
)  # a small accented letter, or a quote
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def read_bytes(path: Path) -> bytes:
    try:
        check_size(path.stat().st_size, path)
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1) if not path.is_file() else file.read()
    except OSError as error:
        raise BenchmarkError(f"{path}: {error.strerror}.") from None
    check_size(len(content), path)  # a pipe has no size until it is read
    return content


def check_size(size: int, path: Path) -> None:
    if size > MAX_FILE_BYTES:
        raise BenchmarkError(f"{path}: expected at most {MAX_FILE_BYTES:,} bytes, got {size:,}.")


def guess_encoding(content: bytes) -> str:
    """The encoding of the bytes. Plain ASCII, and what is no text at all, count as UTF-8."""
    import chardet

    era = chardet.EncodingEra.MODERN_WEB
    found = chardet.detect(content, encoding_era=era, max_bytes=len(content) or 1)
    name = codecs.lookup(found["encoding"] or "ascii").name
    # chardet gives a code page for ASCII that has a control character, such as a form feed.
    reads_as_ascii = content.isascii() and content.decode(name, "replace") == content.decode()
    if name == "ascii" or reads_as_ascii:
        return "utf-8"
    if name.startswith("utf-16-") and 0 in content[:2]:  # chardet can mistake the byte order
        return json.detect_encoding(content)
    name = name if found["confidence"] >= _LEAST_CONFIDENCE else "cp1252"
    # A file that mixes the two is refused, rather than read as "Ã©".
    return "utf-8" if name in ("cp1252", "iso8859-1") and _IN_UTF8.search(content) else name


def name_unless_unicode(encoding: str, source: object) -> None:
    if not encoding.startswith("utf"):
        warn_once(f"{source} is read as {encoding}. If that is wrong, save it as UTF-8.")


def decode(content: bytes, source: object) -> str:
    encoding = guess_encoding(content)
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        line = content[: error.start].decode(encoding, errors="ignore").count("\n") + 1
        raise BenchmarkError(
            f"{source}, line {line}: not valid {encoding}. The file is cut short or mixes "
            "encodings; save it again as UTF-8."
        ) from None
    if "\0" in text:
        raise BenchmarkError(f"{source}: expected text, got binary data.")
    name_unless_unicode(encoding, source)
    return with_plain_line_ends(text)


def with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def parse_json(text: str, path: Path, first_line: int = 1) -> Any:
    """Parse JSON, refusing repeated keys, and keeping a number such as `1E5` as text."""

    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(mapping := dict(pairs)) < len(pairs):
            keys = [key for key, _ in pairs]
            repeated = next(
                key for key, kept in zip(keys, [*mapping, None], strict=False) if key != kept
            )
            raise BenchmarkError(f"{path}: the key {repeated!r} stands twice in one object.")
        return mapping

    too_deep = BenchmarkError(f"{path}: expected at most {MAX_NESTING} levels of nesting.")
    try:
        content = json.loads(text, object_pairs_hook=without_repeats, parse_float=str)
    except json.JSONDecodeError as error:
        cut = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        cause = (
            "the JSON ends early: the file is cut short" if cut else f"invalid JSON: {error.msg}"
        )
        raise BenchmarkError(f"{path}, line {first_line + error.lineno - 1}: {cause}.") from None
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise BenchmarkError(f"{path}: invalid JSON: {error}.") from None
    if _is_too_deep(content):
        raise too_deep
    if "\\ud" in text.lower() and _LONE_SURROGATE.search(json.dumps(content, ensure_ascii=False)):
        raise BenchmarkError(f"{path}: a \\ud… escape is half of a character. Remove it.")
    return content


def _is_too_deep(content: Any) -> bool:
    level = [content] if isinstance(content, list | dict) else []
    for _ in range(MAX_NESTING):
        level = [
            child
            for parent in level
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, list | dict)
        ]
    return bool(level)
