"""Translation for pure code, which may not import Django.

Messages stay in English until the web application hands over its translator.
"""

from collections.abc import Callable

_translate: Callable[[str], str] = str


def use_translator(translate: Callable[[str], str]) -> None:
    global _translate
    _translate = translate


def gettext(message: str) -> str:
    return _translate(message)


def gettext_noop(message: str) -> str:
    """Mark a message that is defined now and passed to `gettext` later."""
    return message
