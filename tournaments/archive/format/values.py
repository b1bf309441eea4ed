"""Reads one untrusted value for a column, by what its model's field allows."""

import math
import re
from collections.abc import Callable
from datetime import date, datetime, time
from functools import lru_cache
from itertools import repeat
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator
from django.db import models
from django.utils.translation import gettext as _

from tournaments.archive.format.errors import Fault, quoted

Reader = Callable[[Any], Any]

# PostgreSQL's, which are the narrower: what one database takes, the other must.
MAX_SMALL_INTEGER, MAX_INTEGER = 2**15 - 1, 2**31 - 1
MAX_TEXT_LENGTH = 100_000
DEEPEST = 10
REMEMBERED = 2500  # values of a column that are not checked again, such as a roster's ids
YEARS = range(1000, 9000)  # so that no time zone or added week leaves the calendar

_ID = re.compile(r"[0-9a-z]{1,12}")
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def read_id(value: object) -> str:
    if not (isinstance(value, str) and _ID.fullmatch(value)):
        raise _not_a(_("an id"), value)
    return value


def reader_for(field: "models.Field[Any, Any]", *, null: bool) -> Reader:
    is_id = field.is_relation or field.name == "public_id"
    convert = read_id if is_id else _converter(field)
    validators = [v for v in field.validators if not isinstance(v, MaxLengthValidator)]
    choices = {choice for choice, _label in field.flatchoices}

    def read(value: Any) -> Any:
        if value is None:
            if not null:
                raise Fault(_("A value is needed."))
            return None
        value = convert(value)
        if value == "" and field.blank:
            return value
        if choices and value not in choices:
            raise _not_a(_("one of: %(words)s") % {"words": ", ".join(sorted(choices))}, value)
        try:
            for validator in validators:
                validator(value)
        except ValidationError as error:
            raise Fault(error.messages[0]) from None
        except TypeError:  # a validator of JSON that is given quite another kind
            raise _not_a(_("of the form that the format gives it"), value) from None
        return value

    repeats = not isinstance(field, models.JSONField | models.TextField | models.DateTimeField)
    return _remembering(read) if repeats else read


def _remembering(read: Reader) -> Reader:
    remembered = lru_cache(REMEMBERED, typed=True)(read)

    def read_again(value: Any) -> Any:
        try:
            return remembered(value)
        except TypeError:  # a list or an object, which `read` refuses
            return read(value)

    return read_again


def fits(value: Any, pattern: Any) -> bool:
    """Matches a pattern: a type, None, a tuple of choices, [each item's] or {key: its value's}."""
    kind = type(pattern)
    if kind is type:
        return type(value) is pattern
    if kind is tuple:
        return any(map(fits, repeat(value), pattern))
    if kind is not type(value):
        return False
    if kind is list:
        return all(map(fits, value, repeat(pattern[0])))
    for key, each in (pattern or {}).items():
        if key not in value or not fits(value[key], each):
            return False
    return True


def expect(value: object, pattern: object, path: str) -> None:
    if not fits(value, pattern):
        raise Fault(_("This does not have the form that the format gives it."), path)


def read_day(value: Any) -> date:
    try:
        if (day := date.fromisoformat(value)).year in YEARS:
            return day
    except (TypeError, ValueError):
        pass
    raise _not_a(_("a date"), value)


def _converter(field: "models.Field[Any, Any]") -> Reader:
    readers: dict[type, Reader] = {  # a subclass comes before its base
        models.BooleanField: _flag,
        models.SmallIntegerField: lambda value: _whole(value, MAX_SMALL_INTEGER),
        models.IntegerField: lambda value: _whole(value, MAX_INTEGER),
        models.FloatField: _real,
        models.DateTimeField: _moment,
        models.DateField: read_day,
        models.TimeField: _time_of_day,
        models.CharField: lambda value: _text(value, field.max_length or MAX_TEXT_LENGTH),
        models.TextField: lambda value: _text(value, MAX_TEXT_LENGTH),
        models.JSONField: _plain,
    }
    return next(read for kind, read in readers.items() if isinstance(field, kind))


def _flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise _not_a(_("true or false"), value)
    return value


def _whole(value: object, maximum: int) -> int:
    if type(value) is not int or abs(value) > maximum:
        raise _not_a(_("a whole number up to %(most)d") % {"most": maximum}, value)
    return value


def _real(value: Any) -> float:
    if type(value) not in (int, float) or not abs(value) <= MAX_INTEGER:
        raise _not_a(_("a number"), value)
    return float(value)


def _moment(value: Any) -> datetime:
    try:
        if (moment := datetime.fromisoformat(value)).tzinfo and moment.year in YEARS:
            return moment
    except (TypeError, ValueError):
        pass
    raise _not_a(_("a time with its offset"), value)


def _time_of_day(value: Any) -> time:
    try:
        if not (found := time.fromisoformat(value)).tzinfo:
            return found
    except (TypeError, ValueError):
        pass
    raise _not_a(_("a time of day"), value)


def _text(value: object, maximum: int) -> str:
    if not isinstance(value, str) or len(value) > maximum or _UNSTORABLE.search(value):
        raise _not_a(_("a text of up to %(most)d characters") % {"most": maximum}, value)
    return value


def _plain(value: Any, depth: int = 0) -> Any:
    """Checks that a value is JSON that both databases can store."""
    kind = type(value)
    if kind is int:
        _whole(value, MAX_INTEGER)
    elif kind is str:
        _text(value, MAX_TEXT_LENGTH)
    elif kind is float and not math.isfinite(value):
        raise _not_a(_("a number"), value)
    elif kind is list or kind is dict:
        if depth == DEEPEST:
            raise Fault(_("This is nested too deeply."))
        for item in value if kind is list else (*value, *value.values()):
            if type(item) is not int or abs(item) > MAX_INTEGER:
                _plain(item, depth + 1)
    return value


def _not_a(wanted: str, found: object) -> Fault:
    shown = (
        "[…]" if isinstance(found, list) else "{…}" if isinstance(found, dict) else quoted(found)
    )
    return Fault(_("%(found)s is not %(wanted)s.") % {"found": shown, "wanted": wanted})
