"""Sets a round's dates and a table's deadline, and writes to the tables that are still out."""

from datetime import date, datetime, time, timedelta
from typing import Literal

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.models import Game
from games.scoring.services.games import move_games
from salad_league.accounts.models import User
from salad_league.clubs.mail.services import outbox
from salad_league.clubs.models import not_hidden
from salad_league.core.addresses import absolute_url
from salad_league.core.db.locking import lock
from salad_league.core.errors import Conflict, Invalid
from salad_league.core.jobs.workers import for_each
from salad_league.core.validation import assign
from tournaments.common.queries.rounds import games_of
from tournaments.common.services import lock_in_play, lock_round, log_round
from tournaments.home_leagues.queries import TableOut, games_out, tables_out
from tournaments.models import Round
from tournaments.notifications.queries import Recipient
from tournaments.notifications.services import letters

HOME_TABLE = "home_table"
REMIND_AHEAD = timedelta(days=3)
MAX_AHEAD = timedelta(days=366)

Why = Literal["seated", "new_date", "reminder"]  # a table gets a letter


@transaction.atomic
def set_dates(round_: Round, *, by: User | None, **dates: object) -> Round:
    """Sets or clears a round's `starts_at` and `play_by`. Its games follow."""
    tournament, old_deadline = lock_round(round_).tournament, round_.play_by
    if not (changed := assign(round_, dates, ("starts_at", "play_by"))):
        return round_
    games = games_of(tournament).filter(round_number=round_.number)
    _check_dates(round_, games)
    round_.save(update_fields=changed)
    log_round(round_, by, "round.dated", fields=changed)
    if "play_by" in changed:
        # A table that was given longer than the round now has keeps that.
        extended = Q(play_by__gt=max(round_.play_by or date.max, old_deadline or date.max))
        held = games.select_for_update(no_key=True, of=["self"]).order_by("pk")
        games.filter(pk__in=[game.pk for game in held.exclude(extended)]).update(
            play_by=round_.play_by
        )
        recall_letters(round_)
        _write(round_, games_out(round_), "new_date" if old_deadline else "seated")
    if "starts_at" in changed:
        move_games(tournament.club, games, round_.local_start)
    return round_


@transaction.atomic
def extend(round_: Round, game: Game, play_by: date, *, by: User | None) -> Game:
    """Gives one table that is still out a deadline of its own."""
    lock_in_play(round_)
    if not games_out(round_).filter(pk=lock(game).pk).exists():
        raise Conflict("not_out", _("This table has no date to play by, or has played."))
    today = round_.tournament.club.today()
    if not today <= play_by <= today + MAX_AHEAD:
        raise Invalid("invalid", _("Give a day from today to a year ahead."), field="play_by")
    if play_by != game.play_by:
        game.play_by = play_by
        game.save(update_fields=["play_by"])
        log_round(round_, by, "round.table_extended", table=game.table_number, to=str(play_by))
        letters.recall_topic(_topic(round_, game))
        _write(round_, games_out(round_).filter(pk=game.pk), "new_date")
    return game


def tell_tables(round_: Round) -> None:
    """Tells each player of a home round who is at their table, and by when they must play."""
    if round_.play_by:
        _write(round_, games_out(round_), "seated")


@transaction.atomic
def remind(round_: Round, *, by: User | None) -> int:
    """Reminds the tables still out, at most once a day. Returns how many addresses it reaches."""
    if not settings.MAIL_CONFIGURED:
        raise Conflict("no_mail", _("This site sends no mail. Use the list of those to phone."))
    reached = _write(lock_in_play(round_), games_out(round_), "reminder", once_a_day=True)
    log_round(round_, by, "round.tables_reminded", letters=reached)
    return reached


def send_reminders() -> None:
    """Reminds each table once, a few days before its deadline."""
    if not settings.MAIL_CONFIGURED:
        return
    today = timezone.now().date()  # every club's is within a day of it
    around = (today - timedelta(days=1), today + REMIND_AHEAD + timedelta(days=1))
    soon = Game.objects.filter(not_hidden(), status=Game.Status.PLAYING, play_by__range=around)
    rounds = Round.objects.filter(tables__game__in=soon, status=Round.Status.PUBLISHED)
    for_each(rounds.distinct().select_related("tournament__club"), _remind_those_due)


def recall_letters(round_: Round) -> None:
    letters.recall_topic(_topic(round_))


def _remind_those_due(round_: Round) -> None:
    today = round_.tournament.club.today()
    due = games_out(round_).filter(play_by__range=(today, today + REMIND_AHEAD))
    # A table that was seated within a day has just had its first letter.
    _write(round_, due.filter(created_at__lt=timezone.now() - timedelta(days=1)), "reminder")


def _check_dates(round_: Round, games: QuerySet[Game]) -> None:
    tournament, start = round_.tournament, round_.local_start.date()
    today = tournament.club.today()
    if start < tournament.day:
        message = _("The tournament starts on %(day)s, so a round cannot start before that.")
        raise Invalid("invalid", message % {"day": date_format(tournament.day)}, field="starts_at")
    if round_.starts_at and start > today and games.exclude(status=Game.Status.PLAYING).exists():
        message = _("This round has a result, so its start cannot be in the future.")
        raise Invalid("played_already", message, field="starts_at")
    if round_.play_by and not min(start, today) <= round_.play_by <= max(start, today) + MAX_AHEAD:
        message = _("Give a day from the round's start to a year ahead.")
        raise Invalid("invalid", message, field="play_by")


def _write(round_: Round, games: QuerySet[Game], why: Why, *, once_a_day: bool = False) -> int:
    """Writes to these games' players. The outbox drops a letter whose topic it has had before."""
    if not settings.MAIL_CONFIGURED:
        return 0
    club, is_reminder = round_.tournament.club, why == "reminder"
    occasion = club.today() if once_a_day else "due" if is_reminder else round_.tournament.version
    drafts = [
        _draft(round_, table, reader, address, f"{table.game.play_by}:{occasion}", why)
        for table in tables_out(round_, games)
        for reader in table.players
        for address in reader.addresses
    ]
    in_two_days = datetime.combine(club.today(), time.max, club.zone) + timedelta(days=2)
    return outbox.post(club, HOME_TABLE, drafts, expires_at=in_two_days)


def _draft(
    round_: Round, table: TableOut, reader: Recipient, to: str, occasion: str, why: Why
) -> outbox.Draft:
    tournament, game = round_.tournament, table.game
    page = absolute_url(reverse("home-table", args=[tournament.club.slug, game.public_id]))
    sheet = "" if game.is_online else absolute_url(game.table_path)
    facts = {"table": table, "reader": reader, "why": why, "page": page, "sheet": sheet}
    with translation.override(reader.language):
        headline = _("Reminder") if why == "reminder" else _("Your table")
        subject = letters.subject_for(tournament, headline)
        body = render_to_string("home_leagues/table.txt", facts).strip()
        return outbox.Draft(reader.player, to, f"{_topic(round_, game)}{occasion}", subject, body)


def _topic(round_: Round, game: Game | None = None) -> str:
    of_round = f"home:{round_.tournament.public_id}:{round_.number}:"
    return f"{of_round}{game.public_id}:" if game else of_round
