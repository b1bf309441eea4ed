"""Passes ids from a club to the one that replaces it. An id is unique across the whole site."""

from django.db.models import Case, CharField, Q, Value, When
from django.db.models.functions import Cast, Chr, Concat, Ord, Substr

from salad_league.clubs.models import HIDDEN, Club
from salad_league.core.db.locking import RETIRED
from tournaments.archive.format import contents
from tournaments.archive.format.shape import Shape
from tournaments.players.journal import rows_of
from tournaments.privacy.queries import absent_accounts

# While two clubs have the same ids, those of the hidden one start with a letter this much later.
MASK = 256


def masked(name: str) -> str:
    return name and chr(ord(name[0]) + MASK) + name[1:]


def unmasked(name: str) -> str:
    return chr(ord(name[0]) % MASK) + name[1:]


def ids_of(shape: Shape) -> list[str]:
    """Lists the columns by which a row is looked up across the site."""
    return [c.field.name for c in shape.columns if c.field.name in ("public_id", "tournament_key")]


def pass_ids(old: Club, new: Club) -> None:
    """Retires the old club's ids, and gives the new club's rows their true ones."""
    retired = {
        "public_id": Concat(Value(HIDDEN), Cast("pk", CharField()), Value(RETIRED)),
        "tournament_key": Value(""),
    }
    absent_accounts(old).update(public_id=retired["public_id"])
    for shape, path in contents.SHAPES:
        if path and (names := ids_of(shape)):
            rows = rows_of(shape.model)
            rows.filter(**{path: old.pk}).update(**{name: retired[name] for name in names})
            rows.filter(**{path: new.pk}).update(**{name: _unmasking(name) for name in names})


def _unmasking(name: str) -> Case:
    true_id = Concat(Chr(Ord(name) - MASK), Substr(name, 2))
    return Case(When(Q((name, "")), then=name), default=true_id)
