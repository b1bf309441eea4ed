from collections.abc import Collection
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from salad_league.accounts.models import ApiToken, OneTimeLink, User
from salad_league.core.ids import digest


class Visitor(NamedTuple):
    data: dict[str, Any]  # their session's
    user: User | None


def user_of(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def sessions_by_key(keys: Collection[str]) -> dict[str, Visitor]:
    """Many at once. It leaves out any that Django would end or renew on its next request."""
    store = SessionStore()
    current = Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now())
    sessions = {key: store.decode(data) for key, data in current.values_list("pk", "session_data")}
    named = [data[SESSION_KEY] for data in sessions.values() if SESSION_KEY in data]
    users = {str(user.pk): user for user in User.objects.filter(pk__in=named, is_active=True)}
    found = {k: Visitor(data, users.get(data.get(SESSION_KEY, ""))) for k, data in sessions.items()}
    return {key: visitor for key, visitor in found.items() if _still_holds(visitor)}


def _still_holds(visitor: Visitor) -> bool:
    data, user = visitor
    if user is None:
        return SESSION_KEY not in data
    is_known_backend = data.get(BACKEND_SESSION_KEY) in settings.AUTHENTICATION_BACKENDS
    password_then = data.get(HASH_SESSION_KEY, "")
    return is_known_backend and constant_time_compare(password_then, user.get_session_auth_hash())


def has_operator() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def find_login_link(secret: str) -> OneTimeLink | None:
    return _live_links(secret).filter(user__is_active=True).select_related("user").first()


def find_setup_link(secret: str) -> OneTimeLink | None:
    return None if has_operator() else _live_links(secret).filter(user=None).first()


def find_token(secret: str) -> ApiToken | None:
    tokens = ApiToken.objects.filter(digest=digest(secret), user__is_active=True)
    return tokens.select_related("user").first()


def _live_links(secret: str) -> QuerySet[OneTimeLink]:
    return OneTimeLink.objects.filter(digest=digest(secret), expires_at__gt=timezone.now())
