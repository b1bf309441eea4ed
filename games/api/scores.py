"""Writing on a sheet: the desk records, and a table sends in."""

from typing import Any

from django.db.models import QuerySet, prefetch_related_objects
from django.utils.translation import gettext as _

from games.api.base import GameEndpoint, in_full
from games.api.inputs import ConfirmationInput, EditInput, HandInput, ResultInput, VoidInput
from games.api.serializers import GameSerializer, ResultSerializer
from games.engine.sheet.points import check_no_sweep
from games.engine.sheet.writing import Revoke, Writing
from games.models import Game, Result
from games.queries.games import seats_with_players
from games.queries.sheets import sheet_of
from games.services import results, scores, table
from salad_league.clubs.models import Role
from salad_league.core.api.operations import ANYONE, SEATED, listing, operation
from salad_league.core.errors import Conflict, Forbidden


class Hand(GameEndpoint):
    @operation(SEATED, takes=HandInput, gives=GameSerializer)
    def put(self, writing: Writing, **fields: Any) -> Game | Conflict:
        """Record a hand.

        In any order. Changing a recorded hand needs the game's current `version`. The hand that
        completes the sheet confirms the result if an organiser sends it, and otherwise sends the
        result in. Confirmed totals give way to a sheet that differs only with `replace_totals`.

        A player's hand that is late, or differs from the desk's, is kept as a dispute and
        answered with 409 `sent_to_desk`.
        """
        number, edit = self.kwargs["hand"], self.edit(**fields)
        if not edit.at_table:
            return in_full(scores.record_hands(self.game, {number: writing}, edit))
        if isinstance(writing, Revoke):
            raise Forbidden("desk_only", _("Only the desk can rule on a revoke."))
        return after_sending(self.game, table.send_hand(self.game, number, writing, edit))

    @operation(Role.ORGANISER, takes=EditInput, gives=GameSerializer)
    def delete(self, **fields: Any) -> Game:
        """Rub out a hand.

        It needs the game's current `version`. A confirmed game cannot lose a hand, unless that is
        a revoke. Rubbing out a revoke needs a `reason`, and brings back any hand that it replaced.
        """
        if (number := self.kwargs["hand"]) in sheet_of(self.game):
            scores.record_hands(self.game, {number: None}, self.edit(**fields))
        return in_full(self.game)


class ResultList(GameEndpoint):
    @listing(ANYONE, of=ResultSerializer)
    def get(self) -> QuerySet[Result]:
        """List the revisions of a result."""
        return self.game.results.all()

    @operation(SEATED, takes=ResultInput, gives=GameSerializer, status=201)
    def post(self, totals: list[int], swept: bool = True, **fields: Any) -> Game | Conflict:
        """Enter or correct totals.

        An organiser's count at once. A correction needs a `reason`, and works after the round has
        closed.

        A player's wait as the club's `confirmation` says. They are kept as a dispute, and answered
        with 409 `sent_to_desk`, if the game is settled, if the desk wrote one of its hands, or if
        another result is waiting and `version` is not the current one.
        """
        edit, rules = self.edit(**fields), self.game.rules
        if rules and not swept and not edit.overrule:
            check_no_sweep(rules, self.game.seats.count(), totals)
        if edit.at_table:
            return after_sending(self.game, table.send_totals(self.game, totals, edit))
        return in_full(scores.record_totals(self.game, totals, edit))


class Confirm(GameEndpoint):
    @operation(SEATED, takes=ConfirmationInput, gives=GameSerializer)
    def post(self, revision: int | None = None) -> Game:
        """Confirm a result.

        A player may only where the club's `confirmation` is `tablemate`, and not a result that
        they sent in. An open dispute must be settled first.
        """
        return in_full(results.confirm_result(self.game, self.edit(), revision=revision))


class Void(GameEndpoint):
    @operation(Role.ORGANISER, takes=VoidInput, gives=GameSerializer)
    def post(self, **fields: Any) -> Game:
        """Declare a game void.

        A new result brings it back.
        """
        return in_full(scores.void_game(self.game, self.edit(**fields)))


def after_sending(game: Game, outcome: table.Outcome) -> Game | Conflict:
    if outcome == table.Outcome.STORED:
        prefetch_related_objects([game], seats_with_players(), "events")  # its lock refreshed it
        return game
    # Returned and not raised, since raising would roll the dispute back.
    message = _("Only the desk can change this now. Your version has been kept for it to look at.")
    return Conflict("sent_to_desk", message, version=game.version)
