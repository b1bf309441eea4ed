"""Serves the hall's tables, and members' wishes."""

from django.db.models import Q, QuerySet

from salad_league.clubs.api.base import ClubEndpoint
from salad_league.clubs.models import Player, Role
from salad_league.clubs.queries import players_by_id
from salad_league.core.api.errors import find
from salad_league.core.api.operations import listing, operation
from tournaments.common.api import TournamentEndpoint
from tournaments.models import RoomTable, Wish
from tournaments.room import services
from tournaments.room.queries import wishes_of
from tournaments.room.serializers import (
    RoomTableInput,
    RoomTableSerializer,
    WishFilters,
    WishInput,
    WishSerializer,
)


class RoomTableList(TournamentEndpoint):
    tag = "Room"

    @listing(Role.ORGANISER, of=RoomTableSerializer)
    def get(self) -> QuerySet[RoomTable]:
        """List the room's tables.

        Only those that have a name or are out of use.
        """
        return self.tournament.room_tables.all()


class RoomTableDetail(TournamentEndpoint):
    tag = "Room"

    @operation(Role.ORGANISER, takes=RoomTableInput, gives=RoomTableSerializer)
    def patch(self, **changes: object) -> RoomTable:
        """Name a table, or take it out of use.

        A game being played at it goes on; a draft that uses it becomes stale.
        """
        return services.set_table(self.tournament, self.kwargs["number"], by=self.user, **changes)


class WishList(ClubEndpoint):
    tag = "Room"

    @listing(Role.ORGANISER, of=WishSerializer, filters=WishFilters)
    def get(self, player: Player | None = None) -> QuerySet[Wish]:
        """List seating wishes."""
        wishes = wishes_of(self.club)
        return wishes.filter(Q(player=player) | Q(apart_from=player)) if player else wishes

    @operation(Role.ORGANISER, takes=WishInput, gives=WishSerializer, status=201)
    def post(self, player: str, table: int = 0, apart_from: str = "") -> Wish:
        """Note a seating wish.

        It holds in all the club's tournaments, from the next time seats are drawn. A `table`
        replaces any that the player had before.
        """
        whose = self.player_by_id(player)
        if table:
            return services.fix_table(whose, table, by=self.user)
        [other] = players_by_id(self.club, [apart_from], field="apart_from")
        return services.keep_apart(whose, other, by=self.user)


class WishDetail(ClubEndpoint):
    tag = "Room"

    def locate(self) -> None:
        self.wish = find(wishes_of(self.club), public_id=self.kwargs["wish"])

    @operation(Role.ORGANISER)
    def delete(self) -> None:
        """Remove a seating wish."""
        services.remove_wish(self.wish, by=self.user)
