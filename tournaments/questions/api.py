"""Serves answers. No write gives them back, since what a write answers is kept for resending."""

from salad_league.clubs.models import Role
from salad_league.core.api.errors import NotFound
from salad_league.core.api.operations import ANY_TOKEN, ANYONE, listing, operation
from tournaments.common.api import TournamentEndpoint
from tournaments.common.queries.entries import find_entry
from tournaments.entries.api import EntryEndpoint
from tournaments.models import Entry
from tournaments.questions import queries, serializers, services

TAG = "Questions"


class AnswerList(TournamentEndpoint):
    tag = TAG

    @listing(Role.ORGANISER, of=serializers.EntrantSerializer)
    def get(self) -> list[queries.Entrant]:
        """List the answers of everyone who is entered."""
        return queries.still_entered(queries.entrants_of(self.tournament))


class EntryAnswers(EntryEndpoint):
    tag = TAG

    def admit(self, needs: str) -> None:
        super().admit(needs)
        player = self.access.player
        if not (player and player.entries.filter(public_id=self.kwargs["entry"]).exists()):
            self.access.require(Role.ORGANISER)

    @operation(ANY_TOKEN, gives=serializers.EntrantSerializer)
    def get(self) -> queries.Entrant:
        """Get an entry's answers.

        For an organiser, or the entry's own player.
        """
        return queries.entrant_of(self.entry)

    @operation(ANY_TOKEN, takes=serializers.AnswersInput)
    def put(self, answers: services.Given) -> None:
        """Replace an entry's answers.

        For the entry's own player, or an organiser, who may leave out a required one.
        """
        is_own = self.entry.player == self.access.player
        services.answer(self.entry, answers, "player" if is_own else "desk", by=self.visitor)


class GuestAnswers(TournamentEndpoint):
    tag = TAG

    @operation(ANYONE, takes=serializers.GuestAnswersInput)
    def post(self, cancel_secret: str, answers: services.Given) -> None:
        """Replace a guest's answers."""
        if (entry := find_entry(self.tournament, cancel_secret)) is None:
            raise NotFound(Entry._meta.verbose_name)
        services.answer(entry, answers, "guest", by=self.visitor)
