from django.utils.translation import gettext as _

from salad_league.clubs.access import LoginNeeded
from salad_league.clubs.api.base import ClubEndpoint
from salad_league.core.api.errors import find
from salad_league.core.errors import Forbidden
from tournaments.common.queries.entries import shows_names


class TournamentEndpoint(ClubEndpoint):
    def locate(self) -> None:
        self.tournament = find(self.club.tournaments.all(), public_id=self.kwargs["tournament"])

    @property
    def shows_names(self) -> bool:
        return shows_names(self.tournament, self.access)

    def require_names(self) -> None:
        """Refuses a list of entrants to whoever may not see them yet."""
        if self.shows_names:
            return
        if self.access.user is None and self.access.link is None:
            raise LoginNeeded
        message = _("Until play begins, only members and entrants see the names.")
        raise Forbidden("names_private", message)
