"""Tells a player by letter that it is their turn in an online game with a day's clock."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.db.models.functions import Length
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from games.models import Game, OnlineGame, Seat
from games.models.online import DAY
from games.online.queries.state import sitting_url, state_of, table_of
from salad_league.accounts.models import User
from salad_league.clubs.mail.services import outbox
from salad_league.core.db.locking import lock
from salad_league.core.jobs.workers import for_each
from tournaments.notifications.queries import readers_of
from tournaments.notifications.services import letters

TURN = "turn"
# An open page proves nothing, since it may lie in a pocket. Whoever is looking has played by then.
NOT_LOOKING_AFTER = timedelta(minutes=3)


def send_turn_notices() -> None:
    if not settings.MAIL_CONFIGURED:
        return
    now = timezone.now()
    waiting = OnlineGame.objects.filter(
        due_at__gt=now, clock=DAY, moved_at__lt=now - NOT_LOOKING_AFTER
    ).alias(move=Length("plays") / 2)
    for_each(waiting.exclude(told_at_move=F("move")), _tell)


@transaction.atomic
def _tell(seen: OnlineGame) -> None:
    table = table_of(lock(Game(pk=seen.pk)))
    if table.plays != seen.plays or table.told_at_move == table.moves or not table.due_at:
        return
    table.told_at_move = table.moves
    table.save(update_fields=["told_at_move"])
    seat = table.game.seats.all()[state_of(table).turn or 0]
    if seat.player:
        club, topic = seat.player.club, f"{TURN}:{table.game.public_id}:"
        letters.recall_topic(topic)  # an earlier turn's, if it was held up
        with timezone.override(club.zone):
            readers = readers_of(club, [seat.player])
            drafts = letters.drafts_to(
                readers, f"{topic}{table.moves}", lambda _p: _text(table, seat)
            )
        outbox.post(club, TURN, drafts, expires_at=table.due_at)
    elif account := _account_at(table, seat):
        with translation.override(account.language or settings.LANGUAGE_CODE):
            outbox.post_to_account(account, account.email, *_text(table, seat))


def _account_at(table: OnlineGame, seat: Seat) -> User | None:
    """Finds who sits there in a friends' game, if they signed in and confirmed their address."""
    keys = table.keys.filter(position=seat.position).values_list("key", flat=True)
    return User.objects.filter(
        public_id__in=[key.removeprefix("user:") for key in keys],
        is_active=True,
        emailaddress__verified=True,
        emailaddress__email=F("email"),
    ).first()


def _text(table: OnlineGame, seat: Seat) -> tuple[str, str]:
    facts = {"table": table, "seat": seat, "page": sitting_url(table.game)}
    return _("It is your turn"), render_to_string("notifications/turn.txt", facts).strip()
