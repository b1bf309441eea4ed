"""Reads whole numbers as people and spreadsheets write them."""

import re
import unicodedata
from decimal import Decimal

MARKS = {"point": ".", "comma": ","}
MAX_LENGTH = 30
_SIGNS = str.maketrans({"−": "-", "–": "-", "’": "'"} | dict.fromkeys("\xa0\u2009\u202f", " "))
_NUMBER = re.compile(
    r"(?P<sign>[-+]?) ?"
    r"(?P<digits>[0-9]+|[1-9][0-9]{0,2}(?P<group>[ ,.'])[0-9]{3}(?:(?P=group)[0-9]{3})*)"
    r"(?:(?P<mark>[.,])(?P<zeros>0*))?"
)
_EXPONENT = re.compile(r"[-+]?[0-9](?:\.[0-9]+)?[eE]\+[0-9]{1,2}")
_THREE_PLACES = re.compile(r"[^0-9]*[1-9][0-9]{0,2}([.,])[0-9]{3}[^0-9]*")


def whole_number(text: str, decimal_mark: str) -> int | None:
    """Reads a whole number. `decimal_mark` matters only where `doubtful_mark` finds that mark."""
    if len(text) > MAX_LENGTH:
        return None
    text = unicodedata.normalize("NFKC", text) if text.isdecimal() else text
    text = text.translate(_SIGNS).lstrip("'")
    if _EXPONENT.fullmatch(text):
        return int(value) if (value := Decimal(text)) == int(value) else None
    if negative := re.fullmatch(r"\((.+)\)|(.+)-", text):  # as accountants write one
        text = f"-{negative[1] or negative[2]}"
    if mark := doubtful_mark(text):
        text = f"{text}0" if mark == decimal_mark else text.replace(mark, "")
    found = _NUMBER.fullmatch(text)
    if not found or (found["group"] and found["group"] == found["mark"]):
        return None
    return int(found["sign"] + re.sub("[^0-9]", "", found["digits"]))


def doubtful_mark(text: str) -> str:
    """Finds the point or comma in 1.120 or 1,120, which may part thousands or decimals."""
    found = _THREE_PLACES.fullmatch(text) if len(text) <= MAX_LENGTH else None
    return found[1] if found else ""
