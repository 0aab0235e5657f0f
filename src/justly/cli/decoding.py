"""Bytes to text and back, so that what came in is what goes out."""

import codecs
from collections.abc import Iterable, Iterator
from io import BytesIO
from itertools import chain

from justly.characters.scripts import ZERO_WIDTH_SPACE
from justly.errors import JustlyError, quote

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


def codec_name(name: str) -> str:
    """Return Python's name for an encoding of text."""
    try:
        "".encode(name)
        codec = codecs.lookup(name).name
        "a".encode(codec, "surrogateescape")
    except (LookupError, ValueError):
        raise JustlyError(f"unknown encoding {quote(name)}; try utf-8 or cp1252") from None
    return "utf-8" if codec == "utf-8-sig" else codec


class Codec:
    """The encoding of one input. A byte-order mark stays in the text, as U+FEFF."""

    def __init__(self, named: str | None, declarable: bool = False) -> None:
        self.name = named or "utf-8"
        self.damaged = False  # some bytes could not be decoded, and pass through
        self.respelt = False  # some character has two spellings, and is written with the other
        self._named = named
        self._declarable = declarable  # in a comment on its first two lines, as Python reads it
        self._leftover = b""

    @property
    def wide(self) -> bool:
        """Whether this is UTF-16 or UTF-32, in which ordinary text holds zero bytes."""
        return self.name.startswith(("utf-16", "utf-32"))

    def choose(self, chunks: Iterable[bytes]) -> Iterator[bytes]:
        """Read just enough to settle the encoding. Return all the chunks."""
        rest, start = iter(chunks), b""
        while any(mark.startswith(start) for mark in _MARKS) and (chunk := next(rest, b"")):
            start += chunk
        marked = next((name for mark, name in _MARKS.items() if start.startswith(mark)), "")
        if self._named is None:
            self.name = marked or (self._declarable and _declared(start)) or self.name
        elif self._named in ("utf-16", "utf-32"):
            self.name = marked if marked.startswith(self._named) else self._named + "-le"
        return chain([start], rest)

    def refuse_binary(self, chunk: bytes) -> None:
        """Raise `JustlyError` if `chunk` cannot be part of a text in an encoding of bytes."""
        if not self.wide and b"\0" in chunk:
            raise _binary()

    def decode(self, chunks: Iterable[bytes]) -> Iterator[str]:
        """Yield the text of the chunks."""
        decoder = codecs.getincrementaldecoder(self.name)()
        encoder = codecs.getincrementalencoder(self.name)(self._errors())
        unmatched = b""
        for chunk in chunks:
            self.refuse_binary(chunk)
            text = self._decode(decoder, chunk)
            if self.wide and "\0" in text:
                raise _binary()
            if not (self.respelt or self.name.startswith(("utf-8", "utf-16", "utf-32"))):
                again, unmatched = self._encode(encoder, text), unmatched + chunk
                self.respelt, unmatched = not unmatched.startswith(again), unmatched[len(again) :]
            yield text
        unfinished = decoder.getstate()[0]
        try:
            decoder.errors = "strict"
            yield decoder.decode(b"", final=True)
        except UnicodeError:
            self.damaged = True
            if self.wide:  # no character can stand for part of a unit, so it goes round the text
                self._leftover = unfinished
            else:
                yield unfinished.decode("ascii", "surrogateescape")

    def encode(self, texts: Iterable[str]) -> Iterator[bytes]:
        """Yield the bytes of the texts, in the encoding that the input had."""
        encoder = codecs.getincrementalencoder(self.name)(self._errors())
        # Thai's own encodings lack the mark that its lines end with.
        lacks_mark = not ZERO_WIDTH_SPACE.encode(self.name, "ignore")
        for text in texts:
            if lacks_mark:
                text = text.replace(ZERO_WIDTH_SPACE, "")
            yield self._encode(encoder, text)
        yield encoder.encode("", final=True) + self._leftover

    def count_lines(self, text: str) -> int:
        """Return the lines that `text` ends for a program that reads bytes."""
        return text.encode(self.name, "ignore").count(b"\n")

    def _decode(self, decoder: codecs.IncrementalDecoder, chunk: bytes) -> str:
        state = decoder.getstate()
        try:
            return decoder.decode(chunk)
        except UnicodeError as error:
            if self.damaged:
                raise self._unfit(error) from None
        self.damaged, decoder.errors = True, self._errors()
        decoder.setstate(state)
        return self._decode(decoder, chunk)

    def _encode(self, encoder: codecs.IncrementalEncoder, text: str) -> bytes:
        try:
            return encoder.encode(text)
        except UnicodeEncodeError as error:
            raise self._unfit(error) from None

    def _errors(self) -> str:
        return "surrogatepass" if self.wide else "surrogateescape"

    def _unfit(self, error: UnicodeError) -> JustlyError:
        reason = getattr(error, "reason", error)
        return JustlyError(f"this is not {self.name} ({reason}); name its encoding with --encoding")


def _declared(start: bytes) -> str | None:
    import tokenize

    try:
        name = codec_name(tokenize.detect_encoding(BytesIO(start).readline)[0])
    except (SyntaxError, JustlyError):
        return None
    return name if "#\n".encode(name) == b"#\n" else None


def _binary() -> JustlyError:
    return JustlyError(
        "this holds a NUL, so it is binary data, or UTF-16 without a byte-order mark; "
        "for that, try --encoding utf-16-le or --encoding utf-16-be"
    )
