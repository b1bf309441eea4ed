from django.db.models import QuerySet
from django.utils.translation import gettext as _

from salad_league.clubs.models import Role
from salad_league.core.api.errors import find, invalid_at
from salad_league.core.api.operations import ANYONE, listing, operation
from tournaments.common.api import TournamentEndpoint
from tournaments.common.queries.entries import entries_of, penalties_of
from tournaments.groups.selection import select
from tournaments.groups.serializers import StandingsFilters
from tournaments.models import Penalty
from tournaments.standings import services
from tournaments.standings.queries import Row, standings_of
from tournaments.standings.serializers import (
    PenaltyFilters,
    PenaltyInput,
    PenaltySerializer,
    StandingSerializer,
)


class PenaltyList(TournamentEndpoint):
    tag = "Tournaments"

    @listing(ANYONE, of=PenaltySerializer, filters=PenaltyFilters)
    def get(self, **filters: object) -> QuerySet[Penalty]:
        """List penalties."""
        self.require_names()
        return penalties_of(self.tournament).filter(**filters)

    @operation(Role.ORGANISER, takes=PenaltyInput, gives=PenaltySerializer, status=201)
    def post(self, entry: str, points: int, reason: str) -> Penalty:
        """Give a penalty.

        It counts in the standings, and in no game or rating.
        """
        if (found := entries_of(self.tournament).filter(public_id=entry).first()) is None:
            raise invalid_at(("entry",), _("This tournament has no such entry."), "unknown_entry")
        return services.add_penalty(found, points, reason, by=self.user)


class PenaltyDetail(TournamentEndpoint):
    tag = "Tournaments"

    def locate(self) -> None:
        super().locate()
        self.penalty = find(penalties_of(self.tournament), public_id=self.kwargs["penalty"])

    @operation(Role.ORGANISER)
    def delete(self) -> None:
        """Remove a penalty."""
        services.remove_penalty(self.penalty, by=self.user)


class Standings(TournamentEndpoint):
    tag = "Tournaments"

    @listing(ANYONE, of=StandingSerializer, filters=StandingsFilters)
    def get(self, net: bool, group: str = "") -> list[Row]:
        """List the standings.

        Everyone who has finished a game, the best first.
        """
        return standings_of(self.tournament, group=select(self.tournament, group).group, net=net)
