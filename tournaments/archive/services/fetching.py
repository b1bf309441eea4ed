"""Turns rows into records, a batch at a time and column by column. It is `storing` reversed."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime, time
from itertools import repeat
from typing import Any

import orjson
from django.db import models
from django.db.models import ExpressionWrapper, F, Model, QuerySet
from django.db.models.functions import Cast

from games.models import Game
from tournaments.archive.format import contents, plans
from tournaments.archive.format.errors import Record
from tournaments.archive.format.shape import Column, Shape
from tournaments.models import Entry
from tournaments.players.journal import rows_of


def _moment(text: str) -> str:
    """Rewrites a database's timestamp in ISO 8601.

    Both databases give UTC. Only PostgreSQL says so, and it drops a fraction's last zeros.
    """
    return datetime.fromisoformat(text.removesuffix("+00")).isoformat() + "+00:00"


# These are fetched as text, since Django's converters are slow. Times are written out here, since
# orjson's own way with them drops a leading zero of the microseconds.
_FROM_TEXT: dict[str, Callable[[str], Any]] = {
    "JSONField": orjson.loads,
    "DateTimeField": _moment,
    "DateField": str,
    "TimeField": lambda text: time.fromisoformat(text).isoformat(),
}
# The models whose ids are kept for later lines. Games are too many, so their ids are joined.
_REMEMBERED = contents.NAMED - {Game}


class RowReader:
    def __init__(self) -> None:
        self.ids: dict[type[Model], dict[int, str]] = defaultdict(dict)

    def records(self, shape: Shape, rows: QuerySet[Any]) -> Iterator[Record]:
        """Yields these rows as records with all their parts, in the order of their keys."""
        keys, last = rows.order_by("pk").values_list("pk", flat=True), 0
        while batch := list(keys.filter(pk__gt=last)[: shape.batch]):
            last = batch[-1]
            yield from self._batch(shape, rows.filter(pk__range=(batch[0], last)), "pk")[1]
            self.ids[Entry].clear()  # only its own tournament names an entry

    def _batch(
        self, shape: Shape, rows: QuerySet[Any], under: str
    ) -> tuple[Sequence[int], list[Record]]:
        """Returns the key of what holds each row, and the rows as records."""
        rows = rows.filter(shape.only)
        found = rows.order_by("pk").values_list(*map(_selected, shape.columns), "pk", under)
        if not found:
            return (), []
        *values, keys, holders = zip(*found, strict=True)
        columns: dict[str, Iterable[Any]] = {}
        if shape.numbered:
            first = len(self.ids[shape.model]) + 1
            columns["id"] = [str(number) for number in range(first, first + len(keys))]
        for column, stored in zip(shape.columns, values, strict=True):
            columns[column.name] = self._translated(column, stored)
        if shape.model in _REMEMBERED:
            self.ids[shape.model].update(zip(keys, columns["id"], strict=True))
        if name := plans.PLANNED.get(shape.model):
            columns[name] = [plans.to_archive(plan, self.ids[Entry]) for plan in columns[name]]
        for part in shape.parts:
            columns[part.name] = self._held(part, rows, keys)
        each_row = zip(*columns.values(), strict=True)
        return holders, list(map(dict, map(zip, repeat(tuple(columns)), each_row)))

    def _held(self, part: Shape, holders: QuerySet[Any], keys: Sequence[int]) -> Iterable[Any]:
        """Returns what each of the holders has of this part."""
        rows = rows_of(part.model).filter(**{f"{part.under}__in": holders.values("pk")})
        found = zip(*self._batch(part, rows, f"{part.under}_id"), strict=True)
        if part.single:
            return map(dict(found).get, keys)
        held: dict[int, list[Record]] = {key: [] for key in keys}
        for holder, record in found:
            held[holder].append(record)
        return held.values()

    def _translated(self, column: Column, values: Sequence[Any]) -> Iterable[Any]:
        if column.target and column.target in _REMEMBERED:
            return map(self.ids[column.target].get, values)  # none for the deals that are withheld
        if convert := _FROM_TEXT.get(column.field.get_internal_type()):
            return [text and convert(text) for text in values]
        return values


def _selected(column: Column) -> str | Cast | ExpressionWrapper[Any]:
    name, kind = column.field.attname, column.field.get_internal_type()
    if column.target and column.target not in _REMEMBERED:
        return f"{column.field.name}__public_id"
    if kind == "BooleanField":  # which both drivers give as a bool, with no converter of Django's
        return ExpressionWrapper(F(name), models.Field())
    return Cast(name, models.TextField()) if kind in _FROM_TEXT else name
