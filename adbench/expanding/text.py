"""Finding acronyms in raw text, a sentence at a time."""

import codecs
import re
from collections.abc import Iterable, Iterator
from typing import IO, NamedTuple

from benchmark.core.errors import BenchmarkError
from benchmark.core.examples import Span
from benchmark.data.decoding import guess_encoding

LONGEST_SENTENCE = 2_000
_CHUNK = 1 << 20
_ABBREVIATIONS = ("e.g", "i.e", "al", "cf", "vs", "viz", "Dr", "Eq", "Fig", "Ref", "Sec")
_NOT_ABBREVIATED = "".join(rf"(?<!\b{re.escape(word)})" for word in _ABBREVIATIONS)
_SENTENCE_END = re.compile(
    rf"{_NOT_ABBREVIATED}[.!?]\s+(?=[^\sa-z])"  # a full stop, unless a lower-case word goes on
    r"|\n\s*(?=[A-Z][a-z ])"  # a line break before a capitalised word, but not before an acronym
    r"|\n\s*\n\s*(?=\S)"  # a blank line
)
# Scripts without spaces put an acronym right beside a word.
_WORD_CHARACTER = r"[^\W_\u2e80-\ud7ff]"


class Mention(NamedTuple):
    sentence: str
    span: Span
    """Of the acronym in the sentence, without a plural ending."""
    span_in_text: Span
    """With the ending."""


def mentions(chunks: Iterable[str], acronyms: Iterable[str]) -> Iterator[Mention]:
    """Whole words in the dictionary's case, and their plurals. The longest acronym wins."""
    known = "|".join(map(re.escape, sorted(acronyms, key=len, reverse=True)))
    plural = r"(?:(?<![a-z])s|(?<=[SXZ])es)?"
    pattern = re.compile(rf"(?<!{_WORD_CHARACTER})({known}){plural}(?!{_WORD_CHARACTER})")
    offset = 0
    for sentence in _sentences(chunks):
        for match in pattern.finditer(sentence):
            in_text = (offset + match.start(), offset + match.end())
            yield Mention(sentence.rstrip(), match.span(1), in_text)
        offset += len(sentence)


def read_chunks(stream: IO[bytes], source: object) -> Iterator[str]:
    """Decode as it arrives. Line ends are kept, so that spans count the file's own characters."""
    decoder, is_certain = None, False
    try:
        while content := stream.read(_CHUNK):
            if not is_certain:  # plain ASCII says nothing about what follows
                content += _rest_of_character(content[-3:], stream)
                decoder = codecs.getincrementaldecoder(guess_encoding(content))()
                is_certain = not content.isascii() or b"\0" in content
            text = decoder.decode(content) if decoder else ""
            if "\0" in text:
                raise BenchmarkError(f"{source}: expected text, got binary data.")
            yield text
        if decoder:
            yield decoder.decode(b"", final=True)
    except UnicodeDecodeError as error:
        raise BenchmarkError(f"{source}: not valid {error.encoding}. Save it as UTF-8.") from None


def _rest_of_character(tail: bytes, stream: IO[bytes]) -> bytes:
    """Half a UTF-8 character at the end of a chunk would pass for Windows-1252."""
    decoder, rest = codecs.getincrementaldecoder("utf-8")("ignore"), b""
    decoder.decode(tail)
    while decoder.getstate()[0] and (byte := stream.read(1)):
        decoder.decode(byte)
        rest += byte
    return rest


def _sentences(chunks: Iterable[str]) -> Iterator[str]:
    """Joined, they are the text. How it was cut into chunks makes no difference."""
    waiting = ""
    for chunk in chunks:
        waiting, start = waiting + chunk, 0
        while (end := _sentence_end(waiting, start)) is not None:
            yield waiting[start:end]
            start = end
        waiting = waiting[start:]
    yield waiting


def _sentence_end(text: str, start: int) -> int | None:
    limit = start + LONGEST_SENTENCE
    if match := _SENTENCE_END.search(text, start, limit):
        return match.end()
    if len(text) < limit:
        return None
    return max(text.rfind(space, start, limit) for space in " \n\t") + 1 or limit
