"""Issues and revokes private links, for players who have no account and want none."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction
from django.urls import reverse

from salad_league.accounts.models import User
from salad_league.clubs.models import Club, Player, PlayerLink
from salad_league.clubs.services import audit
from salad_league.core.addresses import absolute_url
from salad_league.core.ids import digest, new_secret


@dataclass(frozen=True)
class IssuedLink:
    """Carries a new private link. Its secret cannot be had again."""

    link: PlayerLink
    token: str

    @property
    def url(self) -> str:
        return absolute_url(reverse("player-link", args=[self.token]))


def issue_link(player: Player, *, by: User | None) -> IssuedLink:
    """Issues a private link. The player's earlier links go on working."""
    return issue_links(player.club, [player], by=by)[0]


@transaction.atomic
def issue_links(club: Club, players: Sequence[Player], *, by: User | None) -> list[IssuedLink]:
    """Issues a private link for each of these players of the club."""
    tokens = [(player, new_secret()) for player in players]
    issued = [IssuedLink(PlayerLink(player=who, digest=digest(key)), key) for who, key in tokens]
    PlayerLink.objects.bulk_create(each.link for each in issued)
    audit.record_each(club, by, "link.issued", players)
    return issued


@transaction.atomic
def revoke_links(player: Player, *, by: User | None) -> None:
    if player.links.all().delete()[0]:
        audit.record(player.club, by, "links.revoked", player)
