from datetime import datetime

from salad_league.clubs.models import Role
from salad_league.clubs.queries import players_by_id
from salad_league.core.api.errors import find
from salad_league.core.api.operations import ANYONE, operation
from tournaments.api import seasons_shapes as shapes
from tournaments.api.seasons import SeasonEndpoint
from tournaments.api.seasons_shapes import SeasonFinalSerializer
from tournaments.models import Tournament
from tournaments.queries.entries import shows_names
from tournaments.queries.seasons_final import seeds_of
from tournaments.queries.seasons_table import live_table
from tournaments.services import seasons_final


class FinalEndpoint(SeasonEndpoint):
    def described(self, final: Tournament) -> dict[str, object]:
        seeds = seeds_of(final, live_table(self.season)) if shows_names(final, self.access) else []
        return {"tournament": final.public_id, "seeds": seeds}


class SeasonFinal(FinalEndpoint):
    @operation(ANYONE, gives=SeasonFinalSerializer)
    def get(self) -> dict[str, object]:
        """Get a season's final.

        Its `seeds` are the finalists, those who are away and those next in line. Until it
        begins they are empty for whoever may not list its entries.
        """
        return self.described(find(self.season.nights.all(), is_season_final=True))

    @operation(Role.ORGANISER, takes=shapes.FinalInput, gives=SeasonFinalSerializer, status=201)
    def post(self, players: int, starts_at: datetime, rounds: int) -> dict[str, object]:
        """Create a season's final.

        The top of the table hold its places, and the others wait in order.
        """
        return self.described(
            seasons_final.create_final(self.season, players, starts_at, rounds=rounds, by=self.user)
        )


class SeasonFinalSeed(FinalEndpoint):
    @operation(Role.ORGANISER, gives=SeasonFinalSerializer)
    def post(self) -> dict[str, object]:
        """Seed the final again.

        From the table as it now stands.
        """
        return self.described(seasons_final.seed_final(self.season, by=self.user))


class SeasonFinalAway(FinalEndpoint):
    @operation(Role.ORGANISER, takes=shapes.AwayInput, gives=SeasonFinalSerializer)
    def post(self, player: str, away: bool) -> dict[str, object]:
        """Say that a qualifier is away.

        The next in the table moves up.
        """
        who = self.player_by_id(player)
        return self.described(seasons_final.mark_away(self.season, who, away=away, by=self.user))


class SeasonFinalCards(FinalEndpoint):
    @operation(Role.ORGANISER, takes=shapes.FinalCardsInput, gives=SeasonFinalSerializer)
    def post(self, cards: dict[str, str]) -> dict[str, object]:
        """Record cards cut for the final.

        They replace those that were drawn by chance.
        """
        players = players_by_id(self.club, list(cards), field="cards")
        cut = dict(zip(players, cards.values(), strict=True))
        return self.described(seasons_final.record_cards(self.season, cut, by=self.user))
