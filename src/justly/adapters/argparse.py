"""Justified help for argparse."""

import argparse

from justly.functions import fill, width_of, wrap

__all__ = ["HelpFormatter"]


class HelpFormatter(argparse.HelpFormatter):
    """Pass this as `formatter_class`, for justified help that measures colour and wide text."""

    def _split_lines(self, text: str, width: int) -> list[str]:
        return wrap(text, max(width, 1))

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        width = max(width, width_of(indent) + 1)
        return fill(text, width, initial_indent=indent, subsequent_indent=indent)
