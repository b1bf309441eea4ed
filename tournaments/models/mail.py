from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from salad_league.accounts.models import User
from salad_league.clubs.mail.models import ContactDetails
from salad_league.clubs.models import Club
from salad_league.core.ids import PublicModel
from salad_league.core.validation import printable
from salad_league.core.web.languages import Language
from tournaments.models.news import Post
from tournaments.models.tournament import Entry, Tournament


class GuestContact(ContactDetails):
    """Holds what a guest gave, on the entry and not the player: anyone can register any name."""

    entry = models.OneToOneField(Entry, models.CASCADE, related_name="guest_contact")
    # Of the link mailed to the address. Nothing more is sent there until it is followed.
    digest = models.CharField(max_length=64, blank=True, db_index=True, editable=False)
    confirmed = models.BooleanField(_("address confirmed"), default=False)
    language = models.CharField(max_length=8, choices=Language, blank=True, editable=False)

    class Meta:
        verbose_name = _("guest's contact details")
        verbose_name_plural = _("guests' contact details")

    def __str__(self) -> str:
        return str(self.entry)


class Message(PublicModel):
    """Holds an organiser's words to everyone who has entered."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="messages")
    subject = models.CharField(_("subject"), max_length=100, validators=[printable])
    text = models.TextField(_("message"), max_length=4000)
    letters = models.PositiveIntegerField(_("letters"), default=0, editable=False)
    created_at = models.DateTimeField(_("when"), default=timezone.now, editable=False)

    class Meta:
        verbose_name = _("message to entrants")
        verbose_name_plural = _("messages to entrants")

    def __str__(self) -> str:
        return self.subject


class Mailing(models.Model):
    """Lists who is still to be written to about one post, message or finished tournament."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="+")
    post = models.ForeignKey(Post, models.CASCADE, null=True, related_name="mailings")
    message = models.ForeignKey(Message, models.CASCADE, null=True, related_name="+")
    results = models.ForeignKey(Tournament, models.CASCADE, null=True, related_name="+")
    reply_to = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    players = models.JSONField(default=list)  # their keys

    class Meta:
        verbose_name = _("mailing being written")
        verbose_name_plural = _("mailings being written")

    def __str__(self) -> str:
        return str(self.post or self.message or self.results)
