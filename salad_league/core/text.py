"""Text as people type it."""

import unicodedata

# Letters that Unicode does not take apart into a plain one and an accent.
_STROKED = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "æ": "ae", "œ": "oe"})


def tidy(text: str) -> str:
    """One line, single spaces and composed accents: the same name is the same string."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def name_key(name: str) -> str:
    """A name without its accents and case, to sort and search by, alike on both databases."""
    letters = unicodedata.normalize("NFKD", tidy(name)).casefold().translate(_STROKED)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
