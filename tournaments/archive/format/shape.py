"""Describes how one kind of record maps to a model. Export and restore both follow it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from django.db.models import Field, Model, Q
from django.utils.translation import gettext as _

from tournaments.archive.format.errors import Fault, Record, quoted
from tournaments.archive.format.values import Reader, read_id, reader_for


@dataclass(frozen=True)
class Column:
    name: str  # in the archive
    field: "Field[Any, Any]"
    read: Reader
    target: type[Model] | None  # of a reference

    @property
    def has_fixed_default(self) -> bool:
        if self.field.has_default():
            return not callable(self.field.default)
        return self.field.null or self.field.blank

    def default(self) -> Any:
        """Returns the value for a key that an earlier archive does not have."""
        if self.field.has_default() and self.name != "id":
            return self.field.get_default()
        if self.field.null:
            return None
        if self.field.blank:
            return ""
        raise Fault(_("A value is needed."))


class _Way(NamedTuple):
    """Says how to read the records that have a certain set of keys."""

    fixed: Record  # the defaults that are the same for each
    readers: list[tuple[str, Reader]]
    lacking: list[tuple[str, Callable[[], Any]]]


@dataclass(frozen=True, eq=False)
class Shape:
    name: str
    model: type[Model]
    # Each is `name`, or `name=field` where the model calls it otherwise. A `?` allows null.
    keys: str
    # The field that points at what holds it. For a line of its own, the path to its club.
    under: str = "club"
    parts: tuple["Shape", ...] = ()
    single: bool = False  # an object or null, in place of a list
    only: Q = field(default_factory=Q)
    inherits: str = ""  # a column that has the same value as in what holds it
    numbered: bool = False  # it has no public id, so its `id` counts from 1 in each archive
    batch: int = 2500  # lines that an export fetches at once

    @cached_property
    def columns(self) -> list[Column]:
        columns = []
        for key in self.keys.split():
            name, _equals, source = key.removesuffix("?").partition("=")
            found: Any = self.model._meta.get_field(source or name)
            read = reader_for(found, null=found.null or key.endswith("?"))
            columns.append(Column(name, found, read, found.related_model))
        return columns

    @cached_property
    def names(self) -> frozenset[str]:
        local = ["id"] if self.numbered else []
        return frozenset([*local, *(c.name for c in self.columns), *(p.name for p in self.parts)])

    def walk(self, path: str = "") -> Iterator[tuple["Shape", str]]:
        """Yields this shape and all within it, each with the path from its model to its club."""
        path = f"{self.under}__{path}" if path else self.under
        yield self, path
        for part in self.parts:
            yield from part.walk(path)

    def within(self, record: Record) -> list[Record]:
        """Returns the records of this part in the one that holds them."""
        held: Any = record[self.name]
        return ([held] if held else []) if self.single else held

    def read(self, given: object) -> Record:
        """Reads a record, with every key present and every value fit for its column."""
        if not isinstance(given, dict):
            raise Fault(_("This is not a JSON object."))
        fixed, readers, lacking = self._way_to_read(tuple(given))
        record, name = fixed.copy(), "id"
        try:
            if self.numbered:
                record[name] = read_id(given.get(name))
            for name, read in readers:
                record[name] = read(given[name])
            for name, default in lacking:
                record[name] = default()
        except Fault as fault:
            raise fault.within(name) from None
        for part in self.parts:
            record[part.name] = part._read_part(given.get(part.name))
        return record

    @cached_property
    def _way_to_read(self) -> Callable[[tuple[str, ...]], _Way]:
        return lru_cache(64)(self._find_way)  # an archive's records mostly have the same keys

    def _find_way(self, keys: tuple[str, ...]) -> _Way:
        if unknown := set(keys) - self.names:
            message = _("This version knows no %(key)s. Is the archive from a newer one?")
            raise Fault(message % {"key": quoted(min(unknown))})
        way = _Way({}, [], [])
        for column in self.columns:
            if column.name in keys:
                way.readers.append((column.name, column.read))
            elif column.has_fixed_default:
                way.fixed[column.name] = column.default()
            else:
                way.lacking.append((column.name, column.default))
        return way

    def _read_part(self, given: Any) -> Record | list[Record] | None:
        if given is None:
            return None if self.single else []
        records: list[Record] = []
        if not (self.single or isinstance(given, list)):
            raise Fault(_("This is not a list."), self.name)
        try:
            if self.single:
                return self.read(given)
            for each in given:
                records.append(self.read(each))
        except Fault as fault:
            raise fault.within(f"{self.name}{'' if self.single else [len(records)]}") from None
        return records
