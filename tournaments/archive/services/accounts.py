"""Handles people who had accounts at the old site. An archive grants no login, role or player.

Each becomes an absent account: a name for the logs, with no address and no way in.
"""

from dataclasses import dataclass

from django.contrib.auth.hashers import make_password
from django.utils.translation import gettext as _

from salad_league.accounts.models import User
from salad_league.accounts.services import vouch_for
from salad_league.clubs.mail.models import Contact
from salad_league.clubs.models import Club, Player
from salad_league.core.errors import Invalid
from salad_league.core.ids import new_public_id
from salad_league.core.validation import validate
from tournaments.archive.format.errors import Fault, Record
from tournaments.archive.services.exporting import mentioned
from tournaments.privacy.queries import absent_accounts, absent_domain


@dataclass(frozen=True)
class Absentee:
    """Describes someone to invite back."""

    name: str
    email: str
    role: str
    player: str


class Accounts:
    """Changes no account of this site until `show`, since the restore may yet fail."""

    def __init__(self, owner_email: str, old: Club | None) -> None:
        """`old` is the club that is to be replaced. The accounts that it knows stay its own."""
        self.owner_email = owner_email.strip().lower()
        if self.owner_email:  # now, and not after minutes of work
            validate(User(email=self.owner_email, password=make_password(None)))
        self.owner: User | None = None
        self.known: dict[str, User] = {}
        self.leaving: set[str] = set()  # the ids of the absent accounts that go with `old`
        if old:
            self.leaving = set(absent_accounts(old).values_list("public_id", flat=True))
            present = User.objects.filter(mentioned(User, old)).exclude(public_id__in=self.leaving)
            self.known = {user.public_id: user for user in present}
        self.users: dict[str, User] = {}  # all of these are by the id in the archive
        self.emails: dict[str, str] = {}
        self.roles: dict[str, str] = {}
        self.players: dict[str, str] = {}
        self._owner_name = ""

    def admit(self, record: Record, club: int) -> User:
        key, email = record["id"], (record["email"] or "").lower()
        if key in self.users:
            raise Fault(_("This id is used twice."), "id")
        if key in self.known:
            user = self.known[key]
        elif email and email == self.owner_email:
            user = self.owner or User.objects.filter(email=email).first() or _absent("", club)
            self.owner, self._owner_name = user, self._owner_name or record["name"]
        else:
            user = _absent(record["name"], club)
            if key in self.leaving or not User.objects.filter(public_id=key).exists():
                user.public_id = key  # which `show` saves
        self.users[key], self.emails[key] = user, email
        return user

    def is_present(self, key: str) -> bool:
        return self.users[key].is_active or self.users[key] == self.owner

    def show(self, club: Club) -> bool:
        """Gives accounts their ids, and the club its owner. Tells whether that one was locked."""
        User.objects.bulk_update([u for u in self.users.values() if not u.is_active], ["public_id"])
        if not self.owner_email:
            return False
        stand_in = self.owner if self.owner in absent_accounts(club) else None
        if stand_in:
            stand_in.email, stand_in.is_active = self.owner_email, True
            stand_in.save(update_fields=["email", "is_active"])
        self.owner, locked = vouch_for(self.owner_email)
        if not self.owner.name:
            self.owner.name = self._owner_name
            self.owner.save(update_fields=["name"])
        return locked and not stand_in

    def renamed(self, key: object) -> object:
        """Translates an id in the audit log to the one that this site knows."""
        return self.users[key].public_id if isinstance(key, str) and key in self.users else key

    def tie_to_leaver(self, leaver: Player) -> None:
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


def _absent(name: str, club: int) -> User:
    user = User(name=name, email=new_public_id() + absent_domain(club), is_active=False)
    user.set_unusable_password()
    user.save()
    return user
