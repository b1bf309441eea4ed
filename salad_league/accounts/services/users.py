"""Accounts made or changed outside allauth's own pages."""

from allauth.account.models import EmailAddress
from django.db import transaction
from django.utils.translation import gettext as _

from salad_league.accounts.models import User
from salad_league.core.errors import Conflict
from salad_league.core.validation import assign, validate


@transaction.atomic
def vouch_for(email: str) -> tuple[User, bool]:
    """The account for an address that the operator names, and whether it had to be locked.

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
    """Ends the password and every token. Sessions end with the password that they began under."""
    user.set_unusable_password()
    user.save(update_fields=["password"])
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
    """For someone who came by a link from the operator."""
    if not _is_verified(user):
        end_access(user)
    user.set_password(password)
    user.save()
    mark_verified(user)


def rename(user: User, name: str) -> None:
    user.save(update_fields=assign(user, {"name": name}, ["name"]))


def set_language(user: User, language: str) -> None:
    """For pages and mail. With none, pages follow the browser and mail the club."""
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
    """For the site's operators."""
    allowed = ("name", "language", "is_active", "is_superuser")
    user.save(update_fields=assign(user, changes, allowed))


def mark_verified(user: User) -> None:
    EmailAddress.objects.filter(user=user).exclude(email=user.email).delete()
    EmailAddress.objects.update_or_create(
        user=user, email=user.email, defaults={"verified": True, "primary": True}
    )


def _is_verified(user: User) -> bool:
    return bool(EmailAddress.objects.filter(user=user, email=user.email, verified=True).exists())
