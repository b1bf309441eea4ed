"""Defines path converters that let only well-formed values reach a query."""

from django.urls import register_converter
from django.urls.converters import IntConverter, StringConverter


class Key(StringConverter):
    """Matches a public id or a secret."""

    regex = "[0-9A-Za-z_-]{1,64}"


class Number(IntConverter):
    """Matches a round's or a hand's number."""

    regex = "[0-9]{1,4}"


class SheetFormat(StringConverter):
    regex = "csv|xlsx"


def register() -> None:
    register_converter(SheetFormat, "sheet")
    register_converter(Key, "key")
    register_converter(Number, "number")
