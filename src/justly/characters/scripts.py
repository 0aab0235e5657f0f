"""What parts words: the kinds of space, and the scripts that are written without any."""

from justly.patterns import lazy

WHITESPACE = " \t\r\n"

# The em space, the thin space and their kin. They part no words, but a line may end after one.
FIXED_SPACES = "\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2008\u2009\u200a\u205f"

# Han, kana, bopomofo and Yi with their punctuation. Hangul is left out: Korean has spaces.
CJK = (
    "\u2e80-\u312f\u3190-\u31ff\u3220-\u325f\u3280-\u4dbf\u4e00-\ua4cf\uf900-\ufaff\ufe30-\ufe6f"
    "\uff01-\uff9f\uffe0-\uffe6\U0001aff0-\U0001b2ff\U00020000-\U0003ffff"
)

# Thai, Lao, Myanmar and Khmer, where only a dictionary can tell where a word ends.
DICTIONARY = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\ua9e0-\ua9ff\uaa60-\uaa7f"

# Arabic, Syriac, N'Ko, Mandaic, Mongolian, Phags-pa and Adlam, whose letters join; and the scripts
# of India that hang from one line.
JOINING = (
    "\u0600-\u077f\u07c0-\u07ff\u0840-\u0a7f\u1800-\u18af\ua840-\ua87f\ufb50-\ufdcf\ufdf0-\ufdff"
    "\ufe70-\ufefc\U0001e900-\U0001e95f"
)

ZERO_WIDTH_SPACE = "\u200b"

# Punctuation and marks that Chinese and Japanese share with other scripts.
_SHARED = r""",.!?;:()\[\]"'“”‘’…‥—―·\u0300-\u036f\ufe00-\ufe0f\U000e0100-\U000e01ef"""
_HANGUL = "\u1100-\u11ff\u3130-\u318f\uac00-\ud7ff"

# The stretches in which a line end stands for no space. One definition serves three rules, so
# that joining lines undoes breaking them: here lines join without a space, only here do they
# break without one, and here a space is no break.
TIGHT = lazy(
    rf"(?<=[{CJK}])[{_SHARED} \t\r\n]*+(?=[{CJK}])"
    rf"|(?<=[。、，！？；：])[ \t\r\n]*+(?=[^{_HANGUL}\ufdd0\ufdd1])"  # but not before a held space
    rf"|(?<={ZERO_WIDTH_SPACE})[ \t\r\n]*+(?=.)"
)


def split_words(text: str) -> list[str]:
    """Split `text` at spaces, tabs and line ends, and at none of Unicode's other spaces."""
    spaced = text.replace("\n", " ").replace("\r", " ").replace("\t", " ")
    return list(filter(None, spaced.split(" ")))


def is_unspaced(char: str) -> bool:
    """Say whether a line can break beside `char` without a space."""
    if char < "\u0e00":  # below all of those scripts, as most text is
        return False
    return char == ZERO_WIDTH_SPACE or _holds(CJK + DICTIONARY, char)


def _holds(ranges: str, char: str) -> bool:
    return any(low <= char <= high for low, high in zip(ranges[::3], ranges[2::3], strict=True))
