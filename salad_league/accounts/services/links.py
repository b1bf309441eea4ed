"""One-time links: the way in that needs neither mail nor a default password."""

from datetime import timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from salad_league.accounts import queries
from salad_league.accounts.models import OneTimeLink, User
from salad_league.accounts.services import users
from salad_league.core.addresses import absolute_url
from salad_league.core.errors import Conflict
from salad_league.core.ids import digest, new_secret

LIFETIME = timedelta(days=7)


def issue_login_link(user: User) -> str:
    return _issue(user, "login-link")


def issue_setup_link() -> str | None:
    """None once the site has an operator."""
    return None if queries.has_operator() else _issue(None, "setup")


@transaction.atomic
def use_login_link(link: OneTimeLink, *, name: str, password: str) -> User:
    _spend(link)
    user = User.objects.get(pk=link.user_id or 0)
    users.rename(user, name)
    users.set_password(user, password)
    return user


@transaction.atomic
def use_setup_link(link: OneTimeLink, *, email: str, name: str, password: str) -> User:
    """Make the site's first operator."""
    _spend(link)
    user, _locked = users.vouch_for(email)
    user.is_superuser = True
    users.rename(user, name)
    users.set_password(user, password)
    return user


def forget_expired_links() -> None:
    OneTimeLink.objects.filter(expires_at__lt=timezone.now()).delete()


def _issue(user: User | None, route: str) -> str:
    secret = new_secret()
    expires_at = timezone.now() + LIFETIME
    OneTimeLink.objects.create(user=user, digest=digest(secret), expires_at=expires_at)
    return absolute_url(reverse(route, args=[secret]))


def _spend(link: OneTimeLink) -> None:
    """Using one link ends all those to the same account."""
    deleted, _kinds = OneTimeLink.objects.filter(pk=link.pk).delete()
    if not deleted:
        raise Conflict("link_used", _("This link has already been used."))
    OneTimeLink.objects.filter(user=link.user).delete()
