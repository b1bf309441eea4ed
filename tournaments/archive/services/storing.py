"""Turns checked records into rows, a batch at a time. It knows shapes, and no single model."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain, islice
from operator import itemgetter
from typing import Any

from django.db.models import Model, QuerySet
from django.utils.translation import gettext as _

from salad_league.clubs.models import Club
from salad_league.core.db.bulk import insert_columns
from salad_league.core.errors import Conflict
from tournaments.archive.format import contents
from tournaments.archive.format.errors import Fault, Record, on_line, quoted
from tournaments.archive.format.shape import Column, Shape
from tournaments.archive.services.masking import ids_of, masked
from tournaments.players.journal import rows_of

Columns = dict[str, Sequence[Any]]  # a value for each row, by the model's column names
IDS_A_QUERY = 5000
_PATHS = {shape.model: path for shape, path in contents.SHAPES}


class Store:
    def __init__(
        self, adjust: Mapping[type[Model], Callable[[Columns], None]], club: Club, old: Club | None
    ) -> None:
        """`old` is the club that this one will replace, whose ids it may therefore have."""
        self.adjust, self.club, self.old = adjust, club, old
        self.keys: dict[type[Model], dict[str, int]] = defaultdict(dict)

    def add(self, shape: Shape, records: list[Record], lines: list[int], given: Columns) -> None:
        """Stores records with all their parts. `given` are the columns from what holds them."""
        if not records:
            return
        columns = given | {
            column.field.attname: self._values(shape, column, records, lines)
            for column in shape.columns
        }
        if adjust := self.adjust.get(shape.model):
            adjust(columns)
        if "public_id" in columns:
            self.require_free(shape.model, columns["public_id"])
        if self.old:
            columns |= {name: list(map(masked, columns[name])) for name in ids_of(shape)}
        keys = insert_columns(shape.model, columns)
        if shape.model in contents.NAMED:
            for record, line, key in zip(records, lines, keys, strict=True):
                self.remember(shape, record, line, key)
        for part in shape.parts:
            held = [part.within(record) for record in records]
            holders = [index for index, some in enumerate(held) for _record in some]
            given = {f"{part.under}_id": [keys[index] for index in holders]}
            if part.inherits:
                given[part.inherits] = [columns[part.inherits][index] for index in holders]
            self.add(part, list(chain.from_iterable(held)), [lines[n] for n in holders], given)

    def remember(self, shape: Shape, record: Record, line: int, key: int) -> None:
        if record["id"] in self.keys[shape.model]:
            raise on_line(line, Fault(_("This id is used twice."), f"{shape.name}.id"))
        self.keys[shape.model][record["id"]] = key

    def key_of(self, model: type[Model], name: str, path: str) -> int:
        """Finds a key among what this archive has brought, so never a row of another club."""
        if (key := self.keys[model].get(name)) is None:
            raise _unknown(name, path)
        return key

    def require_free(self, model: type[Model], ids: Iterable[str]) -> None:
        """Refuses an id that another club's row has."""
        path, waiting = _PATHS[model], iter(ids)
        own = {club.pk for club in (self.club, self.old) if club}
        while chunk := list(islice(waiting, IDS_A_QUERY)):
            taken: QuerySet[Any] = rows_of(model).filter(public_id__in=chunk)
            for name, club in taken.values_list("public_id", path):
                if club not in own:
                    raise _id_taken(name, club)

    def _values(
        self, shape: Shape, column: Column, records: list[Record], lines: list[int]
    ) -> list[Any]:
        values = list(map(itemgetter(column.name), records))
        if column.target is None:
            return values
        known = self.keys[column.target]
        try:
            return [None if value is None else known[value] for value in values]
        except KeyError as missing:
            fault = _unknown(missing.args[0], column.name).within(shape.name)
            raise on_line(lines[values.index(missing.args[0])], fault) from None


def _unknown(name: str, path: str) -> Fault:
    return Fault(_("No earlier line has the id %(id)s.") % {"id": quoted(name)}, path)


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
