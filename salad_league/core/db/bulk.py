"""Inserts many rows. `bulk_create` would spend most of its time on model objects."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial
from itertools import chain, groupby, islice
from typing import Any

from django.db import connection
from django.db.models import DateField, DateTimeField, Field, JSONField, Max, Model, TimeField
from django.utils import timezone

from salad_league.core.ids import PublicModel

ROWS_A_STATEMENT = 250  # for SQLite, which takes 32,766 values in one


def insert_columns(model: type[Model], columns: Mapping[str, Sequence[Any]]) -> Sequence[int]:
    """Inserts rows given as a list of values for each `attname`. Other fields get their defaults.

    It returns their keys, unless the model has no public id and no other model refers to it.
    """
    rows, count = model._base_manager, len(next(iter(columns.values())))
    is_public = issubclass(model, PublicModel)
    is_referred_to = any(f.one_to_many for f in model._meta.get_fields(include_hidden=True))
    wants_keys = is_public or is_referred_to
    unique = ["public_id"] if is_public else _unique_among(model, columns)
    if wants_keys and not unique:  # nothing would tell these rows from those that others add
        records = (dict(zip(columns, r, strict=True)) for r in zip(*columns.values(), strict=True))
        return [row.pk for row in rows.bulk_create(model(**record) for record in records)]
    stored: dict[Any, Sequence[Any]] = {}
    for field in model._meta.concrete_fields:
        if field.attname in columns:
            stored[field.column] = _prepared(field, columns[field.attname])
        elif not (field.primary_key or field.has_db_default()):
            stored[field.column] = _defaults(field, count)
    before = rows.aggregate(last=Max("pk", default=0))["last"] if wants_keys else None
    insert_numbers(model, list(stored), zip(*stored.values(), strict=True))
    if not wants_keys:
        return ()
    added = rows.filter(pk__gt=before).order_by().values_list("pk", *unique)
    keys = {row[1:]: row[0] for row in added}
    return [keys[name] for name in zip(*(stored[column] for column in unique), strict=True)]


def _unique_among(model: type[Model], columns: Mapping[str, Sequence[Any]]) -> list[str]:
    """Finds given columns that a constraint makes unique together."""
    for constraint in model._meta.total_unique_constraints:
        names = [f.attname for f in model._meta.concrete_fields if f.name in constraint.fields]
        if all(None not in columns.get(name, [None]) for name in names):
            return names
    return []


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
        batches = iter(lambda: [*chain.from_iterable(islice(waiting, ROWS_A_STATEMENT))], [])
        for size, alike in groupby(batches, lambda values: len(values) // len(columns)):
            statement = f"INSERT INTO {target} VALUES {', '.join([blanks] * size)}"  # noqa: S608
            cursor.executemany(statement, list(alike))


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
