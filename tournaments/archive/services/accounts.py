"""Handles people who had accounts at the old site. An archive grants no login, role or player.

Each becomes an absent account: a name for the logs, with no address and no way in.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.translation import gettext as _

from salad_league.accounts.models import User
from salad_league.clubs.mail.models import Contact
from salad_league.clubs.models import Club, Player
from salad_league.core.errors import Invalid
from salad_league.core.ids import new_public_id
from salad_league.core.validation import validate
from tournaments.archive.format.errors import Fault, Record
from tournaments.privacy.queries import absent_domain


@dataclass(frozen=True)
class Absentee:
    """Describes someone to invite back."""

    name: str
    email: str
    role: str
    player: str


class Accounts:
    def __init__(self, owner: User | None, known: Mapping[str, User]) -> None:
        """`known` are this site's accounts that the replaced club knew, by id."""
        self.owner, self.known = owner, known
        self.users: dict[str, User] = {}  # all of these are by the id in the archive
        self.emails: dict[str, str] = {}
        self.roles: dict[str, str] = {}
        self.players: dict[str, str] = {}

    def admit(self, record: Record, club: int) -> User:
        key, email = record["id"], (record["email"] or "").lower()
        if key in self.users:
            raise Fault(_("This id is used twice."), "id")
        if key in self.known:
            user = self.known[key]
        elif self.owner and email == self.owner.email:
            user = self.owner
            user.name = user.name or record["name"]
            user.save(update_fields=["name"])
        else:
            free = new_public_id() if User.objects.filter(public_id=key).exists() else key
            user = User(public_id=free, name=record["name"], is_active=False)
            user.email = new_public_id() + absent_domain(club)
            user.set_unusable_password()
            user.save()
        self.users[key], self.emails[key] = user, email
        return user

    def renamed(self, key: object) -> object:
        """Translates an id in the audit log to the one that this site knows."""
        return self.users[key].public_id if isinstance(key, str) and key in self.users else key

    def forget(self, leaver: Player) -> None:
        """Ties a leaver's absent account to them, so that anonymising them takes its name too."""
        for key, player in self.players.items():
            if player == leaver.public_id and not self.users[key].is_active:
                leaver.user = self.users.pop(key)
                leaver.save(update_fields=["user"])

    def settle(self, club: Club) -> list[Absentee]:
        """Gives the owner their own player. The others' mail goes on to the same address."""
        present = set(club.memberships.values_list("user", flat=True))
        absentees = []
        for key, user in self.users.items():
            player = club.players.filter(
                public_id=self.players.get(key), anonymised_at=None
            ).first()
            if player and not player.user_id:
                self._hand_over(player, key)
            unlinked = player is not None and not player.user_id
            if unlinked or (key in self.roles and user.pk not in present):
                name = str(player) if player and unlinked else ""
                absentees.append(
                    Absentee(user.name, self.emails[key], self.roles.get(key, ""), name)
                )
        return absentees

    def _hand_over(self, player: Player, key: str) -> None:
        user = self.users[key]
        if user == self.owner and not player.club.players.filter(user=user).exists():
            player.user = user
            player.save(update_fields=["user"])
        elif self.emails[key] and not user.is_active:
            contact = Contact.objects.filter(player=player).first() or Contact(player=player)
            contact.email = contact.email or self.emails[key]
            try:
                validate(contact)
            except Invalid:  # an account may have an address that a contact may not
                return
            contact.save()
