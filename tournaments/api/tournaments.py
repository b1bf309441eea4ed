from typing import Any

from django.db.models import QuerySet

from games.engine.presets import make_rules
from games.engine.rules import Rules
from salad_league.clubs.api.base import ClubEndpoint
from salad_league.clubs.models import Role
from salad_league.core.api.operations import ANYONE, listing, operation
from salad_league.core.errors import Invalid
from tournaments.api.base import TournamentEndpoint
from tournaments.api.inputs import TournamentInput
from tournaments.api.serializers import StandingSerializer, TournamentSerializer
from tournaments.models import Tournament
from tournaments.queries.entries import club_tournaments
from tournaments.queries.standings import Row, standings_of
from tournaments.services import tournaments


class TournamentList(ClubEndpoint):
    tag = "Tournaments"

    @listing(ANYONE, of=TournamentSerializer)
    def get(self) -> QuerySet[Tournament]:
        """List tournaments.

        The latest first.
        """
        return club_tournaments(self.club)

    @operation(Role.ORGANISER, takes=TournamentInput, gives=TournamentSerializer, status=201)
    def post(self, name: str, rules: str, deck: str, dampened: bool, **settings: Any) -> Tournament:
        """Create a tournament.

        It is open for entries at once.
        """
        chosen = make_rules(rules, deck, dampened)
        made = tournaments.create_tournament(self.club, name, chosen, by=self.user, **settings)
        return _in_full(made)


class TournamentDetail(TournamentEndpoint):
    tag = "Tournaments"

    @operation(ANYONE, gives=TournamentSerializer)
    def get(self) -> Tournament:
        """Get a tournament."""
        return _in_full(self.tournament)

    @operation(Role.ORGANISER, takes=TournamentInput, gives=TournamentSerializer)
    def patch(self, **changes: Any) -> Tournament:
        """Change a tournament.

        New rules hold for the rounds still to come.
        """
        rules = _take_rules(changes, self.tournament.ruleset.rules)
        try:
            tournaments.update_tournament(self.tournament, by=self.user, rules=rules, **changes)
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
        tournaments.delete_tournament(self.tournament, by=self.user)


class Finish(TournamentEndpoint):
    tag = "Tournaments"

    @operation(Role.ORGANISER, gives=TournamentSerializer)
    def post(self) -> Tournament:
        """Finish a tournament."""
        return _in_full(tournaments.finish_tournament(self.tournament, by=self.user))


class Reopen(TournamentEndpoint):
    tag = "Tournaments"

    @operation(Role.ORGANISER, gives=TournamentSerializer)
    def post(self) -> Tournament:
        """Reopen a tournament."""
        return _in_full(tournaments.reopen_tournament(self.tournament, by=self.user))


class Standings(TournamentEndpoint):
    tag = "Tournaments"

    @listing(ANYONE, of=StandingSerializer)
    def get(self) -> list[Row]:
        """List the standings.

        Everyone who has finished a game, the best first.
        """
        return standings_of(self.tournament)


def _take_rules(changes: dict[str, Any], current: Rules) -> Rules | None:
    """Remove the fields that choose rules. Those left out keep their value."""
    kept = {"rules": current.key, "deck": current.deck, "dampened": current.dampened}
    if not changes.keys() & kept.keys():
        return None
    return make_rules(*(changes.pop(field, value) for field, value in kept.items()))


def _in_full(tournament: Tournament) -> Tournament:
    return club_tournaments(tournament.club).get(pk=tournament.pk)
