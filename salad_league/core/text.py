"""Text as people type it."""

import unicodedata


def tidy(text: str) -> str:
    """One line, single spaces and composed accents: the same name is the same string."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def name_key(name: str) -> str:
    """A name without its accents and case, to sort and search by, alike on both databases."""
    letters = unicodedata.normalize("NFKD", tidy(name)).casefold()
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
