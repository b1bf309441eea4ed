from typing import Any

from django.db.models import QuerySet

from games.other_games.serializers import take_rules_or_game
from salad_league.clubs.api.base import ClubEndpoint
from salad_league.clubs.models import Player, Role
from salad_league.core.api.filters import matching
from salad_league.core.api.operations import ANYONE, listing, operation
from salad_league.core.errors import Invalid
from tournaments.common.api import TournamentEndpoint
from tournaments.common.queries.entries import club_tournaments, visible_entries
from tournaments.common.serializers import TournamentSerializer
from tournaments.lifecycle import services
from tournaments.lifecycle.serializers import (
    TournamentChangeInput,
    TournamentFilters,
    TournamentInput,
)
from tournaments.models import Tournament


class TournamentList(ClubEndpoint):
    tag = "Tournaments"

    @listing(ANYONE, of=TournamentSerializer, filters=TournamentFilters)
    def get(
        self, search: str = "", player: Player | None = None, **filters: object
    ) -> QuerySet[Tournament] | list[Tournament]:
        """List tournaments.

        The latest first.
        """
        found = club_tournaments(self.club).filter(**filters)
        if player:
            found = found.filter(
                pk__in=visible_entries(self.access, player.entries.all()).values("tournament")
            )
        return matching(found, search) if search else found

    @operation(Role.ORGANISER, takes=TournamentInput, gives=TournamentSerializer, status=201)
    def post(self, name: str, **settings: Any) -> Tournament:
        """Create a tournament.

        It is open for entries at once.
        """
        chosen = take_rules_or_game(self.club, settings)
        made = services.create_tournament(self.club, name, chosen, by=self.user, **settings)
        return _in_full(made)


class TournamentDetail(TournamentEndpoint):
    tag = "Tournaments"

    @operation(ANYONE, gives=TournamentSerializer)
    def get(self) -> Tournament:
        """Get a tournament."""
        return _in_full(self.tournament)

    @operation(Role.ORGANISER, takes=TournamentChangeInput, gives=TournamentSerializer)
    def patch(self, confirm: bool = False, **changes: Any) -> Tournament:
        """Change a tournament.

        New rules hold for the rounds still to come. Entrants are told of a new start or venue.
        A night that has results cannot move to the future. Once play has begun, a move that looks
        like a slip is 409 `confirm_move`.
        """
        ask = not confirm and self.tournament.status not in Tournament.UNPLAYED
        rules = take_rules_or_game(self.club, changes, self.tournament)
        try:
            services.update_tournament(
                self.tournament, by=self.user, rules=rules, ask=ask, **changes
            )
        except Invalid as refusal:
            if refusal.details.get("field") == "planned_rounds":
                refusal.details["field"] = "rounds"
            raise
        return _in_full(self.tournament)

    @operation(Role.ORGANISER)
    def delete(self) -> None:
        """Delete a tournament.

        Only until its first round is published.
        """
        services.delete_tournament(self.tournament, by=self.user)


class Finish(TournamentEndpoint):
    tag = "Tournaments"

    @operation(Role.ORGANISER, gives=TournamentSerializer)
    def post(self) -> Tournament:
        """Finish a tournament."""
        return _in_full(services.finish_tournament(self.tournament, by=self.user))


class Reopen(TournamentEndpoint):
    tag = "Tournaments"

    @operation(Role.ORGANISER, gives=TournamentSerializer)
    def post(self) -> Tournament:
        """Reopen a tournament."""
        return _in_full(services.reopen_tournament(self.tournament, by=self.user))


def _in_full(tournament: Tournament) -> Tournament:
    return club_tournaments(tournament.club).get(pk=tournament.pk)
