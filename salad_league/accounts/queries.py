from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from salad_league.accounts.models import ApiToken, OneTimeLink, User
from salad_league.core.db.rows import get_or_none
from salad_league.core.ids import digest


def user_of(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def has_operator() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def find_login_link(secret: str) -> OneTimeLink | None:
    return _live_links(secret).filter(user__is_active=True).select_related("user").first()


def find_setup_link(secret: str) -> OneTimeLink | None:
    return None if has_operator() else _live_links(secret).filter(user=None).first()


def find_token(secret: str) -> ApiToken | None:
    tokens = ApiToken.objects.select_related("user")
    return get_or_none(tokens, digest=digest(secret), user__is_active=True)


def _live_links(secret: str) -> QuerySet[OneTimeLink]:
    return OneTimeLink.objects.filter(digest=digest(secret), expires_at__gt=timezone.now())
