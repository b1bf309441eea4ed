"""Makes and changes accounts, one-time links and API tokens, outside allauth's own pages."""

from datetime import timedelta

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from salad_league.accounts import queries
from salad_league.accounts.models import ApiToken, OneTimeLink, User
from salad_league.core.addresses import absolute_url
from salad_league.core.errors import Conflict
from salad_league.core.ids import digest, new_secret
from salad_league.core.text import tidy
from salad_league.core.validation import assign, validate

LINK_LIFETIME = timedelta(days=7)


@transaction.atomic
def vouch_for(email: str) -> tuple[User, bool]:
    """Returns the account for an address that the operator names, and whether it had to be locked.

    Without mail anyone can sign up under any address. Such an account loses its password,
    sessions and tokens here, so that only the holder of a login link gets what is granted next.
    """
    email = email.strip().lower()
    user = User.objects.filter(email=email).first()
    if user is None:
        user = User(email=email)
    elif user.is_superuser or _is_verified(user):
        return user, False
    locked = user.pk is not None
    user.set_unusable_password()
    validate(user)
    user.save()
    end_access(user)
    mark_verified(user)
    return user, locked


@transaction.atomic
def end_access(user: User) -> None:
    """Ends the password, and with it the sessions, the tokens and any provider's login.

    The second factor stays, or whoever can read the account's mail would get round it.
    """
    user.set_unusable_password()
    user.save(update_fields=["password"])
    SocialAccount.objects.filter(user=user).delete()
    user.api_tokens.all().delete()
    user.calendar_links.all().delete()


@transaction.atomic
def prove_address(address: EmailAddress, *, name: str, password: str) -> User:
    """Gives the account to whoever got the letter. If they know its password, it was theirs."""
    user: User = address.user
    if User.objects.filter(email__iexact=address.email).exclude(pk=user.pk).exists():
        raise Conflict("address_taken", _("Another account already has this address."))
    if not user.check_password(password):
        end_access(user)
        user.set_password(password)
    user.email = address.email.lower()
    user.save()
    rename(user, name)
    mark_verified(user)
    return user


@transaction.atomic
def reset_password(user: User, password: str) -> None:
    """Sets a password by a letter, which may be the first proof of its address."""
    addresses = EmailAddress.objects.filter(user=user)
    if not _is_verified(user) or addresses.filter(verified=False).exists():
        end_access(user)
    if not addresses.exclude(email=user.email).exists():  # so the letter went to this one
        mark_verified(user)
    user.set_password(password)
    user.save()


@transaction.atomic
def set_password(user: User, password: str) -> None:
    """Sets the password of someone who came by a link from the operator."""
    if not _is_verified(user):
        end_access(user)
    user.set_password(password)
    user.save()
    mark_verified(user)


def rename(user: User, name: str) -> None:
    user.save(update_fields=assign(user, {"name": name}, ["name"]))


def set_language(user: User, language: str) -> None:
    """Sets the language of pages and mail. With none, pages follow the browser, mail the club."""
    user.save(update_fields=assign(user, {"language": language}, ["language"]))


def keep_next_url(user: User, url: str) -> None:
    """Remembers where someone was going, if they must prove their address first."""
    if not _is_verified(user):
        user.next_url = url
        user.save(update_fields=["next_url"])


def take_next_url(user: User) -> str:
    if url := user.next_url:
        user.next_url = ""
        user.save(update_fields=["next_url"])
    return url


def update_user(user: User, **changes: object) -> None:
    """Changes an account, for the site's operators."""
    allowed = ("name", "language", "is_active", "is_superuser")
    user.save(update_fields=assign(user, changes, allowed))


def mark_verified(user: User) -> None:
    EmailAddress.objects.filter(user=user).exclude(email=user.email).delete()
    EmailAddress.objects.update_or_create(
        user=user, email=user.email, defaults={"verified": True, "primary": True}
    )


def _is_verified(user: User) -> bool:
    return bool(EmailAddress.objects.filter(user=user, email=user.email, verified=True).exists())


def issue_login_link(user: User, *, at_computer: bool = False) -> str:
    """Issues a link that sets a password. One made `at_computer` also ends the second factor."""
    return _issue_link(user, "login-link", ends_second_factor=at_computer)


def issue_setup_link() -> str | None:
    """Issues the link that creates the first operator, or returns None if the site has one."""
    return None if queries.has_operator() else _issue_link(None, "setup")


@transaction.atomic
def use_login_link(link: OneTimeLink, *, name: str, password: str) -> User:
    _spend_link(link)
    user = User.objects.get(pk=link.user_id or 0)
    if link.ends_second_factor:
        Authenticator.objects.filter(user=user).delete()
    rename(user, name)
    set_password(user, password)
    return user


@transaction.atomic
def use_setup_link(link: OneTimeLink, *, email: str, name: str, password: str) -> User:
    """Makes the site's first operator."""
    _spend_link(link)
    user, _locked = vouch_for(email)
    Authenticator.objects.filter(user=user).delete()  # this link, too, is made at the computer
    user.is_superuser = True
    rename(user, name)
    set_password(user, password)
    return user


def purge_expired_links() -> None:
    OneTimeLink.objects.filter(expires_at__lt=timezone.now()).delete()


def _issue_link(user: User | None, route: str, **powers: bool) -> str:
    secret = new_secret()
    expires_at = timezone.now() + LINK_LIFETIME
    OneTimeLink.objects.create(user=user, digest=digest(secret), expires_at=expires_at, **powers)
    return absolute_url(reverse(route, args=[secret]))


def _spend_link(link: OneTimeLink) -> None:
    """Uses up a link, which also ends all others to the same account."""
    deleted, _kinds = OneTimeLink.objects.filter(pk=link.pk).delete()
    if not deleted:
        raise Conflict("link_used", _("This link has already been used."))
    OneTimeLink.objects.filter(user=link.user).delete()


def create_token(user: User, name: str, *, read_only: bool = False) -> tuple[ApiToken, str]:
    """Creates a token and returns it with its secret, which cannot be had again."""
    secret = f"salad_{new_secret()}"
    token = ApiToken(user=user, name=tidy(name), read_only=read_only, digest=digest(secret))
    validate(token)
    token.save()
    return token, secret


def revoke_token(token: ApiToken) -> None:
    token.delete()
