from salad_league.clubs.models import Role
from salad_league.core.api.errors import find
from salad_league.core.api.operations import ANYONE, listing, operation
from tournaments.awards import serializers, services
from tournaments.awards.queries import Honour, Kind, Year, YearEnd
from tournaments.seasons.api import SeasonEndpoint


class AwardList(SeasonEndpoint):
    @listing(ANYONE, of=serializers.AwardSerializer)
    def get(self) -> list[Honour]:
        """List a season's awards.

        It has none until it is closed.
        """
        return YearEnd(self.season).honours if self.season.is_closed else []

    @operation(
        Role.ORGANISER, takes=serializers.AwardInput, gives=serializers.AwardSerializer, status=201
    )
    def post(self, title: str, player: str) -> Honour:
        """Add an award."""
        award = services.add_award(self.season, title, self.player_by_id(player), by=self.user)
        return Honour(Kind.ADDED, award.title, [award.player], added=award)


class AwardDetail(SeasonEndpoint):
    @operation(Role.ORGANISER)
    def delete(self) -> None:
        """Remove an award that was added."""
        award = find(self.season.awards.all(), public_id=self.kwargs["award"])
        services.remove_award(award, by=self.user)


class YearList(SeasonEndpoint):
    @listing(ANYONE, of=serializers.YearSerializer)
    def get(self) -> list[Year]:
        """List each player's year.

        By name, once the season is closed.
        """
        return YearEnd(self.season).years() if self.season.is_closed else []
