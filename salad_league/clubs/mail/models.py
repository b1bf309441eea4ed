"""Stores players' contact details and the outbox. None of it ever grants a player or a role."""

from django.core.validators import RegexValidator
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from salad_league.accounts.models import User
from salad_league.core.ids import PublicModel, new_secret
from salad_league.core.validation import printable
from salad_league.core.web.languages import Language

dialable = RegexValidator(
    r"^\+?[ ().-]*([0-9][ ().-]*){3,}(x ?[0-9]+)?\Z",
    _("Give a number such as 613 555 0142, with any extension after an x."),
)
# Quoted names and bare IP addresses are valid, but only mischief uses them.
plain_address = RegexValidator(
    r'["\[\\]|=\?', _("Enter a valid email address."), inverse_match=True
)


class ContactDetails(models.Model):
    email = models.EmailField(_("email address"), blank=True, validators=[printable, plain_address])
    phone = models.CharField(_("phone number"), max_length=30, blank=True, validators=[dialable])

    class Meta:
        abstract = True


class Contact(ContactDetails):
    """Holds a player's address and phone number, for them, the organisers and whom they allow."""

    player = models.OneToOneField("clubs.Player", models.CASCADE, related_name="contact")
    wants_mail = models.BooleanField(_("wants mail"), default=True)
    # Only the player sets this. It shows both details to their table in a home league.
    shared_with_table = models.BooleanField(_("shown to their table"), default=False)

    class Meta:
        verbose_name = _("contact details")
        verbose_name_plural = _("contact details")

    def __str__(self) -> str:
        return str(self.player)


class Mailbox(PublicModel):
    """Records whether an address wants a club's mail. It outlives the address, and omits it."""

    club = models.ForeignKey("clubs.Club", models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, editable=False)
    # Every letter carries it, so it cannot be kept as a digest.
    secret = models.CharField(max_length=64, unique=True, default=new_secret, editable=False)
    stopped = models.BooleanField(_("opted out"), default=False)
    confirmed = models.BooleanField(_("address confirmed"), default=False)

    class Meta:
        verbose_name = _("mailbox")
        verbose_name_plural = _("mailboxes")
        constraints = [
            models.UniqueConstraint(fields=["club", "digest"], name="one_mailbox_per_address")
        ]

    def __str__(self) -> str:
        return self.public_id


class Letter(PublicModel):
    """Holds one mail to one address: from a club to a player, or from the site to an account."""

    class Status(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        SENT = "sent", _("Sent")
        FAILED = "failed", _("Failed")
        DROPPED = "dropped", _("No longer wanted")

    mailbox = models.ForeignKey(Mailbox, models.CASCADE, null=True, related_name="letters")
    player = models.ForeignKey("clubs.Player", models.CASCADE, null=True, related_name="letters")
    account = models.ForeignKey(User, models.CASCADE, null=True, related_name="letters")
    kind = models.CharField(_("kind"), max_length=16)
    topic = models.CharField(_("topic"), max_length=100)
    to = models.EmailField(_("to"))
    reply_to = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    language = models.CharField(
        _("language"), max_length=8, choices=Language, default=Language.ENGLISH
    )
    subject = models.TextField(_("subject"))
    body = models.TextField(_("text"))
    status = models.CharField(_("status"), max_length=16, choices=Status, default=Status.WAITING)
    attempts = models.PositiveSmallIntegerField(_("attempts"), default=0)
    error = models.CharField(_("last error"), max_length=300, blank=True)
    created_at = models.DateTimeField(_("written"), default=timezone.now, db_index=True)
    due_at = models.DateTimeField(_("next attempt"), default=timezone.now)
    expires_at = models.DateTimeField(_("of no use after"), null=True, blank=True)

    class Meta:
        verbose_name = _("letter")
        verbose_name_plural = _("outbox")
        constraints = [
            models.UniqueConstraint(fields=["kind", "topic", "mailbox"], name="each_letter_once")
        ]
        indexes = [
            models.Index(fields=["due_at"], condition=Q(status="waiting"), name="letters_due")
        ]

    def __str__(self) -> str:
        return self.subject


class MailCount(models.Model):
    """Counts the letters sent on a day under one allowance. Deleting a letter leaves the count."""

    day = models.DateField()
    allowance = models.CharField(max_length=80)
    letters = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["day", "allowance"], name="one_count_per_allowance")
        ]

    def __str__(self) -> str:
        return f"{self.day} {self.allowance}"


class CalendarLink(PublicModel):
    """Holds a secret that reads calendars while its account or private link can see the club."""

    club = models.ForeignKey("clubs.Club", models.CASCADE, related_name="calendar_links")
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="calendar_links")
    link = models.OneToOneField("clubs.PlayerLink", models.CASCADE, null=True, related_name="+")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    class Meta:
        verbose_name = _("calendar address")
        verbose_name_plural = _("calendar addresses")
        constraints = [
            models.UniqueConstraint(fields=["club", "user"], name="one_calendar_per_user_and_club"),
            models.CheckConstraint(
                condition=Q(user=None, link__isnull=False) | Q(user__isnull=False, link=None),
                name="calendar_has_one_holder",
            ),
        ]

    def __str__(self) -> str:
        return str(self.user or self.link)
