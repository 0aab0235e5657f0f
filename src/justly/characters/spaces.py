"""The characters that part words."""

WHITESPACE = " \t\r\n"


def split_words(text: str) -> list[str]:
    """Split `text` at spaces, tabs and line ends, and at none of Unicode's other spaces."""
    spaced = text.replace("\n", " ").replace("\r", " ").replace("\t", " ")
    return list(filter(None, spaced.split(" ")))
