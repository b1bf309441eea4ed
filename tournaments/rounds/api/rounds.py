from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet

from salad_league.clubs.models import Role
from salad_league.clubs.queries import players_by_id
from salad_league.core.api.errors import NotFound, find
from salad_league.core.api.operations import ANYONE, listing, operation
from tournaments.common.api import TournamentEndpoint
from tournaments.common.queries.rounds import rounds_of
from tournaments.home_leagues.serializers import RoundDatesInput
from tournaments.home_leagues.services import set_dates
from tournaments.models import AdvancePlan, Round
from tournaments.rounds.queries import advance
from tournaments.rounds.serializers import (
    DraftSwapInput,
    DrawInput,
    PlanSerializer,
    RoundFilters,
    RoundInput,
    RoundSerializer,
    RoundSummarySerializer,
    SeenInput,
)
from tournaments.rounds.services import as_played, drafts, rounds
from tournaments.rounds.services.advance import request_plan


class RoundList(TournamentEndpoint):
    tag = "Rounds"

    @listing(ANYONE, of=RoundSummarySerializer, filters=RoundFilters)
    def get(self, **filters: str) -> QuerySet[Round]:
        """List rounds.

        Only organisers see one that is not published yet.
        """
        return rounds_of(self.tournament, drafts=self.access.is_organiser).filter(**filters)

    @operation(Role.ORGANISER, takes=RoundInput, gives=RoundSerializer, status=201)
    def post(
        self,
        tables: Sequence[Sequence[str]] | None = None,
        byes: Sequence[str] = (),
        **options: Any,
    ) -> Round:
        """Seat the next round.

        A worker seats those who are checked in. Get the round until its `status` is `draft`.

        With `tables` the round is typed in as it was played: it is published at once, and
        everyone named is entered and checked in.
        """
        if tables is None:
            return drafts.request_round(self.tournament, by=self.user, **options)
        seated = [players_by_id(self.club, table, field="tables") for table in tables]
        resting = players_by_id(self.club, byes, field="byes")
        return as_played.type_in_round(self.tournament, seated, resting, by=self.user)


class RoundEndpoint(TournamentEndpoint):
    tag = "Rounds"

    def locate(self) -> None:
        super().locate()
        visible = rounds_of(self.tournament, drafts=self.access.is_organiser)
        self.round = find(visible, number=self.kwargs["round"])


class RoundDetail(RoundEndpoint):
    @operation(ANYONE, gives=RoundSerializer)
    def get(self) -> Round:
        """Get a round.

        Until it is published it is 404 to all but organisers.
        """
        return self.round

    @operation(Role.ORGANISER, takes=RoundDatesInput, gives=RoundSerializer)
    def patch(self, **dates: object) -> Round:
        """Give a round its own start, or a date to play by.

        With `play_by` it is a round of a home league, in which each table plays on its own day.
        """
        return set_dates(self.round, by=self.user, **dates)

    @operation(Role.ORGANISER)
    def delete(self) -> None:
        """Discard a draft."""
        drafts.discard_round(self.round, by=self.user)


class Reseat(RoundEndpoint):
    @operation(Role.ORGANISER, takes=DrawInput, gives=RoundSummarySerializer)
    def post(self, **options: Any) -> Round:
        """Seat a draft again.

        Its format stays unless given, and so does its mix while that still fits.
        """
        return drafts.reseat_round(self.round, by=self.user, **options)


class SwapInDraft(RoundEndpoint):
    @operation(Role.ORGANISER, takes=DraftSwapInput, gives=RoundSerializer)
    def post(self, players: Sequence[str], draw: int | None = None) -> Round:
        """Swap two players in a draft.

        One of them may have the bye. The draft gets a new `draw`.
        """
        one, other = players_by_id(self.club, players, field="players")
        return drafts.swap_in_draft(self.round, one, other, by=self.user, draw=draw)


class Publish(RoundEndpoint):
    @operation(Role.ORGANISER, takes=SeenInput, gives=RoundSerializer)
    def post(self, draw: int | None = None) -> Round:
        """Publish a round.

        This starts each table's game. A stale draft is 409.
        """
        return rounds.publish_round(self.round, by=self.user, draw=draw)


class TakeBack(RoundEndpoint):
    @operation(Role.ORGANISER, gives=RoundSerializer)
    def post(self) -> Round:
        """Take a round back.

        It becomes a draft again and its games are deleted. Once any table has a score it is 409.
        """
        return rounds.take_back_round(self.round, by=self.user)


class Close(RoundEndpoint):
    @operation(Role.ORGANISER, gives=RoundSerializer)
    def post(self) -> Round:
        """Close a round.

        While a result is missing it is 409.
        """
        return rounds.close_round(self.round, by=self.user)


class Plan(TournamentEndpoint):
    tag = "Rounds"

    @operation(Role.ORGANISER, gives=PlanSerializer)
    def get(self) -> dict[str, object]:
        """Get the plan made in advance."""
        if (plan := advance.plan_of(self.tournament)) is None:
            raise NotFound(AdvancePlan._meta.verbose_name)
        return _in_full(plan)

    @operation(Role.ORGANISER, gives=PlanSerializer, status=201)
    def post(self) -> dict[str, object]:
        """Plan every remaining round.

        It replaces any earlier plan. A worker makes it: get it until it is `ready`. Mixed rounds
        then follow it for as long as the same people play.
        """
        return _in_full(request_plan(self.tournament, by=self.user))


def _in_full(plan: AdvancePlan) -> dict[str, object]:
    return {
        "plan": plan,
        "outdated": advance.is_outdated(plan),
        "players": [_line(line, plan.first_round) for line in advance.plan_by_name(plan)],
        "unmet_wishes": advance.unmet_in_plan(plan),
    }


def _line(line: advance.PlanLine, first_round: int) -> dict[str, object]:
    seats = [
        {"round": number, "table": at[0] if at else None, "seat": at[1] - 1 if at else None}
        for number, at in enumerate(line.seats, first_round)
    ]
    return {"player": line.entry.player, "seats": seats}
