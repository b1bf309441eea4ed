"""Reads dates and times as people and spreadsheets write them."""

import re
from collections.abc import Collection
from datetime import date, time, timedelta, timezone

from salad_league.core.text import name_key
from salad_league.core.years import FIRST_YEAR

ORDERS = ("dmy", "mdy", "ymd")
MAX_LENGTH = 60
_DAY_ZERO = date(1899, 12, 30)  # of a spreadsheet's count of days
_CENTURY_TURNS = 69  # as POSIX has it: 68 is 2068, and 69 is 1969

_MONTH_NAMES = (
    "january janvier", "february fevrier", "march mars", "april avril", "may mai", "june juin",
    "july juillet", "august aout", "september septembre", "october octobre", "november novembre",
    "december decembre",
)  # fmt: skip
_MONTHS = {
    name[:length]: number
    for number, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for length in range(3, 10)
    if name[:length] != "jui"
}
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
_JOURS = "lundi mardi mercredi jeudi vendredi samedi dimanche"
_FILLER = {"st", "nd", "rd", "th", "er", "of", "the", "le"} | {
    name[:length] for name in f"{_WEEKDAYS} {_JOURS}".split() for length in range(3, 10)
} - set(_MONTHS)
_TIME = re.compile(
    r"(?:^|[ ,]+(?:at |a )?|(?<=\d)t)(?P<hour>\d\d?)"
    r"(?:(?::| ?h ?)(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?| ?h|(?= ?[ap]\.?m))"
    r"(?: ?(?P<half>[ap])\.?m\.?)? ?(?:(?P<utc>z|utc|gmt)|[ecmpan][sd]t)?"
    r"(?:(?P<sign>[-+])(?P<hours>0?\d|1[0-4]):?(?P<minutes>[0-5]\d)?)?$"
)


def readings(text: str) -> dict[str, date]:
    """Returns the date that the text means under each order of day, month and year that fits."""
    if len(text) > MAX_LENGTH:
        return {}
    plain = _TIME.sub("", name_key(text)).lstrip("'")
    if is_day_count(plain):
        return dict.fromkeys(ORDERS, _DAY_ZERO + timedelta(int(plain[:5])))
    if re.fullmatch("[0-9]{8}", plain):
        plain = f"{plain[:4]}-{plain[4:6]}-{plain[6:]}"
    parts = [part for part in re.findall(r"[0-9]+|[^\W\d_]+", plain) if part not in _FILLER]
    if len(parts) != 3:
        return {}
    if named := [index for index, part in enumerate(parts) if part in _MONTHS]:
        parts[named[0]] = str(_MONTHS[parts[named[0]]])
    if len(parts[0]) == 4 or named:
        only = "ymd" if len(parts[0]) == 4 else "mdy" if named == [0] else "dmy"
        day = _date(parts, only) if named != [2] else None
        return dict.fromkeys(ORDERS, day) if day else {}
    # Nobody writes a short year first with points.
    found = {order: _date(parts, order) for order in (ORDERS[:2] if "." in plain else ORDERS)}
    return {order: day for order, day in found.items() if day}


def time_of_day(text: str) -> time | None:
    """Reads a time, alone or after a date. It has a zone if it names UTC or an offset from it."""
    plain = name_key(text[:MAX_LENGTH])
    if is_day_count(plain):
        fraction = float("0." + plain[6:])
        minutes, second = divmod(min(round(fraction * 86_400), 86_399), 60)
        return time(*divmod(minutes, 60), second) if fraction else None
    if not (found := _TIME.search(plain)):
        return None
    hour, minute, second, hours, minutes = (
        int(found[part] or 0) for part in ("hour", "minute", "second", "hours", "minutes")
    )
    if found["half"] and hour <= 12:
        hour = hour % 12 + 12 * (found["half"] == "p")
    zone = None
    # On its own, 10:00-12:00 is a start and an end.
    if found["utc"] or (found["sign"] and (found.start() or found["second"])):
        offset = timedelta(hours=hours, minutes=minutes)
        zone = timezone(-offset if found["sign"] == "-" else offset)
    return (
        time(hour, minute, second, tzinfo=zone) if hour < 24 and max(minute, second) < 60 else None
    )


def is_day_count(text: str) -> bool:
    """Recognises a date that has lost its format in a spreadsheet: 45352 is 1 March 2024."""
    return bool(re.fullmatch(r"[2-6][0-9]{4}(?:[.,][0-9]+)?", text))


def likely_orders(dates: Collection[dict[str, date]]) -> list[str]:
    """Lists the orders under which all the dates can be read, or one if they give the same days."""
    readable = [each for each in dates if each]
    fitting = [order for order in ORDERS if all(order in each for each in readable)]
    if not fitting:
        return [order for order in ORDERS if any(order in e and len(e) < 3 for e in readable)]
    alike = all(len({each[order] for order in fitting}) == 1 for each in readable)
    return fitting[:1] if alike else fitting


def _date(parts: list[str], order: str) -> date | None:
    year, month, day = (parts[order.index(letter)] for letter in "ymd")
    if len(year) not in (2, 4) or len(day) > 2:
        return None
    try:
        century = 0 if len(year) == 4 else 2000 if int(year) < _CENTURY_TURNS else 1900
        found = date(century + int(year), int(month), int(day))
    except (ValueError, OverflowError):
        return None
    return found if found.year >= FIRST_YEAR else None
