"""Private links, for players who have no account and want none."""

from dataclasses import dataclass

from django.db import transaction
from django.urls import reverse

from salad_league.accounts.models import User
from salad_league.clubs.models import Player, PlayerLink
from salad_league.clubs.services import audit
from salad_league.core.addresses import absolute_url
from salad_league.core.ids import digest, new_secret


@dataclass(frozen=True)
class IssuedLink:
    """The only time that the secret can be had."""

    link: PlayerLink
    token: str

    @property
    def url(self) -> str:
        return absolute_url(reverse("player-link", args=[self.token]))


@transaction.atomic
def issue_link(player: Player, *, by: User | None) -> IssuedLink:
    """The player's earlier links go on working."""
    token = new_secret()
    link = player.links.create(digest=digest(token))
    audit.record(player.club, by, "link.issued", player)
    return IssuedLink(link, token)


@transaction.atomic
def revoke_links(player: Player, *, by: User | None) -> None:
    if player.links.all().delete()[0]:
        audit.record(player.club, by, "links.revoked", player)
