"""Reads amounts as people type them, and writes them in the reader's language."""

import re
from decimal import Decimal

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from salad_league.clubs.models import CURRENCY_SYMBOLS

_AMOUNT = re.compile(r"[0-9]{1,9}(?:[.,][0-9]{1,2})?|[.,][0-9]{1,2}")


def read_cents(text: str) -> int | None:
    """Reads 5, 5.00, $5 or 5,00 $. It gives None for anything else, such as the doubtful 1,000."""
    number = text.strip("".join(CURRENCY_SYMBOLS.values()) + " \xa0\u202f")
    return int(Decimal(number.replace(",", ".")) * 100) if _AMOUNT.fullmatch(number) else None


def as_number(cents: int) -> str:
    """Writes an amount with no symbol, and with cents only if it has some."""
    return number_format(Decimal(cents) / 100, 2 if cents % 100 else 0)


def as_money(cents: int, currency: str) -> str:
    parts = {"symbol": CURRENCY_SYMBOLS[currency], "number": as_number(abs(cents))}
    # Translators: an amount of money, such as $5.
    return ("−" if cents < 0 else "") + _("%(symbol)s%(number)s") % parts
