"""For the few lookups on the way to every page. Building a queryset costs more than running it."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from django.db import connection, models

M = TypeVar("M", bound=models.Model)


def find(model: type[M], **columns: int | str) -> M | None:
    """As `filter(…).first()` by a unique key, in a third of the time."""
    with connection.cursor() as cursor:
        cursor.execute(_select(model, tuple(columns)), list(columns.values()))
        row = cursor.fetchone()
    if row is None:
        return None
    values = list(row)
    for position, column, convert in _converters(model):
        values[position] = convert(values[position], column, connection)
    return model.from_db(connection.alias, [f.attname for f in model._meta.concrete_fields], values)


def sum_of(model: type[models.Model], column: str, **columns: int | str) -> int:
    with connection.cursor() as cursor:
        cursor.execute(_select(model, tuple(columns), summed=column), list(columns.values()))
        return int(cursor.fetchone()[0] or 0)


@cache
def _converters(model: type[models.Model]) -> list[tuple[int, Any, Callable[..., object]]]:
    """What turns a column's value into its field's, as in a queryset."""
    columns = [field.get_col(model._meta.db_table) for field in model._meta.concrete_fields]
    return [
        (position, column, convert)
        for position, column in enumerate(columns)
        for convert in connection.ops.get_db_converters(column)
        + column.get_db_converters(connection)
    ]


@cache
def _select(model: type[models.Model], columns: tuple[str, ...], summed: str = "") -> str:
    quote = connection.ops.quote_name
    fields = ", ".join(quote(str(field.column)) for field in model._meta.concrete_fields)
    what = f"SUM({quote(summed)})" if summed else fields
    where = " AND ".join(f"{quote(column)} = %s" for column in columns)
    return f"SELECT {what} FROM {quote(model._meta.db_table)} WHERE {where}"  # noqa: S608 (names from the code)
