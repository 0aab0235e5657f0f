"""Draw a paragraph by the classic rule, and at its best: python examples/draw.py PICTURE"""

import sys

from PIL import Image, ImageDraw, ImageFont
from wcwidth import iter_graphemes

from justly import layout

TEXT = """
The harbour wakes before the town does. By five the first boats are in, and the gulls have taken
their customary places along the ice house roof, from which they supervise the unloading with
considerable impatience. Nobody remembers who painted the sign over the auctioneer's door.
"""
SCALE = 2  # it is drawn larger and then reduced, so that letters can stand between pixels
SIZE, WIDTH, MARGIN, LEADING = (SCALE * each for each in (19, 310, 24, 27))
WAYS = {
    "The classic rule": {},
    "optimal, hyphenate, min_gap, tracking": {
        "optimal": True,
        "hyphenate": "en-GB",
        "min_gap": 2 / 3,
        "tracking": (-0.01 * SIZE, 0.02 * SIZE),
    },
}

font = ImageFont.truetype("DejaVuSerif.ttf", SIZE, layout_engine=ImageFont.Layout.BASIC)
caption = ImageFont.truetype("DejaVuSans.ttf", SIZE * 0.7)
columns = [layout(TEXT, WIDTH, measure=font.getlength, **options) for options in WAYS.values()]
size = 2 * WIDTH + 4 * MARGIN, LEADING * (max(map(len, columns)) + 1) + 2 * MARGIN
picture = Image.new("L", size, "white")
pen = ImageDraw.Draw(picture)
for number, (title, lines) in enumerate(zip(WAYS, columns, strict=True)):
    left = MARGIN + number * (WIDTH + 2 * MARGIN)
    pen.text((left, MARGIN), title, "grey", caption)
    for row, line in enumerate(lines, 1):
        for piece in line.pieces:
            # Pillow has no letter spacing, so each letter is drawn, with its marks, where it would
            # stand. A piece that needs none is drawn whole, so that its letters can join.
            letters = iter_graphemes(piece.text) if piece.tracking else [piece.text]
            drawn = ""
            for count, letter in enumerate(letters):
                drawn += letter
                before = font.getlength(drawn) - font.getlength(letter)
                x = left + piece.x + before + count * piece.tracking
                pen.text((x, MARGIN + LEADING * row), letter, "black", font)
picture.reduce(SCALE).save(sys.argv[1])
