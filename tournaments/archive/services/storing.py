"""Turns checked records into rows, a batch at a time. It knows shapes, and no single model."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from typing import Any, NamedTuple

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import DateField, JSONField, Model, QuerySet
from django.utils.translation import gettext as _

from salad_league.core.db.bulk import insert_numbers
from salad_league.core.errors import Conflict
from tournaments.archive.format import contents
from tournaments.archive.format.errors import Fault, Record, on_line, quoted
from tournaments.archive.format.shape import Shape
from tournaments.players.journal import rows_of

Row = dict[str, Any]  # by the model's column names
IDS_A_QUERY = 5000
_PATHS = {shape.model: path for shape, path in contents.SHAPES}


class Item(NamedTuple):
    line: int
    record: Record
    given: Row  # the columns that come from what holds it


class Store:
    def __init__(self, adjust: Mapping[type[Model], Callable[[Row], None]]) -> None:
        self.adjust = adjust
        self.keys: dict[type[Model], dict[str, int]] = defaultdict(dict)
        self.club = 0

    def add(self, shape: Shape, items: list[Item]) -> None:
        if not items:
            return
        rows = [self._row(shape, item) for item in items]
        if "public_id" in rows[0]:
            self.require_free(shape.model, [row["public_id"] for row in rows])
        if not (shape.parts or shape.model in contents.NAMED):
            _insert(shape.model, rows)
            return
        stored = rows_of(shape.model).bulk_create((shape.model(**row) for row in rows), 1000)
        if shape.model in contents.NAMED:
            for item, made in zip(items, stored, strict=True):
                self.remember(shape, item, made.pk)
        for part in shape.parts:
            held = []
            for item, row, made in zip(items, rows, stored, strict=True):
                given = {f"{part.under}_id": made.pk}
                given |= {part.inherits: row[part.inherits]} if part.inherits else {}
                held += [Item(item.line, each, given) for each in part.within(item.record)]
            self.add(part, held)

    def remember(self, shape: Shape, item: Item, key: int) -> None:
        if item.record["id"] in self.keys[shape.model]:
            raise on_line(item.line, Fault(_("This id is used twice."), f"{shape.name}.id"))
        self.keys[shape.model][item.record["id"]] = key

    def key_of(self, model: type[Model], name: str, path: str) -> int:
        """Finds a key among what this archive has brought, so never a row of another club."""
        if (key := self.keys[model].get(name)) is None:
            raise Fault(_("No earlier line has the id %(id)s.") % {"id": quoted(name)}, path)
        return key

    def require_free(self, model: type[Model], ids: Iterable[str]) -> None:
        """Refuses an id that another club's row has."""
        path, waiting = _PATHS[model], iter(ids)
        while chunk := list(islice(waiting, IDS_A_QUERY)):
            taken: QuerySet[Any] = rows_of(model).filter(public_id__in=chunk)
            for name, club in taken.values_list("public_id", path):
                if club != self.club:
                    raise _id_taken(name, club)

    def _row(self, shape: Shape, item: Item) -> Row:
        row, record = dict(item.given), item.record
        try:
            for column in shape.columns:
                value = record[column.name]
                if column.target and value is not None:
                    value = self.key_of(column.target, value, column.name)
                row[column.field.attname] = value
        except Fault as fault:
            raise on_line(item.line, fault.within(shape.name)) from None
        if adjust := self.adjust.get(shape.model):
            adjust(row)
        return row


def _insert(model: type[Model], rows: list[Row]) -> None:
    """Inserts rows. Those that nothing points at, which are most, need no model objects."""
    database = connections[DEFAULT_DB_ALIAS]
    fields, columns = [], []
    for field in model._meta.concrete_fields:
        if field.attname in rows[0]:
            values = [row[field.attname] for row in rows]
        elif field.primary_key or field.has_db_default():
            continue
        else:
            values = [field.get_default() for _row in rows]
        if isinstance(field, JSONField | DateField):
            values = [field.get_db_prep_save(value, database) for value in values]
        fields.append(field.column or field.attname)
        columns.append(values)
    insert_numbers(model, fields, zip(*columns, strict=True))


def _id_taken(name: str, club: int | None) -> Conflict:
    other = rows_of(contents.CLUB.model).filter(pk=club).first()
    if other is None:
        message = _("The archive uses the id %(id)s, which is taken on this site.")
        return Conflict("id_taken", message % {"id": name})
    message = _(
        "The archive uses the id %(id)s, which the club “%(slug)s” has on this site. If that is "
        "the same club, restore over it with --slug %(slug)s --replace."
    )
    return Conflict("id_taken", message % {"id": name, "slug": other.slug})
