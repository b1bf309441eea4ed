from datetime import date

from django.utils.translation import gettext as _

from games.common.api import GameEndpoint, in_full
from games.common.serializers import GameSerializer
from games.models import Game
from games.scoring.services.days import set_day
from salad_league.clubs.models import Role
from salad_league.core.api.operations import SEATED, listing, operation
from salad_league.core.errors import Conflict
from tournaments.common.queries.rounds import table_of
from tournaments.home_leagues import queries, serializers, services
from tournaments.rounds.api.rounds import RoundEndpoint

TAG = "Home leagues"


class TablesOut(RoundEndpoint):
    tag = TAG

    @listing(Role.ORGANISER, of=serializers.TableOutSerializer)
    def get(self) -> list[queries.TableOut]:
        """List the tables that are still out.

        The earliest deadline comes first.
        """
        return queries.tables_out(self.round)


class Remind(RoundEndpoint):
    tag = TAG

    @operation(Role.ORGANISER, gives=serializers.RemindedSerializer)
    def post(self) -> dict[str, int]:
        """Remind the tables that are still out.

        Nobody gets this twice in a day. A site that sends no mail answers 409 `no_mail`.
        """
        return {"letters": services.remind(self.round, by=self.user)}


class TableMates(GameEndpoint):
    tag = TAG

    @listing(SEATED, of=serializers.TableMateSerializer)
    def get(self) -> list[queries.TableMate]:
        """List how to reach a table's players.

        Details are shown in a home league only, until the result counts.
        """
        return queries.table_mates(in_full(self.game))


class TableDay(GameEndpoint):
    tag = TAG

    @operation(SEATED, takes=serializers.TableDayInput, gives=GameSerializer)
    def put(self, day: date) -> Game:
        """Set a table's day.

        A player may only in a home league.
        """
        return in_full(set_day(self.game, day, self.edit()))


class Deadline(GameEndpoint):
    tag = TAG

    @operation(Role.ORGANISER, takes=serializers.DeadlineInput, gives=GameSerializer)
    def put(self, play_by: date) -> Game:
        """Extend one table's deadline."""
        if (table := table_of(self.game)) is None:
            raise Conflict("not_out", _("This table has no date to play by, or has played."))
        return in_full(services.extend(table.round, self.game, play_by, by=self.user))
