"""Keeps rows under a club that no page reaches, until one short step shows them or they go.

A hidden club is named after the claim of the work that fills it. So whoever gets that claim knows
that the work has ended or died, and may delete what is left.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.db import DatabaseError
from django.db.models import Model, QuerySet
from django.utils.translation import gettext as _

from games.models import Game, OtherGame, RatedGame, SeatKey
from games.online.services.cleanup import delete_unused_deals
from salad_league.accounts.models import User
from salad_league.clubs.models import HIDDEN, AuditEntry, Club, Player, PlayerLink
from salad_league.core.db.advisory_locks import claim
from salad_league.core.db.locking import RETIRED
from salad_league.core.db.steps import long_work, step
from salad_league.core.errors import Conflict
from tournaments.models import GuestContact, LedgerRow, Season, Tournament
from tournaments.players.journal import rows_of
from tournaments.players.relations import relations_to
from tournaments.privacy.queries import absent_accounts

# What a club can have very many of, in the order of deleting, and how many go in a step.
DELETED_IN_A_STEP: dict[type[Model], int] = {
    LedgerRow: 5000,
    Tournament: 50,
    RatedGame: 2500,
    Game: 1000,
    AuditEntry: 5000,
    Player: 500,
    Season: 20,
    OtherGame: 20,
}
# The secrets that lead into those rows from outside, each with its path to the club.
WAYS_IN: dict[type[Model], str] = {
    PlayerLink: "player__club",
    GuestContact: "entry__tournament__club",
    SeatKey: "table__game__club",
}


def hidden_clubs() -> QuerySet[Club]:
    return rows_of(Club).filter(slug__startswith=HIDDEN)


@contextmanager
def hidden_club(name: str) -> Iterator[Club]:
    """Waits for the claim `name`, and gives an empty club. What is still hidden at the end goes."""
    with claim(name, wait=True), long_work():
        _clear(name)
        try:
            yield Club.objects.create(slug=HIDDEN + name, is_public=False)
        except BaseException:
            with suppress(DatabaseError):  # the sweep will do it
                _clear(name)
            raise
        _clear(name)


@contextmanager
def step_in(hidden: Club) -> Iterator[None]:
    """Opens a step that writes in a hidden club, or shows its rows, unless it is being deleted.

    A claim can be lost with its connection, while the work goes on.
    """
    with step():
        if not hidden_clubs().select_for_update(no_key=True).filter(pk=hidden.pk, slug=hidden.slug):
            raise interrupted()
        yield


def interrupted() -> Conflict:
    return Conflict("interrupted", _("The work was interrupted. Try again."))


def retire_club(club: Club, hidden: Club) -> None:
    """Hides a real club, to be deleted when the work that fills `hidden` ends. Call it in a step.

    Only its large tables stay until then, and no account or link leads to them.
    """
    rows_of(Club).filter(pk=club.pk).update(slug=hidden.slug + RETIRED, is_public=False)
    small = {r.model: r.field for r in relations_to(Club) if r.model not in DELETED_IN_A_STEP}
    for model, path in (small | WAYS_IN).items():
        _purge(rows_of(model).filter(**{path: club.pk}))
    club.players.exclude(user=None).update(user=None)
    club.tournaments.exclude(door_code="").update(door_code="")


def clear_if_abandoned(hidden: Club) -> None:
    with claim(name := hidden.slug.removeprefix(HIDDEN).removesuffix(RETIRED)) as mine:
        if mine:
            with long_work():
                _clear(name)


def _clear(name: str) -> None:
    going = rows_of(Club).filter(slug=HIDDEN + name + RETIRED)
    for club in going.all():
        delete_club(club)
    # The new name comes first, so that no step can show what is half deleted.
    if rows_of(Club).filter(slug=HIDDEN + name).update(slug=HIDDEN + name + RETIRED):
        delete_club(going.get())


def delete_club(club: Club) -> None:
    """Deletes a club with all its rows, in steps. It is half there meanwhile, so hide it first."""
    for model, size in DELETED_IN_A_STEP.items():
        while keys := list(rows_of(model).filter(club=club).values_list("pk", flat=True)[:size]):
            with step():
                _purge(rows_of(model).filter(pk__in=keys))
    with step():
        absent = list(absent_accounts(club).values_list("pk", flat=True))
        _purge(rows_of(Club).filter(pk=club.pk))
        User.objects.filter(pk__in=absent).delete()
        delete_unused_deals()


def _purge(rows: QuerySet[Any], within: tuple[type[Model], ...] = ()) -> None:
    """Deletes these rows and all that point at them. `delete` would load each, and refuse most."""
    if not rows.exists():
        return
    for relation in relations_to(rows.model):
        if relation.model not in within:
            pointing = rows_of(relation.model).filter(
                **{f"{relation.field}__in": rows.values("pk")}
            )
            _purge(pointing, (*within, rows.model))
    rows._raw_delete(rows.db)
