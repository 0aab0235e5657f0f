"""What the command does with one input."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import BinaryIO

from justly.cli import prose
from justly.cli.arguments import Command
from justly.cli.input import Source
from justly.cli.terminal import label
from justly.document.blocks import Edit
from justly.functions import justify
from justly.justifier import Justifier, start_reflow
from justly.reflowing import Need

_SPOOL = 1 << 23  # bytes of a result that are held in memory until it is known to differ


class Job:
    """Carries out a command, an input at a time. Making one checks the options."""

    def __init__(self, command: Command) -> None:
        self._command = command
        self._separator = b""
        options = command.options
        Justifier(**options)
        if command.json:
            justify([], **options)

    def run(self, source: Source, out: BinaryIO) -> bool:
        """Deal with `source`. Return whether its text was, or would be, written anew."""
        command = self._command
        if command.json:
            from justly.cli.json_words import justify_json

            out.write(justify_json(source.chunks(), source.codec, command.options))
            return False
        if command.mode == "print":
            return self._print(source, out)
        if command.mode == "in-place":
            return self._rewrite(source)
        return self._diff(source, out) if command.mode == "diff" else self._check(source, out)

    def _print(self, source: Source, out: BinaryIO) -> bool:
        source.refuse_to_feed(out)
        source.refuse_binary()
        codec, last = source.codec, b""
        edits = self._edits(source, source.chunks())
        for data in filter(None, codec.encode(edit.after for edit in edits)):
            if not last:
                out.write(self._separator)
            out.write(data)
            last = data
        if last:
            # Without a line end between two inputs, two words would become one.
            ends = [end.encode(codec.name) for end in "\n\r"]
            self._separator = b"" if last.endswith(tuple(ends)) else ends[0]
        return True

    def _rewrite(self, source: Source) -> bool:
        import shutil
        import tempfile

        from justly.cli.rewriting import replacing

        changed = False

        def results() -> Iterator[str]:
            nonlocal changed
            for edit in self._edits(source, source.chunks()):
                changed |= edit.changed
                yield edit.after

        with tempfile.SpooledTemporaryFile(_SPOOL) as spool:
            for data in source.codec.encode(results()):
                spool.write(data)
            source.close()  # Windows cannot replace a file that is open
            if changed:
                spool.seek(0)
                with replacing(source.name, source.status) as file:
                    shutil.copyfileobj(spool, file)
        return changed

    def _check(self, source: Source, out: BinaryIO) -> bool:
        # It reads to the end, since what comes late may be a reason to refuse the file.
        changed = (
            sum(edit.changed for edit in self._edits(source, source.chunks(), "any change")) > 0
        )
        if changed:
            out.write(label(source.name).encode() + b"\n")
        return changed

    def _diff(self, source: Source, out: BinaryIO) -> bool:
        from justly.cli.diffing import unified_diff

        chunks, count = list(source.chunks()), source.codec.count_lines
        edits = list(self._edits(source, chunks, "each paragraph"))
        if not any(edit.changed for edit in edits):
            return False
        after = b"".join(source.codec.encode(edit.after for edit in edits))
        blocks = ((count(edit.before), count(edit.after)) for edit in edits)
        out.writelines(unified_diff(b"".join(chunks), after, blocks, source.name))
        return True

    def _edits(
        self, source: Source, chunks: Iterable[bytes], need: Need = "text"
    ) -> Iterator[Edit]:
        """Return the edits of an input, or raise if it is code or data that -i must not touch."""
        options, texts = self._command.options, source.codec.decode(chunks)
        if "syntax" not in options and source.name != "-":
            first = next(texts, "")
            texts = chain([first], texts)
            syntax = prose.choose_syntax(source.name, first, options, source.warn)
            options = options | {"syntax": syntax or "text"}
            if self._command.mode != "print" and not syntax and "prefix" not in options:
                prose.refuse_by_name(source.name, first)
                if not (options.get("split_only") or options.get("join_all")):
                    texts = prose.refusing_word_lists(texts)
        return start_reflow(Justifier(**options)).edits(texts, need, source.warn)
