"""Translates for pure code, which may not import Django.

Messages stay in English until the web application hands over its translator.
"""

from collections.abc import Callable

_translate: Callable[[str], str] = str


def use_translator(translate: Callable[[str], str]) -> None:
    global _translate
    _translate = translate


def gettext(message: str) -> str:
    return _translate(message)


def pgettext(context: str, message: str) -> str:
    """Translates a word with several meanings, which the catalogue files under its context."""
    translated = _translate(f"{context}\x04{message}")
    return message if "\x04" in translated else translated


def grouped(number: int) -> str:
    """Groups a number's digits for a sentence: 100,000 would read as a decimal in French."""
    return f"{number:,}".replace(",", pgettext("between thousands", ","))


def gettext_noop(message: str) -> str:
    """Marks a message that is defined now and passed to `gettext` later."""
    return message
