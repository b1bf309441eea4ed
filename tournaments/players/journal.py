"""Records changes to rows as they are made, so that they can be taken back.

Taking back is careful of what has happened since: a row that has gone stays gone, and a value
that someone has changed again stays as they left it.
"""

from collections.abc import Callable, Iterable
from typing import Any

from django.apps import apps
from django.db import IntegrityError, transaction
from django.db.models import Model, QuerySet

# A stored journal names models and columns. Renaming or dropping one needs a new number here, and
# a migration that rewrites the journals: one in another format cannot be undone.
FORMAT = 1

Step = dict[str, Any]


def rows_of(model: type[Model]) -> QuerySet[Any]:
    return model._base_manager.all()


def attempt(write: Callable[[], object]) -> bool:
    """Tries a write, and returns False if a constraint refuses: they know best what clashes."""
    try:
        with transaction.atomic():
            write()
    except IntegrityError:
        return False
    return True


def snapshot(row: Model) -> Step:
    return {
        field.attname: None if field.value_from_object(row) is None else field.value_to_string(row)
        for field in row._meta.fields
    }


def revive(model: type[Model], values: Step) -> Any:
    """Rebuilds an unsaved row. A field that was added since the snapshot takes its default."""
    fields = [field for field in model._meta.fields if field.attname in values]
    return model(**{f.attname: _read(f, values[f.attname]) for f in fields})


class Journal:
    def __init__(self, steps: Iterable[Step] = ()) -> None:
        self.steps = list(steps)

    def move(self, model: type[Model], field: str, old: int, new: int) -> None:
        """Points every row at `new`. One that would double a row of `new` is removed."""
        rows = rows_of(model).filter(**{field: old})
        keys = list(rows.values_list("pk", flat=True))
        if keys and not attempt(lambda: rows.update(**{field: new})):
            for row in list(rows):
                if not _update(model, row.pk, {field: new}):
                    keys.remove(row.pk)
                    self.remove(row)
        if keys:
            self._note(model, "moved", field=field, old=old, new=new, keys=keys)

    def change(self, row: Model, **values: object) -> bool:
        """Sets plain JSON values. Returns False, with nothing changed, if a constraint refuses."""
        new = {name: value for name, value in values.items() if getattr(row, name) != value}
        if new:
            if not _update(type(row), row.pk, new):
                return False
            old = {name: getattr(row, name) for name in new}
            self._note(type(row), "changed", key=row.pk, old=old, new=new)
        return True

    def remove(self, row: Model) -> None:
        self._note(type(row), "removed", row=snapshot(row))
        rows_of(type(row)).filter(pk=row.pk).delete()

    def take_back(self) -> None:
        for step in reversed(self.steps):
            model = apps.get_model(step["model"])
            if step["did"] == "moved":
                still = rows_of(model).filter(pk__in=step["keys"], **{step["field"]: step["new"]})
                still.update(**{step["field"]: step["old"]})
            elif step["did"] == "changed":
                row = rows_of(model).filter(pk=step["key"]).first()
                if row and all(getattr(row, name) == new for name, new in step["new"].items()):
                    _update(model, row.pk, step["old"])
            else:
                put_back(revive(model, step["row"]))

    def _note(self, model: type[Model], did: str, **facts: object) -> None:
        self.steps.append({"model": model._meta.label, "did": did, **facts})


def put_back(row: Model) -> bool:
    """Restores a row. Returns False if its owner has gone, or another row has its place."""
    for field in row._meta.fields:
        parent, key = field.related_model, getattr(row, field.attname)
        if isinstance(parent, type) and key and not rows_of(parent).filter(pk=key).exists():
            if not field.null:
                return False
            setattr(row, field.attname, None)
    return attempt(lambda: row.save(force_insert=True))


def _update(model: type[Model], key: int, values: dict[str, Any]) -> bool:
    return attempt(lambda: rows_of(model).filter(pk=key).update(**values))


def _read(field: Any, stored: object) -> object:
    return None if stored is None else field.to_python(stored)
