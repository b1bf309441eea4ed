from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from salad_league.core.ids import PublicModel
from salad_league.core.validation import printable
from salad_league.core.web.languages import Language


class UserManager(BaseUserManager["User"]):
    def create_user(self, email: str, password: str | None = None, **fields: Any) -> "User":
        user = self.model(email=email.lower(), **fields)
        user.set_password(password)
        user.save()
        return user

    def create_superuser(self, email: str, password: str | None = None, **fields: Any) -> "User":
        return self.create_user(email, password, is_superuser=True, **fields)


class User(PublicModel, AbstractBaseUser, PermissionsMixin):
    """Holds a login. A superuser is an operator of the site, and an owner of each of its clubs."""

    email = models.EmailField(_("email address"), unique=True)
    name = models.CharField(_("name"), max_length=80, blank=True, validators=[printable])
    language = models.CharField(_("language"), max_length=8, choices=Language, blank=True)
    is_active = models.BooleanField(_("active"), default=True)
    date_joined = models.DateTimeField(_("joined"), default=timezone.now)
    # The page, such as an invitation, that they were on their way to when asked to prove their
    # address. They may do that in another browser.
    next_url = models.TextField(blank=True, default="", db_default="", editable=False)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "email"
    EMAIL_FIELD = "email"

    class Meta:
        verbose_name = _("user")
        constraints = [models.UniqueConstraint(Lower("email"), name="user_email_in_any_case")]

    def __str__(self) -> str:
        return self.name or self.email

    @property
    def is_staff(self) -> bool:
        """Admits only operators to the admin, since it shows every club."""
        return self.is_superuser


class OneTimeLink(models.Model):
    """Sets the password of `user`, or with no user creates the first operator."""

    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="one_time_links")
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()
    # Only a link that was made at the site's own computer may do so.
    ends_second_factor = models.BooleanField(default=False, db_default=False)

    def __str__(self) -> str:
        return f"One-time link {self.pk}"


class ApiToken(PublicModel):
    """Acts as its user. The secret is shown once and never stored."""

    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    name = models.CharField(_("name"), max_length=80, validators=[printable])
    read_only = models.BooleanField(_("read-only"), default=False)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    class Meta:
        verbose_name = _("API token")

    def __str__(self) -> str:
        return self.name


class KeptAnswer(models.Model):
    """Stores the answer to a write that carried an Idempotency-Key, for when it is sent again."""

    credential = models.CharField(max_length=40)
    key = models.CharField(max_length=255)
    fingerprint = models.CharField(max_length=64)
    status = models.PositiveSmallIntegerField(null=True)
    body = models.JSONField(null=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["credential", "key"], name="one_answer_per_key")
        ]

    def __str__(self) -> str:
        return self.key
