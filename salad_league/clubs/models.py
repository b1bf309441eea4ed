from datetime import date
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from salad_league.accounts.models import User
from salad_league.clubs.jobs import models as job_models  # noqa: F401 (Django finds them here)
from salad_league.clubs.mail import models as mail_models  # noqa: F401
from salad_league.core.ids import PublicModel
from salad_league.core.validation import printable
from salad_league.core.web.languages import Language


class Role(models.TextChoices):
    """Lists the roles from least to most trusted. Each may do all that those before it may."""

    MEMBER = "member", _("Member")
    DOOR = "door", _("Door")
    ORGANISER = "organiser", _("Organiser")
    OWNER = "owner", _("Owner")

    def covers(self, other: str) -> bool:
        return _TRUST.index(self) >= _TRUST.index(other)


_TRUST = Role.values
MAX_GROUPS = 200
# Starts the short name of a hidden club, which holds rows on their way into or out of a real one.
HIDDEN = "~"
CURRENCY_SYMBOLS = {"CAD": "$", "USD": "$", "AUD": "$", "NZD": "$", "EUR": "€", "GBP": "£"}


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def known_time_zone(name: str) -> None:
    if name not in time_zones():
        raise ValidationError(_("This is not a time zone. One looks like America/Toronto."))


def not_hidden(path: str = "club__") -> models.Q:
    """Leaves out the rows of hidden clubs, in a query that does not start from a club."""
    return ~models.Q((f"{path}slug__startswith", HIDDEN))


class ClubManager(models.Manager["Club"]):
    def get_queryset(self) -> models.QuerySet["Club"]:
        return super().get_queryset().filter(not_hidden(""))


class Club(models.Model):
    class Confirmation(models.TextChoices):
        DESK = "desk", _("The desk")
        TABLEMATE = "tablemate", _("Another player at the table, or the desk")
        NOBODY = "nobody", _("Nobody: it counts at once")

    name = models.CharField(_("club name"), max_length=80, validators=[printable])
    slug = models.CharField(
        _("short name"),
        max_length=50,
        unique=True,
        validators=[
            RegexValidator(
                r"^[a-z0-9][a-z0-9_-]*\Z", _("Use only small letters, digits and hyphens.")
            )
        ],
    )
    description = models.TextField(_("about the club"), max_length=2000, blank=True)
    town = models.CharField(
        _("town"), max_length=80, blank=True, default="", validators=[printable]
    )
    meets = models.CharField(
        _("when and where you meet"),
        max_length=200,
        blank=True,
        default="",
        validators=[printable],
        help_text=_("Such as “Tuesdays at 7, in the library's basement”."),
    )
    how_to_join = models.TextField(_("how to join"), max_length=1000, blank=True, default="")
    is_public = models.BooleanField(
        _("public"),
        default=True,
        help_text=_(
            "Anyone can see players' names, results and ratings, and register for tournaments. "
            "Otherwise only members can."
        ),
    )
    is_listed = models.BooleanField(
        _("let people find the club on this site"),
        default=False,
        help_text=_("A club that anyone can see is then listed by its name and town."),
    )
    is_indexed = models.BooleanField(
        _("let search engines list the club's pages"),
        default=False,
        help_text=_("A search for a player's name could then find their results."),
    )
    is_trusted = models.BooleanField(
        _("trusted with mail"),
        default=False,
        help_text=_("Until an operator ticks this, the club sends only a few letters a day."),
    )
    confirmation = models.CharField(
        _("who confirms a result sent from a table"),
        max_length=16,
        choices=Confirmation,
        default=Confirmation.DESK,
    )
    time_zone = models.CharField(
        _("time zone"), max_length=64, default="America/Toronto", validators=[known_time_zone]
    )
    language = models.CharField(
        _("club's language"),
        max_length=8,
        choices=Language,
        default=Language.ENGLISH,
        help_text=_(
            "For mail to players who have not chosen one. Everyone reads the pages in their own."
        ),
    )
    currency = models.CharField(
        _("currency"),
        max_length=3,
        choices=[(code, f"{code} ({symbol})") for code, symbol in CURRENCY_SYMBOLS.items()],
        default="CAD",
        help_text=_("For the whole club. Changing it converts no amount."),
    )
    created_at = models.DateTimeField(_("created"), default=timezone.now, editable=False)
    # Of its settings and groups, and of the names of its players and seasons.
    version = models.PositiveIntegerField(default=0, db_default=0, editable=False)

    objects = ClubManager()

    class Meta:
        verbose_name = _("club")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.slug])

    @property
    def name_and_town(self) -> str:
        return f"{self.name} {self.town}"

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def today(self) -> date:
        return timezone.localdate(timezone=self.zone)


