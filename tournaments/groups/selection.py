"""Reads which ranking is asked for: everyone's or a group's, and net or scratch."""

from dataclasses import dataclass, field
from urllib.parse import urlencode

from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _

from salad_league.clubs.queries import unknown_group
from salad_league.core.errors import Invalid
from tournaments.groups.queries import Lineup, lineups_of, on_offer
from tournaments.models import Season, Tournament


@dataclass(frozen=True)
class Selection:
    group: Lineup | None = None
    net: bool | None = None  # None is whichever decides the winners
    offered: list[Lineup] = field(default_factory=list)

    @property
    def query(self) -> str:
        """Returns what an address needs to ask for the same."""
        asked = {"group": self.group.public_id} if self.group else {}
        if self.net is not None:
            asked["net"] = str(self.net).lower()
        return f"?{urlencode(asked)}" if asked else ""

    def title(self, whose: object) -> str:
        """Names a download."""
        basis = {None: "", True: _("Net"), False: _("Scratch")}[self.net]
        return " ".join(str(part) for part in (whose, self.group, basis) if part)


OFFICIAL = Selection()


def select(subject: Tournament | Season, group: str = "", net: bool | None = None) -> Selection:
    lineups = lineups_of(subject)
    if group and group not in lineups:
        raise unknown_group(group)
    return Selection(lineups.get(group), net, on_offer(subject, lineups))


def selected(request: HttpRequest, subject: Tournament | Season) -> Selection:
    """Reads a page's `group` and `net`."""
    net = {"true": True, "false": False}.get(request.GET.get("net", ""))
    try:
        return select(subject, request.GET.get("group", ""), net)
    except Invalid:
        raise Http404 from None
