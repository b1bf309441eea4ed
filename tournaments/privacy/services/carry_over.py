"""Carries a club's privacy over when an older copy of it is restored."""

from dataclasses import dataclass
from typing import Self

from django.db.models import Q, QuerySet

from salad_league.clubs.mail.models import Mailbox
from salad_league.clubs.mail.services import contacts
from salad_league.clubs.models import Club, FormerId, Player
from salad_league.clubs.services.clubs import update_club
from tournaments.privacy.services.anonymising import anonymise_player


@dataclass(frozen=True)
class Privacy:
    """Keeps whichever of two copies shows less. Players are named by their public ids."""

    switched_off: list[str]
    leavers: set[str]
    no_mail: set[str]
    not_sharing: set[str]
    stopped_addresses: set[str]  # their digests

    @classmethod
    def of(cls, club: Club) -> Self:
        stopped = Mailbox.objects.filter(club=club, stopped=True)
        return cls(
            [name for name in ("is_public", "is_listed", "is_indexed") if not getattr(club, name)],
            _ids(club.players.exclude(anonymised_at=None)),
            _ids(club.players.filter(contact__wants_mail=False)),
            _ids(club.players.exclude(contact__shared_with_table=True)),
            set(stopped.values_list("digest", flat=True)),
        )

    def leavers_in(self, club: Club) -> QuerySet[Player]:
        return _named(club, self.leavers)

    def apply(self, club: Club) -> None:
        for player in self.leavers_in(club):
            anonymise_player(player, by=None)
        for player in _named(club, self.no_mail):
            contacts.change_own_contact(player, by=None, wants_mail=False)
        for player in _named(club, self.not_sharing).filter(contact__shared_with_table=True):
            contacts.change_own_contact(player, by=None, shared_with_table=False)
        for digest in self.stopped_addresses:
            contacts.set_stopped(Mailbox.objects.get_or_create(club=club, digest=digest)[0], True)
        update_club(club, by=None, **dict.fromkeys(self.switched_off, False))


def _ids(players: QuerySet[Player]) -> set[str]:
    """Returns their public ids, with those of the duplicates that were merged into them."""
    former = FormerId.objects.filter(player__in=players).values_list("public_id", flat=True)
    return {*players.values_list("public_id", flat=True), *former}


def _named(club: Club, ids: set[str]) -> QuerySet[Player]:
    merged = FormerId.objects.filter(public_id__in=ids).values("player")
    return club.players.filter(Q(public_id__in=ids) | Q(pk__in=merged), anonymised_at=None)
