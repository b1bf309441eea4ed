"""Accounts made or changed outside allauth's own pages."""

from allauth.account.models import EmailAddress
from django.db import transaction

from salad_league.accounts.models import User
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
    user.api_tokens.all().delete()
    mark_verified(user)
    return user, locked


@transaction.atomic
def set_password(user: User, password: str) -> None:
    """For someone who came by a link from the operator."""
    if not _is_verified(user):
        user.api_tokens.all().delete()  # whoever made them may have borrowed the address
    user.set_password(password)
    user.save()
    mark_verified(user)


def rename(user: User, name: str) -> None:
    user.save(update_fields=assign(user, {"name": name}, ["name"]))


def set_language(user: User, language: str) -> None:
    """For pages and mail. With none, pages follow the browser and mail the club."""
    user.save(update_fields=assign(user, {"language": language}, ["language"]))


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
