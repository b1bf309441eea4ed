"""Serves the top cut: who is through, any tie to settle, and then the tables."""

from collections.abc import Mapping

from django.db.models import QuerySet

from salad_league.clubs.models import Role
from salad_league.clubs.queries import players_by_id
from salad_league.core.api.operations import ANYONE, listing, operation
from tournaments.common.api import TournamentEndpoint
from tournaments.common.queries.entries import entries_of
from tournaments.models import CardCut, Round
from tournaments.rounds.queries.cuts import card_cuts, next_cut
from tournaments.rounds.serializers import (
    CardCutSerializer,
    CardsInput,
    CardsSerializer,
    CutInput,
    CutPreviewSerializer,
    CutSizeInput,
    RoundSerializer,
)
from tournaments.rounds.services import cuts
from tournaments.rounds.services.card_cuts import clear_card_cuts, cut_the_cards


class CutEndpoint(TournamentEndpoint):
    tag = "Cut"


class CutPreview(CutEndpoint):
    @operation(Role.ORGANISER, takes=CutSizeInput, gives=CutPreviewSerializer)
    def post(self, size: int | None = None) -> dict[str, object]:
        """Preview the cut.

        As the results stand now. Nothing is stored.
        """
        cut = next_cut(self.tournament, cuts.size_of_cut(self.tournament, size))
        entries = entries_of(self.tournament).in_bulk()
        return {
            "through": [entries[pk] for pk in cut.through],
            "absent": [entries[pk] for pk in cut.absent],
            "ties": [[entries[pk] for pk in tie] for tie in cut.ties],
        }


class CardCuts(CutEndpoint):
    @listing(ANYONE, of=CardCutSerializer)
    def get(self) -> QuerySet[CardCut]:
        """List the cards that were cut."""
        self.require_names()
        return card_cuts(self.tournament)

    @operation(Role.ORGANISER, takes=CardsInput, gives=CardsSerializer, status=201)
    def post(
        self, size: int | None = None, cards: Mapping[str, str] | None = None
    ) -> dict[str, object]:
        """Cut the cards.

        This settles the first of the preview's `ties`. The highest card goes through: aces are
        high, and then spades beat hearts, diamonds and clubs.
        """
        drawn = None
        if cards is not None:
            players = players_by_id(self.club, list(cards), field="cards")
            drawn = dict(zip(players, cards.values(), strict=True))
        return {"cards": cut_the_cards(self.tournament, drawn, size=size, by=self.user)}

    @operation(Role.ORGANISER)
    def delete(self) -> None:
        """Forget the cards cut for the round to come."""
        clear_card_cuts(self.tournament, by=self.user)


class MakeCut(CutEndpoint):
    @operation(Role.ORGANISER, takes=CutInput, gives=RoundSerializer, status=201)
    def post(self, size: int | None = None, advance: int | None = None) -> Round:
        """Seat a final or knockout tables.

        The round is then published like any other. It replaces the draft of an earlier cut.
        While players are level for the last place it is 409 `tie_at_cut`.
        """
        return cuts.request_cut(self.tournament, size=size, advance=advance, by=self.user)
