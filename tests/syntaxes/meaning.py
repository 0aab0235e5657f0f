"""Asking a syntax whether two texts mean the same."""

from justly.characters.cells import Ruler
from justly.document.lines import split_lines
from justly.document.syntax import ParseContext, Target
from justly.languages import LANGUAGES
from justly.pipeline.driver import _load


def mean_the_same(before, after, syntax):
    context = ParseContext(
        Ruler(False, 1, 8), LANGUAGES[syntax], print, Target(72, True, True, False), bool
    )
    meaning = _load(context.language).meaning
    return meaning(split_lines(before, 1), context) == meaning(split_lines(after, 1), context)
