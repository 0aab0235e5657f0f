"""The sizes past which input is refused."""

MAX_WIDTH = 100_000

# Characters held at once: one paragraph, one JSON input or one Markdown document.
MAX_SIZE = 64 * 2**20

# Quotes and comments inside each other, in plain text.
MAX_DEPTH = 100
