"""Adds to the ledger, and sets what a night costs and pays. Nothing here changes a ledger row."""

from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from salad_league.accounts.models import User
from salad_league.clubs.models import Player
from salad_league.clubs.services import audit
from salad_league.clubs.services.clubs import update_club
from salad_league.core.db.locking import lock
from salad_league.core.errors import Conflict, Invalid
from salad_league.core.text import tidy
from salad_league.core.validation import validate
from tournaments.common.queries.rounds import version_of
from tournaments.common.services import save_new_version
from tournaments.lifecycle.services import update_nights
from tournaments.models import Entry, LedgerRow, Season, Tournament
from tournaments.models.money import MAX_AMOUNT
from tournaments.money.amounts import as_money
from tournaments.money.queries import Dues, cash_box, sum_of
from tournaments.seasons.services.seasons import update_season

Kind = LedgerRow.Kind


@transaction.atomic
def set_terms(
    night: Tournament,
    *,
    by: User | None,
    onwards: bool = False,
    dues: int | None = None,
    currency: str | None = None,
    **terms: Any,
) -> None:
    """Sets a night's fee and prizes, its season's dues and the club's currency, all or none.

    With `onwards`, the season's later nights get the same terms, unless they have begun.
    """
    club, season = lock(night.club), night.season
    if currency:
        update_club(club, by=by, currency=currency)
    if season and dues not in (None, season.dues):
        update_season(season, by=by, dues=dues)
    update_nights(night, onwards=onwards, by=by, **terms)


@transaction.atomic
def set_paid(entry: Entry, paid: bool, *, by: User | None) -> Entry:
    """Ticks an entry and takes its fee, or unticks it and refunds what was really taken.

    It works after the tournament too, since some pay late.
    """
    night = lock(entry.tournament)
    if lock(entry).paid != paid:
        _take_or_refund(night, Kind.FEE, entry.player, night.fee, paid)
        entry.paid = paid
        entry.save(update_fields=["paid"])
        save_new_version(night)
        audit.record(night.club, by, "entry.paid" if paid else "entry.unpaid", entry)
    return entry


@transaction.atomic
def set_dues_paid(season: Season, player: Player, paid: bool, *, by: User | None) -> Dues:
    """Takes a player's dues, or refunds what was really taken. A closed season allows it too."""
    club = lock(season.club)  # which a merge, and deleting a player, take first
    if not lock(season).dues and paid:
        raise Conflict("no_dues", _("This season has no dues."))
    if _take_or_refund(season, Kind.DUES, lock(player), season.dues, paid):
        audit.record(club, by, "dues.paid" if paid else "dues.refunded", player)
    return Dues(player, sum_of(season.ledger.filter(kind=Kind.DUES, player=player)))


def _take_or_refund(
    account: Tournament | Season, kind: str, player: Player, price: int, paid: bool
) -> bool:
    """Takes the price unless something is held, or refunds all that is held."""
    held = sum_of(account.ledger.filter(kind=kind, player=player))
    if amount := (0 if held else price) if paid else -held:
        account.ledger.create(club=account.club, kind=kind, player=player, amount=amount)
    return bool(amount)


@transaction.atomic
def pay_prizes(
    night: Tournament, *, by: User | None, player: Player | None = None, seen: str = ""
) -> None:
    """Records that everyone, or one player, now holds exactly what they won.

    After a correction it adds the differences. `seen` is the version whose amounts were shown.
    """
    if lock(night).status != Tournament.Status.FINISHED:
        raise Conflict("not_finished", _("Finish the tournament before you pay its prizes."))
    if seen and seen != version_of(night):
        raise Conflict("changed", _("Something has just changed. Check the amounts again."))
    rows = LedgerRow.objects.bulk_create(
        LedgerRow(
            club=night.club,
            tournament=night,
            kind=Kind.PRIZE,
            player=payment.player,
            amount=-payment.difference,
        )
        for payment in cash_box(night).unsettled
        if player in (None, payment.player)
    )
    if rows:
        audit.record(night.club, by, "prizes.paid", night)


@transaction.atomic
def add_free_entry(
    account: Tournament | Season, amount: int, note: str, *, by: User | None
) -> LedgerRow:
    """Records anything else, such as the hall's rent. It is no part of the pot."""
    club = lock(account).club
    if not 0 < abs(amount) <= MAX_AMOUNT:
        message = _("Give an amount other than 0, of at most %(most)s.")
        most = as_money(MAX_AMOUNT, club.currency)
        raise Invalid("invalid", message % {"most": most}, field="amount")
    if not (note := tidy(note)):
        raise Invalid("invalid", _("Say what it was for."), field="note")
    validate(row := LedgerRow(club=club, kind=Kind.OTHER, amount=amount, note=note))
    account.ledger.add(row, bulk=False)
    audit.record(club, by, "ledger.added", row)
    return row


def return_rows(keep: Player, duplicate: Player, since: datetime) -> None:
    """Gives a duplicate who is parted again the rows written since for their own entries.

    Money that may be either's cannot be parted, so then the undoing is refused.
    """
    added = keep.ledger.filter(created_at__gte=since)
    theirs = duplicate.entries.exclude(tournament__in=keep.entries.values("tournament"))
    added.filter(tournament__in=theirs.values("tournament")).update(player=duplicate)
    paid_for = ("kind", "tournament", "season")
    refunds = added.filter(kind__in=[Kind.FEE, Kind.DUES], amount__lt=0).values_list(*paid_for)
    both_entered = added.filter(tournament__in=duplicate.entries.values("tournament"))
    if both_entered.exists() or set(refunds) & set(duplicate.ledger.values_list(*paid_for)):
        message = _("Money that may be either's has changed hands since, so they stay merged.")
        raise Conflict("money_since", message)
