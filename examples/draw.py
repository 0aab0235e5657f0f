"""Draw a justified paragraph with Pillow: python examples/draw.py PICTURE"""

import sys

from PIL import Image, ImageDraw, ImageFont

from justly import layout

TEXT = """
The harbour wakes before the town does. By five the first boats are in, and the gulls have taken
their customary places along the ice house roof, from which they supervise the unloading with
considerable impatience. Nobody remembers who painted the sign over the auctioneer's door.
"""
WIDTH, MARGIN, LEADING = 440, 20, 28

font = ImageFont.truetype("DejaVuSerif.ttf", 19)
lines = layout(TEXT, WIDTH, measure=font.getlength, optimal=True, hyphenate="en-GB")
picture = Image.new("L", (WIDTH + 2 * MARGIN, LEADING * len(lines) + 2 * MARGIN), "white")
for row, line in enumerate(lines):
    for piece in line.pieces:
        ImageDraw.Draw(picture).text(
            (MARGIN + piece.x, MARGIN + LEADING * row), piece.text, "black", font
        )
picture.save(sys.argv[1])
