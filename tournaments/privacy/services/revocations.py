"""Keeps ended what has been ended since a backup, when the site goes back to it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.db.models import Model, Q
from django.utils.translation import gettext as _

from salad_league.accounts.models import ApiToken, OneTimeLink, User
from salad_league.clubs.mail.models import CalendarLink
from salad_league.clubs.models import Club, Invitation, Membership, PlayerLink, Role
from salad_league.clubs.services import members
from salad_league.core.errors import Refusal
from tournaments.models import Fork
from tournaments.players.journal import rows_of
from tournaments.privacy.services.account_deletion import delete_account
from tournaments.privacy.services.carry_over import Privacy

SECRETS = (ApiToken, CalendarLink, Invitation, OneTimeLink, PlayerLink, SocialAccount)
_LAST_KEYS = {
    "sqlite": "SELECT name, seq FROM sqlite_sequence",
    "postgresql": "SELECT replace(sequencename, '_id_seq', ''), coalesce(last_value, 0) "
    "FROM pg_sequences WHERE schemaname = current_schema()",
}


class Revocations:
    """Reads the database that is being replaced. `apply` then runs on the backup."""

    def __init__(self) -> None:
        self.privacy = {
            (club.slug, club.created_at): Privacy.of(club) for club in Club.objects.all()
        }
        self.users = User.objects.in_bulk(field_name="public_id")
        self.factors: dict[int, list[Authenticator]] = defaultdict(list)
        for factor in Authenticator.objects.all():
            self.factors[factor.user_id].append(factor)
        self.proven = set(EmailAddress.objects.filter(verified=True).values_list("user", "email"))
        self.roles = dict(Membership.objects.values_list("public_id", "role"))
        self.sessions = set(Session.objects.values_list("pk", flat=True))
        self.keys: dict[type[Model], set[int]] = {
            model: set(rows_of(model).values_list("pk", flat=True))
            for model in (User, Membership, *SECRETS)
        }
        self.last_keys, self.forks = _last_keys(), _forks()

    @transaction.atomic
    def apply(self) -> list[str]:
        """Gives what could not be carried over. Another site's database changes nothing."""
        for club in Club.objects.all():
            if privacy := self.privacy.get((club.slug, club.created_at)):
                privacy.apply(club)
        users = [user for user in User.objects.all() if user.public_id in self.users]
        if not users:
            return []
        outdated = [user for user in users if _is_older(user, self.users[user.public_id])]
        for user in outdated:
            self._take_credentials(user)
        for model in SECRETS:
            for row in self._deleted(model):
                row.delete()
        for session in Session.objects.all():
            if session.pk not in self.sessions:
                session.delete()
        notes = list(self._end_roles_and_accounts())
        for user in outdated:
            self._take_address(user)  # last, since a deleted account may have held it
        return notes

    def _take_credentials(self, user: User) -> None:
        replaced = self.users[user.public_id]
        # With the date, or going back a second time would take these for the older ones.
        user.password, user.last_login = replaced.password, replaced.last_login
        user.is_active &= replaced.is_active
        others = User.objects.filter(is_superuser=True).exclude(pk=user.pk)
        user.is_superuser &= replaced.is_superuser or not others.exists()
        user.save()
        Authenticator.objects.filter(user=user).delete()
        for factor in self.factors[replaced.pk]:
            Authenticator.objects.create(user=user, type=factor.type, data=factor.data)

    def _take_address(self, user: User) -> None:
        """Keeps a changed address, so that the old mailbox cannot reset the password."""
        replaced = self.users[user.public_id]
        if not User.objects.filter(email=replaced.email).exists():
            User.objects.filter(pk=user.pk).update(email=replaced.email)
            EmailAddress.objects.filter(Q(user=user) | Q(email=replaced.email)).delete()
            verified = (replaced.pk, replaced.email) in self.proven
            EmailAddress.objects.create(
                user=user, email=replaced.email, primary=True, verified=verified
            )

    def _end_roles_and_accounts(self) -> Iterator[str]:
        removed = self._deleted(Membership)
        for membership in Membership.objects.select_related("club", "user"):
            role = Role(self.roles.get(membership.public_id, membership.role))
            try:
                if membership in removed:
                    members.remove_member(membership, by=None)
                elif not role.covers(membership.role):
                    members.change_role(membership, role, by=None)
            except Refusal:
                note = _("%(name)s is an owner of %(club)s again, since it had no other.")
                yield note % {"name": membership.user, "club": membership.club}
        for user in self._deleted(User):
            try:
                delete_account(user, anonymise=False)
            except Refusal:
                note = _("The deleted account of %(name)s is back, as the only owner or operator.")
                yield note % {"name": user}

    def _deleted(self, model: type[Model]) -> list[Any]:
        """Finds the rows that both databases once had, and that the replaced one has no more.

        A key names the same row in both only as far as a fork that one of them lacks.
        """
        ours = _forks()
        apart = [(ours | self.forks)[fork] for fork in ours.keys() ^ self.forks.keys()]
        last = min(keys.get(model._meta.db_table, 0) for keys in (self.last_keys, *apart))
        shared = rows_of(model).filter(pk__lte=last)
        return [row for row in shared if row.pk not in self.keys[model]]


def mark_fork() -> None:
    """Notes, in a backup that has just been put in place, where its history ends."""
    Fork.objects.create(last_keys=_last_keys())


def _last_keys() -> dict[str, int]:
    with connection.cursor() as cursor:
        return dict(cursor.execute(_LAST_KEYS[connection.vendor]))


def _forks() -> dict[str, dict[str, int]]:
    return dict(Fork.objects.values_list("public_id", "last_keys"))


def _is_older(user: User, replaced: User) -> bool:
    return (replaced.last_login or user.date_joined) >= (user.last_login or user.date_joined)
