"""Inserts many rows. `bulk_create` would spend most of its time on model objects."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial
from itertools import chain, islice
from typing import Any

from django.db import connection
from django.db.models import DateField, DateTimeField, Field, JSONField, Model, TimeField
from django.utils import timezone

ROWS_A_STATEMENT = 250  # for SQLite, which takes 32,766 values in one


def insert_columns(model: type[Model], columns: Mapping[str, Sequence[Any]]) -> Sequence[int]:
    """Inserts rows given as a list of values for each `attname`, and returns their serial keys.

    Other fields get their defaults. Call it inside a transaction.
    """
    count = len(next(iter(columns.values())))
    stored: dict[Any, Sequence[Any]] = {}
    for field in model._meta.concrete_fields:
        if field.attname in columns:
            stored[field.column] = _prepared(field, columns[field.attname])
        elif not (field.primary_key or field.has_db_default()):
            stored[field.column] = _defaults(field, count)
    if (serial := model._meta.auto_field) is None or not count:
        insert_numbers(model, list(stored), zip(*stored.values(), strict=True))
        return ()
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":  # where COPY returns nothing
            query = "SELECT nextval(pg_get_serial_sequence(%s, %s)) FROM generate_series(1, %s)"
            cursor.execute(query, [model._meta.db_table, serial.column, count])
            stored[serial.column] = keys = sorted(key for [key] in cursor.fetchall())
            insert_numbers(model, list(stored), zip(*stored.values(), strict=True))
            return keys
        insert_numbers(model, list(stored), zip(*stored.values(), strict=True))
        [last] = cursor.execute("SELECT last_insert_rowid()").fetchone()
        return range(last - count + 1, last + 1)  # SQLite has one writer at a time


def insert_numbers(
    model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[float | str | None]]
) -> None:
    """Inserts rows of values that the database takes as they are."""
    quote = connection.ops.quote_name
    target = f"{quote(model._meta.db_table)} ({', '.join(map(quote, columns))})"
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with connection.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
            return
        # Many rows in a statement, since each statement waits for Python's lock when it ends.
        blanks, waiting = f"({', '.join(['%s'] * len(columns))})", iter(rows)
        values = []
        while len(some := list(islice(waiting, ROWS_A_STATEMENT))) == ROWS_A_STATEMENT:
            values.append(tuple(chain.from_iterable(some)))
        rest = [tuple(chain.from_iterable(some))]
        for size, parameters in ((ROWS_A_STATEMENT, values), (len(some), rest)):
            if size and parameters:
                statement = f"INSERT INTO {target} VALUES {', '.join([blanks] * size)}"  # noqa: S608
                cursor.executemany(statement, parameters)


def _defaults(field: "Field[Any, Any]", count: int) -> Sequence[Any]:
    if field.has_default() and callable(field.default) and field.default is not timezone.now:
        return _prepared(field, [field.default() for _row in range(count)])
    return list(_prepared(field, [field.get_default()])) * count


def _prepared(field: "Field[Any, Any]", values: Sequence[Any]) -> Sequence[Any]:
    prepare: Callable[[Any], Any]
    if isinstance(field, JSONField):
        prepare = json.JSONEncoder().encode  # the very text that Django stores
    elif isinstance(field, DateTimeField):
        prepare = cache(connection.ops.adapt_datetimefield_value)
    elif isinstance(field, DateField | TimeField):
        prepare = cache(partial(field.get_db_prep_save, connection=connection))
    else:
        return values
    return [None if value is None else prepare(value) for value in values]
