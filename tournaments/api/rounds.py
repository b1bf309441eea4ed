from django.db.models import QuerySet

from salad_league.clubs.models import Role
from salad_league.core.api.errors import find
from salad_league.core.api.operations import ANYONE, listing, operation
from tournaments.api.base import TournamentEndpoint
from tournaments.api.inputs import PublishInput, RoundInput
from tournaments.api.serializers import RoundSerializer, RoundSummarySerializer
from tournaments.models import Round
from tournaments.queries.rounds import rounds_of
from tournaments.services import rounds


class RoundList(TournamentEndpoint):
    tag = "Rounds"

    @listing(ANYONE, of=RoundSummarySerializer)
    def get(self) -> QuerySet[Round]:
        """List rounds.

        Only organisers see one that is not published yet.
        """
        return rounds_of(self.tournament, drafts=self.access.is_organiser)

    @operation(Role.ORGANISER, takes=RoundInput, gives=RoundSummarySerializer, status=201)
    def post(self, overlap: bool) -> Round:
        """Seat the next round.

        A worker seats those who are checked in. Get the round until its `status` is `draft`.
        """
        return rounds.request_round(self.tournament, by=self.user, overlap=overlap)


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

    @operation(Role.ORGANISER)
    def delete(self) -> None:
        """Discard a draft."""
        rounds.discard_round(self.round, by=self.user)


class Reseat(RoundEndpoint):
    @operation(Role.ORGANISER, gives=RoundSummarySerializer)
    def post(self) -> Round:
        """Seat a draft again."""
        return rounds.reseat_round(self.round, by=self.user)


class Publish(RoundEndpoint):
    @operation(Role.ORGANISER, takes=PublishInput, gives=RoundSerializer)
    def post(self, draw: int | None = None) -> Round:
        """Publish a round.

        This starts each table's game. A stale draft is 409.
        """
        return rounds.publish_round(self.round, by=self.user, draw=draw)


class Close(RoundEndpoint):
    @operation(Role.ORGANISER, gives=RoundSerializer)
    def post(self) -> Round:
        """Close a round.

        While a result is missing it is 409.
        """
        return rounds.close_round(self.round, by=self.user)
