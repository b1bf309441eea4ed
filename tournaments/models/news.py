from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from salad_league.clubs.models import Club, Group, Player
from salad_league.core.ids import PublicModel
from salad_league.core.validation import printable
from tournaments.models.seasons import Season


class Post(PublicModel):
    """Holds a piece of news for the club's page, and says who is to be told of it."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="posts")
    subject = models.CharField(_("subject"), max_length=100, validators=[printable])
    text = models.TextField(_("message"), max_length=4000, blank=True)
    # It is for a season's regulars, or for a group, or with neither for the roster.
    season = models.ForeignKey(Season, models.SET_NULL, null=True, blank=True, related_name="+")
    group = models.ForeignKey(Group, models.SET_NULL, null=True, blank=True, related_name="+")
    with_lapsed = models.BooleanField(_("also those with no game for a year"), default=False)
    letters = models.PositiveIntegerField(_("letters"), default=0, editable=False)
    created_at = models.DateTimeField(_("when"), default=timezone.now, editable=False)

    class Meta:
        verbose_name = _("news post")

    def __str__(self) -> str:
        return self.subject

    def get_absolute_url(self) -> str:
        return f"{reverse('news', args=[self.club.slug])}#post-{self.public_id}"


class PhoneCall(models.Model):
    """Ticks off a player who has been phoned about a post."""

    post = models.ForeignKey(Post, models.CASCADE, related_name="calls")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        verbose_name = _("phone call")
        constraints = [models.UniqueConstraint(fields=["post", "player"], name="phoned_once")]

    def __str__(self) -> str:
        return str(self.player)
