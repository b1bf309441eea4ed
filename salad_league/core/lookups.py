"""For the few lookups on the way to every page. Building a queryset costs more than running it."""

from functools import cache
from typing import TypeVar

from django.db import connection, models

M = TypeVar("M", bound=models.Model)


def find(model: type[M], **columns: int | str) -> M | None:
    """As `filter(…).first()` by a unique key, in a third of the time."""
    query = _select(model, tuple(columns))
    return next(iter(model._base_manager.raw(query, list(columns.values()))), None)


def sum_of(model: type[models.Model], column: str, **columns: int | str) -> int:
    with connection.cursor() as cursor:
        cursor.execute(_select(model, tuple(columns), summed=column), list(columns.values()))
        return int(cursor.fetchone()[0] or 0)


@cache
def _select(model: type[models.Model], columns: tuple[str, ...], summed: str = "") -> str:
    quote = connection.ops.quote_name
    what = f"SUM({quote(summed)})" if summed else "*"
    where = " AND ".join(f"{quote(column)} = %s" for column in columns)
    return f"SELECT {what} FROM {quote(model._meta.db_table)} WHERE {where}"  # noqa: S608 (names from the code)
