"""Write a page in two columns with fpdf2: python examples/columns.py PDF

It needs the DejaVu fonts, and justly's `hyphen` and `bidi` extras.
"""

import sys
from functools import cache, partial

from fpdf import FPDF
from PIL import ImageFont

from justly import layout

FONTS = {
    "plain": "DejaVuSerif.ttf",
    "bold": "DejaVuSerif-Bold.ttf",
    "italic": "DejaVuSerif-Italic.ttf",
    "hebrew": "DejaVuSans.ttf",
}
SIZE, LEADING, MARGIN, GUTTER, WIDTH, ROWS = 10, 14, 30, 20, 190, 11  # points, and lines
MIRRORED = str.maketrans("()[]", ")(][")

# Each paragraph is its runs, and its own options.
PARAGRAPHS = [
    (
        [
            ("The harbour wakes ", "plain"),
            ("before the town does.", "bold"),
            (" By five the first boats are in, and the gulls have taken their ", "plain"),
            ("customary places", "italic"),
            (" along the ice house roof, from which they supervise the unloading with ", "plain"),
            ("un", "bold"),
            ("disguised impatience.", "plain"),
        ],
        {},
    ),
    (
        [
            (
                "Nobody remembers who painted the sign over the auctioneer's door, which says ",
                "plain",
            ),
            ("the tide keeps no appointments but its own.", "italic"),
            (" Visitors are asked to remember two things.", "plain"),
        ],
        {"initial_indent": 1.5 * SIZE},
    ),
    (
        [
            ("Bring ", "plain"),
            ("your own box", "bold"),
            (", because the crews have none to spare.", "plain"),
        ],
        {"initial_indent": "• "},
    ),
    (
        [("Stand clear of the ropes, and of anyone who is carrying ice.", "plain")],
        {"initial_indent": "• "},
    ),
    (
        [
            (
                "הנמל מתעורר לפני העיר. בשעה 5:30 הסירות הראשונות כבר עוגנות (ליד North Quay), "
                "והשחפים תופסים את מקומם על גג בית הקרח ומשגיחים על הפריקה.",
                "hebrew",
            )
        ],
        {},
    ),
]

pdf = FPDF(unit="pt", format=(2 * (MARGIN + WIDTH) + GUTTER, 2 * MARGIN + ROWS * LEADING))
pdf.add_page()
for name, file in FONTS.items():
    pdf.add_font(name, fname=ImageFont.truetype(file).path)  # Pillow knows where fonts are kept


@cache
def measure(font, text):
    pdf.set_font(font, size=SIZE)
    pdf.set_char_spacing(0)
    return pdf.get_string_width(text)


def draw(font, text, x, y, tracking=0):
    pdf.set_font(font, size=SIZE)
    pdf.set_char_spacing(tracking)
    pdf.text(x, y, text)


row = 0
for runs, options in PARAGRAPHS:
    if options.get("initial_indent") == "• ":  # the other lines hang by the bullet's width
        options["subsequent_indent"] = measure("plain", "• ")
    lines = layout(
        [(text, partial(measure, font)) for text, font in runs],
        WIDTH,
        optimal=True,
        hyphenate="en-GB",
        min_gap=2 / 3,
        tracking=(-0.01 * SIZE, 0.02 * SIZE),
        **options,
    )
    for line in lines:
        left, y = MARGIN + row // ROWS * (WIDTH + GUTTER), MARGIN + (row % ROWS + 1) * LEADING
        draw("plain", line.indent, left, y)
        for piece in line.pieces:
            # A library that shapes text would turn a piece round itself.
            text = piece.text[::-1].translate(MIRRORED) if piece.rtl else piece.text
            draw(runs[piece.run][1], text, left + piece.x, y, piece.tracking)
        row += 1
pdf.output(sys.argv[1])
