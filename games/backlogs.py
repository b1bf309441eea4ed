"""Reports the background work of games that is waiting."""

from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Ladder, RatingPreview, Review
from games.online.queries.state import online_games
from salad_league.clubs.jobs.queries import Backlog


def backlogs() -> list[Backlog]:
    stale = Ladder.objects.filter(stale_on__isnull=False)
    turns = online_games().filter(due_at__lte=timezone.now())
    reviews = Review.objects.filter(mistakes__isnull=True)
    return [
        Backlog(_("Clubs whose ratings are out of date"), stale, "stale_on__isnull=False"),
        Backlog(_("Rating previews"), RatingPreview.objects.filter(ready=False), "ready__exact=0"),
        Backlog(_("Turns for a bot to play"), turns, "due_at__isnull=False"),
        Backlog(_("Reviews to write"), reviews, "mistakes__isnull=True"),
    ]
