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

from games.models import Game
from games.online.services.cleanup import delete_unused_deals
from salad_league.accounts.models import User
from salad_league.clubs.models import HIDDEN, AuditEntry, Club, Player
from salad_league.core.db.advisory_locks import claim
from salad_league.core.db.steps import long_work, step
from salad_league.core.errors import Conflict
from tournaments.models import LedgerRow, Tournament
from tournaments.players.journal import rows_of
from tournaments.players.relations import relations_to
from tournaments.privacy.queries import absent_accounts

# What a club can have very many of, in the order of deleting, and how many go in a step.
DELETED_IN_A_STEP: dict[type[Model], int] = {
    LedgerRow: 5000,
    Tournament: 50,
    Game: 1000,
    AuditEntry: 5000,
    Player: 500,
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
            raise Conflict("interrupted", _("The work was interrupted. Try again."))
        yield


def clear_if_abandoned(hidden: Club) -> None:
    with claim(name := hidden.slug.strip(HIDDEN)) as mine:
        if mine:
            with long_work():
                _clear(name)


def _clear(name: str) -> None:
    going = rows_of(Club).filter(slug=HIDDEN + name + HIDDEN)
    for club in going.all():
        _delete_in_steps(club)
    # The new name comes first, so that no step can show what is half deleted.
    if rows_of(Club).filter(slug=HIDDEN + name).update(slug=HIDDEN + name + HIDDEN):
        _delete_in_steps(going.get())


def _delete_in_steps(club: Club) -> None:
    for model, size in DELETED_IN_A_STEP.items():
        while keys := list(rows_of(model).filter(club=club).values_list("pk", flat=True)[:size]):
            with step():
                _purge(rows_of(model).filter(pk__in=keys))
    with step():
        delete_club(club)
        delete_unused_deals()


def delete_club(club: Club) -> None:
    """Deletes a club at once, with all its rows. The caller holds the transaction."""
    absent = list(absent_accounts(club).values_list("pk", flat=True))
    _purge(rows_of(Club).filter(pk=club.pk))
    User.objects.filter(pk__in=absent).delete()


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
