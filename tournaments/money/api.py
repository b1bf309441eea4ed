"""Serves the ledger, a night's cash box, and a season's dues and statement."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from salad_league.clubs.api.base import ClubEndpoint
from salad_league.clubs.models import Role
from salad_league.core.api.errors import find, invalid_at
from salad_league.core.api.operations import listing, operation
from tournaments.common.api import TournamentEndpoint
from tournaments.entries.serializers import PaidInput
from tournaments.models import LedgerRow, Tournament
from tournaments.money import queries, serializers, services
from tournaments.seasons.api import SeasonEndpoint
from tournaments.spreadsheets.api import Named, SeasonDownload


class Ledger(ClubEndpoint):
    tag = "Money"

    @listing(Role.ORGANISER, of=serializers.LedgerRowSerializer, filters=serializers.LedgerFilters)
    def get(self, season: str = "", **filters: object) -> QuerySet[LedgerRow]:
        """List the ledger.

        The oldest row first.
        """
        rows = queries.ledger_of(self.club).filter(**filters)
        return rows.filter(queries.in_season(season)) if season else rows

    @operation(
        Role.ORGANISER,
        takes=serializers.FreeEntryInput,
        gives=serializers.LedgerRowSerializer,
        status=201,
    )
    def post(self, amount: int, note: str, tournament: str = "", season: str = "") -> LedgerRow:
        """Add a free entry.

        It cannot be changed or removed. To correct it, add the opposite amount.
        """
        accounts = self.club.tournaments if tournament else self.club.seasons
        if (account := accounts.filter(public_id=tournament or season).first()) is None:
            message = _("This club has no %(thing)s with that id.")
            thing, field = accounts.model._meta.verbose_name, "season" if season else "tournament"
            raise invalid_at((field,), message % {"thing": thing})
        return services.add_free_entry(account, amount, note, by=self.user)


class CashBox(TournamentEndpoint):
    tag = "Money"

    @operation(Role.ORGANISER, gives=serializers.CashBoxSerializer)
    def get(self) -> dict[str, object]:
        """Get the cash box.

        The prizes follow the standings as they are now.
        """
        return _cash_box(self.tournament)


class PayPrizes(TournamentEndpoint):
    tag = "Money"

    @operation(
        Role.ORGANISER, takes=serializers.PayPrizesInput, gives=serializers.CashBoxSerializer
    )
    def post(self, player: str = "") -> dict[str, object]:
        """Record that prizes were paid.

        It adds a ledger row for each `unsettled` difference, so a second call adds nothing.
        """
        only = self.player_by_id(player) if player else None
        services.pay_prizes(self.tournament, by=self.user, player=only)
        return _cash_box(self.tournament)


def _cash_box(night: Tournament) -> dict[str, object]:
    return {"box": queries.cash_box(night), "owed": queries.fees_owed(night)}


class DuesList(SeasonEndpoint):
    tag = "Money"

    @listing(Role.ORGANISER, of=serializers.DuesSerializer)
    def get(self) -> list[queries.Dues]:
        """List a season's players, with the dues that each has paid."""
        return queries.dues_of(self.season)


class DuesPaid(SeasonEndpoint):
    tag = "Money"

    def locate(self) -> None:
        super().locate()
        self.player = find(self.club.players.all(), public_id=self.kwargs["player"])

    @operation(Role.ORGANISER, takes=PaidInput, gives=serializers.DuesSerializer)
    def put(self, paid: bool) -> queries.Dues:
        """Take a player's dues, or refund them."""
        return services.set_dues_paid(self.season, self.player, paid, by=self.user)


class Statement(SeasonEndpoint):
    tag = "Money"

    @operation(Role.ORGANISER, gives=serializers.StatementSerializer)
    def get(self) -> queries.Statement:
        """Get a season's statement."""
        return queries.statement_of(self.season)


class StatementDownload(SeasonDownload):
    tag = "Money"

    @operation(Role.ORGANISER)
    def get(self) -> Named:
        """Download a season's statement."""
        return queries.statement_sheet(self.season), self.season.name
