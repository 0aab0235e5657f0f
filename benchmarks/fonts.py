"""Score justified lines in a proportional font: python benchmarks/fonts.py [FILE [FONT]]"""

import sys
from itertools import pairwise
from typing import Any

from common import load, paragraphs, table
from PIL import ImageFont

from justly import layout

SIZE, WIDTH = 16, 300  # pixels
WAYS: dict[str, dict[str, Any]] = {
    "Greedy": {},
    "Optimal": {"optimal": True},
    "Optimal, hyphenated": {"optimal": True, "hyphenate": "en-US"},
}


def main(name: str | None = None, face: str = "DejaVuSerif.ttf") -> None:
    measure, rows = ImageFont.truetype(face, SIZE).getlength, []
    for way, options in WAYS.items():
        laid = (layout(text, WIDTH, measure=measure, **options) for text in paragraphs(load(name)))
        lines = [line.pieces for lines in laid for line in lines[:-1] if len(line.pieces) > 1]
        miss = max(abs(pieces[-1].x + measure(pieces[-1].text) - WIDTH) for pieces in lines)
        gaps = [max(b.x - a.x - measure(a.text) for a, b in pairwise(pieces)) for pieces in lines]
        loose = sum(gap >= 3 * measure(" ") for gap in gaps) / len(gaps)
        rows.append((way, len(lines), f"{miss:.2f}", f"{loose:.1%}"))
    table(["Breaks", "Lines", "Worst miss, px", "Gaps of 3 spaces or more"], rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
