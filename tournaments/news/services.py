"""Posts news, mails it, and ticks off those who have been phoned."""

from datetime import timedelta
from functools import cache
from typing import cast

from django.conf import settings
from django.db import transaction
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from salad_league.accounts.models import User
from salad_league.clubs.mail.services import outbox
from salad_league.clubs.models import Club, Group, Player
from salad_league.clubs.queries import by_name
from salad_league.clubs.services import audit, players
from salad_league.core.addresses import absolute_url
from salad_league.core.db.locking import lock
from salad_league.core.errors import Conflict, Invalid
from salad_league.core.validation import assign
from salad_league.core.web.languages import current_language
from tournaments.models import Mailing, Post, Season
from tournaments.news.queries import audience_of
from tournaments.notifications.queries import readers_of
from tournaments.notifications.services import letters, mailings
from tournaments.notifications.services.messages import check_allowance

NEWS = "news"
MAX_POSTS_A_DAY = 50
WORTH_SENDING_FOR = timedelta(days=7)


@transaction.atomic
def publish(
    club: Club,
    subject: str,
    text: str = "",
    *,
    mail: bool = False,
    season: Season | None = None,
    group: Group | None = None,
    with_lapsed: bool = False,
    by: User | None,
) -> Post:
    """Posts news. With `mail` it also writes to whoever gets mail, where the site sends any."""
    post = Post(club=lock(club), season=season, group=group, with_lapsed=with_lapsed)
    assign(post, {"subject": subject, "text": text.strip()}, ("subject", "text"))
    if season and not season.regulars.filter(is_spare=False, season__club=club).exists():
        raise Invalid("no_regulars", _("That season has no regulars."), field="season")
    if season and group:
        raise Invalid("two_audiences", _("Name a season or a group, and not both."), field="group")
    if group and not club.groups.filter(pk=group.pk, members__isnull=False).exists():
        raise Invalid("no_members", _("That group has no players."), field="group")
    today = club.posts.filter(created_at__gt=post.created_at - timedelta(days=1))
    if today.count() >= MAX_POSTS_A_DAY:
        message = _("A club can post news %(most)d times in 24 hours.")
        raise Conflict("too_many_posts", message % {"most": MAX_POSTS_A_DAY})
    audit.record(club, by, "news.posted", post)
    readers = audience_of(post) if mail and settings.MAIL_CONFIGURED else []
    post.letters = mailings.count_letters(readers)
    post.save()
    if post.letters:
        check_allowance(club, post.letters)
        mailings.start(Mailing(club=club, post=post), readers, write_to)
        audit.record(club, by, "news.mailed", post, letters=post.letters)
    return post


@transaction.atomic
def take_down(post: Post, *, by: User | None) -> None:
    """Deletes a post, and drops its letters that have not gone yet."""
    lock(post).mailings.all().delete()  # which waits for a step that is being written
    letters.recall_topic(_topic(post))
    audit.record(post.club, by, "news.taken_down", post)
    post.delete()


@transaction.atomic
def set_phoned(post: Post, player: Player, phoned: bool, *, by: User | None) -> None:
    lock(post)
    players.require_present([player])
    if phoned:
        changed = post.calls.get_or_create(player=player)[1]
    else:
        changed = post.calls.filter(player=player).delete()[0] > 0
    if changed:
        action = "news.phoned" if phoned else "news.not_phoned"
        audit.record(post.club, by, action, player, post=post.public_id)


def write_to(mailing: Mailing, players: list[int]) -> None:
    post = cast(Post, mailing.post)
    facts = {"post": post, "page": absolute_url(post.club.get_absolute_url())}
    body_in = cache(lambda language: render_to_string("news/post.txt", facts).strip())
    readers = readers_of(post.club, by_name(post.club.players.filter(pk__in=players)))
    drafts = letters.drafts_to(
        readers, _topic(post), lambda _player: (post.subject, body_in(current_language()))
    )
    outbox.post(post.club, NEWS, drafts, expires_at=post.created_at + WORTH_SENDING_FOR)


def _topic(post: Post) -> str:
    return f"{NEWS}:{post.public_id}"
