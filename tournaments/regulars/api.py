from django.db.models import QuerySet
from django.utils.translation import gettext as _

from salad_league.accounts.api.base import Endpoint
from salad_league.clubs.models import Player, Role
from salad_league.clubs.serializers import PlayerRow
from salad_league.core.api.errors import NotFound, find
from salad_league.core.api.operations import ANY_TOKEN, ANYONE, listing, operation
from salad_league.core.errors import Conflict
from tournaments.common.api import TournamentEndpoint
from tournaments.models import Regular
from tournaments.notifications.answer_links import read_secret
from tournaments.regulars import queries, serializers
from tournaments.regulars.services import answers, lists
from tournaments.seasons.api import SeasonEndpoint

TAG = "Regulars and spares"


class RegularList(SeasonEndpoint):
    tag = TAG

    @listing(Role.ORGANISER, of=PlayerRow)
    def get(self) -> QuerySet[Regular]:
        """List regulars.

        They come in the order that they joined.
        """
        return queries.listed(self.season, spares=False)


class SpareList(SeasonEndpoint):
    tag = TAG

    @listing(Role.ORGANISER, of=PlayerRow)
    def get(self) -> QuerySet[Regular]:
        """List spares."""
        return queries.listed(self.season, spares=True)


class ListedEndpoint(SeasonEndpoint):
    tag = TAG

    def locate(self) -> None:
        super().locate()
        self.players: list[Player] = [
            find(self.club.players.all(), public_id=self.kwargs["player"])
        ]


class RegularDetail(ListedEndpoint):
    @operation(Role.ORGANISER, gives=PlayerRow)
    def put(self) -> object:
        """Make a player a regular.

        They are entered in every night that has not begun, and in any that is added later.
        """
        lists.add(self.season, self.players, as_spares=False, by=self.user)
        return self.season.regulars.get(player__in=self.players)

    @operation(Role.ORGANISER)
    def delete(self) -> None:
        """Take a regular off the list.

        They are withdrawn from the nights that have not begun.
        """
        lists.remove(self.season, self.players, from_spares=False, by=self.user)


class SpareDetail(ListedEndpoint):
    @operation(Role.ORGANISER, gives=PlayerRow)
    def put(self) -> object:
        """Make a player a spare."""
        lists.add(self.season, self.players, as_spares=True, by=self.user)
        return self.season.regulars.get(player__in=self.players)

    @operation(Role.ORGANISER)
    def delete(self) -> None:
        """Take a spare off the list."""
        lists.remove(self.season, self.players, from_spares=True, by=self.user)


class CallRound(TournamentEndpoint):
    tag = TAG

    @operation(Role.ORGANISER, gives=serializers.AttendanceSerializer)
    def get(self) -> queries.Attendance:
        """Get a night's call for spares."""
        return queries.attendance_of(self.tournament)

    @operation(Role.ORGANISER, takes=serializers.CallInput, gives=serializers.AttendanceSerializer)
    def put(self, wanted: int, mail: bool) -> queries.Attendance:
        """Call the spares.

        The first to accept get the places, and the rest are told.
        """
        answers.call_spares(self.tournament, wanted, mail=mail, by=self.user)
        return queries.attendance_of(self.tournament)


class Answer(TournamentEndpoint):
    tag = TAG

    @operation(Role.ORGANISER, takes=serializers.AnswerInput)
    def put(self, coming: bool) -> None:
        """Record the answer of a regular or a spare."""
        player = find(self.club.players.all(), public_id=self.kwargs["player"])
        answers.answer(self.tournament, player, coming, at_desk=True, by=self.user)


class OwnAnswer(TournamentEndpoint):
    tag = TAG

    @operation(ANY_TOKEN, takes=serializers.AnswerInput)
    def put(self, coming: bool) -> None:
        """Say whether you are coming.

        This is for regulars and spares. A spare who is too late gets 409 `no_spare_wanted`.
        """
        if self.access.player is None:
            raise Conflict("no_player", _("You have no player in this club."))
        answers.answer(self.tournament, self.access.player, coming, by=self.visitor)


class LinkAnswer(Endpoint):
    tag = TAG

    @operation(ANYONE, takes=serializers.LinkAnswerInput)
    def post(self, secret: str, coming: bool) -> None:
        """Answer with the link in a letter."""
        if (found := read_secret(secret)) is None:
            raise NotFound(_("link"))
        answers.answer(*found, coming, by=None)
