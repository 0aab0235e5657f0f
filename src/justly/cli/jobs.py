"""What the command does with one input."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import BinaryIO

from justly.cli import names
from justly.cli.arguments import Command
from justly.cli.comparing import changes, unified_diff
from justly.cli.messages import label
from justly.cli.reading import Source
from justly.errors import JustlyError
from justly.functions import justify
from justly.justifier import Justifier


class Job:
    """Carries out a command, an input at a time. Making one checks the options."""

    def __init__(self, command: Command) -> None:
        self._command = command
        self._separator = b""
        options = command.options
        self._guesses_syntax = "syntax" not in options and "prefix" not in options
        self._justifier = Justifier(**options)
        if command.json:
            justify([], **options)

    def run(self, source: Source, out: BinaryIO) -> bool:
        """Deal with `source`. Return whether `--check` or `--diff` found a change."""
        command = self._command
        if command.json:
            from justly.cli.json_words import justify_json

            out.write(justify_json(source.chunks(), source.codec, command.options))
        elif command.mode == "print":
            self._print(source, out)
        elif command.mode == "in-place":
            self._rewrite(source)
        elif command.mode == "diff":
            return self._diff(source, out)
        elif changes(source.chunks(), partial(self._convert, source)):
            out.write(label(source.name).encode() + b"\n")
            return True
        return False

    def _print(self, source: Source, out: BinaryIO) -> None:
        last = b""
        for data in filter(None, self._convert(source, source.chunks())):
            if not last:
                out.write(self._separator)
            out.write(data)
            last = data
        if last:
            # Without a line end between two inputs, two words would become one.
            ends = [end.encode(source.codec.name) for end in "\n\r"]
            self._separator = b"" if last.endswith(tuple(ends)) else ends[0]

    def _rewrite(self, source: Source) -> None:
        from justly.cli.rewriting import replacing

        if self._guesses_syntax and not names.is_prose(source.name):
            raise JustlyError(
                "the name says that this is not prose; give --prefix to set only its comments, "
                "or --syntax to set it all the same"
            )
        if not source.regular:
            raise JustlyError("-i rewrites only regular files")
        if changes(source.chunks(), partial(self._convert, source)):
            with replacing(source.name, source.status) as file:
                file.writelines(self._convert(source, source.chunks()))
                source.close()  # Windows cannot replace a file that is open

    def _diff(self, source: Source, out: BinaryIO) -> bool:
        chunks = source.chunks()
        before = "".join(source.codec.decode(chunks))
        after = self._justifier_for(source).reflow(before)
        lines = unified_diff(before, after, label(source.name))
        if source.codec.wide:
            out.writelines(line.encode("utf-8", "backslashreplace") for line in lines)
        else:
            out.writelines(source.codec.encode(lines))
        return before != after

    def _convert(self, source: Source, chunks: Iterable[bytes]) -> Iterator[bytes]:
        codec = source.codec
        return codec.encode(self._justifier_for(source).stream(codec.decode(chunks)))

    def _justifier_for(self, source: Source) -> Justifier:
        if self._guesses_syntax and names.is_markdown(source.name):
            return Justifier(**self._command.options, syntax="markdown")
        return self._justifier