class Membership(PublicModel):
    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(_("role"), max_length=16, choices=Role, default=Role.MEMBER)

    class Meta:
        verbose_name = _("membership")
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="one_role_per_club")]

    def __str__(self) -> str:
        return f"{self.user} ({self.get_role_display()})"


class Player(PublicModel):
    """Represents someone who plays at a club. Names repeat, and an account is optional."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="players")
    name = models.CharField(_("name"), max_length=80, validators=[printable])
    nickname = models.CharField(
        _("known as"),
        max_length=40,
        blank=True,
        validators=[printable],
        help_text=_("Tells namesakes apart, such as “senior”. Shown wherever the name is."),
    )
    user = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="players")
    created_at = models.DateTimeField(_("added"), default=timezone.now, editable=False)
    anonymised_at = models.DateTimeField(_("anonymised"), null=True, blank=True, editable=False)

    class Meta:
        verbose_name = _("player")
        constraints = [
            models.UniqueConstraint(fields=["club", "user"], name="one_player_per_user_and_club")
        ]

    def __str__(self) -> str:
        return f"{self.name} ({self.nickname})" if self.nickname else self.name

    def get_absolute_url(self) -> str:
        return reverse("player", args=[self.club.slug, self.public_id])


class Group(PublicModel):
    """Names a set of players. A page or a tournament makes it a category, a division or a team."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="groups")
    name = models.CharField(_("name"), max_length=40, validators=[printable])

    class Meta:
        verbose_name = _("group")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("group", args=[self.club.slug, self.public_id])


class GroupMember(models.Model):
    group = models.ForeignKey(Group, models.CASCADE, related_name="members")
    player = models.ForeignKey(Player, models.CASCADE, related_name="in_groups")

    class Meta:
        verbose_name = _("member of a group")
        verbose_name_plural = _("members of a group")
        constraints = [models.UniqueConstraint(fields=["group", "player"], name="in_a_group_once")]

    def __str__(self) -> str:
        return str(self.player)


class FormerId(PublicModel):
    """Keeps the id of a duplicate merged into this player, since links and events still hold it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="former_ids")

    def __str__(self) -> str:
        return self.public_id


class PlayerLink(PublicModel):
    """Holds a secret that acts as one player, in a browser or as an API token."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="links")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    class Meta:
        verbose_name = _("private link")

    def __str__(self) -> str:
        return str(self.player)


class Invitation(PublicModel):
    """Holds a secret link that gives one person a role, and perhaps an existing player's games."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="invitations")
    role = models.CharField(_("role"), max_length=16, choices=Role, default=Role.MEMBER)
    player = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="+")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    expires_at = models.DateTimeField(_("expires"))

    class Meta:
        verbose_name = _("invitation")

    def __str__(self) -> str:
        return f"{self.club}: {self.get_role_display()}"


class AuditEntry(models.Model):
    """Records who changed what. It holds ids and never names, so it outlives renaming."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="audit_entries")
    actor = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    action = models.CharField(_("action"), max_length=40)
    subject = models.CharField(_("subject"), max_length=50, db_index=True)
    data = models.JSONField(_("details"), default=dict)
    created_at = models.DateTimeField(_("when"), default=timezone.now)

    class Meta:
        verbose_name = _("audit entry")
        verbose_name_plural = _("audit log")

    def __str__(self) -> str:
        return f"{self.action} {self.subject}"
