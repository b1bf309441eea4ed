from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from games.common.queries import with_scores
from games.models import Game
from games.scoring.services.log import Edit, author
from salad_league.clubs.api.base import ClubEndpoint
from salad_league.core.api.errors import find
from salad_league.core.api.operations import SEATED
from salad_league.core.errors import Forbidden


class GameEndpoint(ClubEndpoint):
    tag = "Games"
    audiences = (*ClubEndpoint.audiences, SEATED)

    def admit(self, needs: str) -> None:
        super().admit(needs)
        if needs == SEATED:
            try:
                author(self.access, self._named_game())
            except Forbidden:
                message = _("Only an organiser or a player in this game may do this.")
                raise Forbidden("forbidden", message) from None

    def locate(self) -> None:
        self.game = self._named_game()

    def edit(self, **fields: Any) -> Edit:
        """Describes the caller's change to this game, as the desk or from the table."""
        edit = replace(author(self.access, self.game), **fields)
        if edit.at_table and edit.overrule:
            raise Forbidden("desk_only", _("Only the desk can overrule the checks."))
        return edit

    @property
    def program(self) -> str:
        """Returns what tells this caller from others with the same private link."""
        link = self.access.link
        return f"{link.public_id}:{self.request.headers.get('Seat-Device', '')}" if link else ""

    def _named_game(self) -> Game:
        return find(self.club.games.all(), public_id=self.kwargs["game"])


def in_full(game: Game) -> Game:
    """Reads the game afresh, with all that `GameSerializer` shows."""
    return with_scores(Game.objects.prefetch_related("events")).get(pk=game.pk)
