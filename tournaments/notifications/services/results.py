"""Sends each player their result when a night is finished."""

from datetime import timedelta
from functools import cache
from typing import cast

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from salad_league.clubs.mail.services import outbox
from salad_league.core.web.languages import current_language
from tournaments.common.queries.entries import entries_of
from tournaments.common.queries.rounds import games_of
from tournaments.models import Entry, Mailing, Tournament
from tournaments.notifications.queries import recipients_of
from tournaments.notifications.services import letters, mailings
from tournaments.standings.queries import standings_of

RESULTS = "results"
PLAYED_LIVE_WITHIN = timedelta(hours=6)
RESULTS_ARE_NEWS_FOR = timedelta(days=7)


def send_results(tournament: Tournament) -> None:
    """Sends the results once, however often the tournament is reopened."""
    if settings.MAIL_CONFIGURED and _was_just_played(tournament):
        readers = recipients_of(tournament, entries_of(tournament))
        mailings.start(Mailing(club=tournament.club, results=tournament), readers, write_to)


def write_to(mailing: Mailing, players: list[int]) -> None:
    night = cast(Tournament, mailing.results)
    # In each language, since a row explains its tie in words.
    own = cache(lambda language: {row.player.pk: row for row in standings_of(night)})
    everyone = own(current_language())
    winners = [row for row in everyone.values() if row.standing.rank <= 3]

    def draft(entry: Entry, address: str) -> outbox.Draft:
        row = own(current_language())[entry.player_id]
        body = letters.write(RESULTS, entry, own=row, winners=winners, field=len(everyone))
        subject = letters.subject_for(night, _("Results"))
        return outbox.Draft(entry.player, address, letters.topic_of(entry), subject, body)

    ranked = entries_of(night).filter(player__in=everyone.keys() & players)
    outbox.post(night.club, RESULTS, letters.drafts_for(recipients_of(night, ranked), draft))


def _was_just_played(tournament: Tournament) -> bool:
    """Tells a live night from one typed in from paper, whose first round came long after."""
    if tournament.rounds.exclude(starts_at=None, play_by=None).exists():  # it spans days
        recently = tournament.club.today() - RESULTS_ARE_NEWS_FOR
        return games_of(tournament).filter(played_on__gte=recently).exists()
    began_on_time = tournament.club.audit_entries.filter(
        subject=tournament.public_id,
        action__in=("round.published", "round.typed_in"),
        created_at__lte=tournament.starts_at + PLAYED_LIVE_WITHIN,
    )
    return timezone.now() < tournament.starts_at + RESULTS_ARE_NEWS_FOR and began_on_time.exists()
