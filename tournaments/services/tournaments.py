from datetime import date

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.engine.rules import Rules
from games.services.games import relabel_games, store_rules
from games.services.rating_settings import set_rated
from salad_league.accounts.models import User
from salad_league.clubs.models import Club
from salad_league.clubs.services import audit
from salad_league.core.dispatch import nudge
from salad_league.core.errors import Conflict, Invalid
from salad_league.core.locking import lock
from salad_league.core.text import tidy
from salad_league.core.validation import assign
from tournaments.models import Round, Tournament
from tournaments.queries.rounds import games_of
from tournaments.services import letters
from tournaments.services.entries import fill_places, withdraw_leavers
from tournaments.services.guards import lock_unfinished, save_new_version
from tournaments.services.moving import check_move
from tournaments.services.notices import Details, tell_of_change
from tournaments.services.window import with_window_moved

EDITABLE = (
    "name",
    "starts_at",
    "venue",
    "description",
    "registration",
    "registration_opens_at",
    "registration_closes_at",
    "capacity",
    "planned_rounds",
    "format",
    "swiss_reach",
    "top_cut",
    "table_sizes",
    "table_count",
    "round_minutes",
    "measures",
    "missed_round_charge",
    "rated",
)


@transaction.atomic
def create_tournament(
    club: Club, name: str, rules: Rules, *, by: User | None, **settings: object
) -> Tournament:
    tournament = Tournament(club=club, name=tidy(name), ruleset=store_rules(rules))
    assign(tournament, settings, EDITABLE)
    tournament.save()
    audit.record(club, by, "tournament.created", tournament)
    return tournament


@transaction.atomic
def update_tournament(
    tournament: Tournament,
    *,
    by: User | None,
    rules: Rules | None = None,
    ask: bool = False,
    **changes: object,
) -> Tournament:
    """New rules hold for the rounds still to come; a game keeps its own.

    With `ask`, a new date that looks like a slip is refused with a question.
    """
    before, old_day = Details.of(lock(tournament)), tournament.day
    changed = assign(tournament, with_window_moved(tournament, changes), EDITABLE)
    if rules and (ruleset := store_rules(rules)) != tournament.ruleset:
        tournament.ruleset = ruleset
        changed.append("rules")
    if not changed:
        return tournament
    if tournament.planned_rounds < (seated := tournament.rounds.filter(cut_size=None).count()):
        message = _("%(count)d rounds have already been seated.") % {"count": seated}
        raise Invalid("too_few_rounds", message, field="planned_rounds")
    check_move(tournament, old_day, ask=ask)
    save_new_version(tournament)
    audit.record(tournament.club, by, "tournament.changed", tournament, fields=changed)
    tell_of_change(tournament, before)
    if "capacity" in changed:
        fill_places(tournament)
    if "starts_at" in changed:
        relabel_games(
            tournament.club,
            games_of(tournament),
            label=tournament.name,
            played_on=playing_date(tournament),
            start_time=timezone.localtime(tournament.starts_at, tournament.club.zone).time(),
        )
    elif "name" in changed:
        games_of(tournament).update(label=tournament.name)
    if "rated" in changed:  # last: it locks the ladder, and only some of the games before that
        set_rated(tournament.club, games_of(tournament), tournament.rated)
    return tournament


@transaction.atomic
def finish_tournament(tournament: Tournament, *, by: User | None) -> Tournament:
    """It may finish with rounds to spare. Results can still be corrected afterwards."""
    lock_unfinished(tournament)
    if open_round := tournament.rounds.exclude(status=Round.Status.CLOSED).first():
        message = _("Round %(number)d is not closed. Close it, or discard it if it is a draft.")
        raise Conflict("round_open", message % {"number": open_round.number})
    tournament.status = Tournament.Status.FINISHED
    save_new_version(tournament)
    audit.record(tournament.club, by, "tournament.finished", tournament)
    letters.send_results(tournament)
    nudge("salad_league.clubs.tasks.back_up_finished_nights")
    return tournament


@transaction.atomic
def reopen_tournament(tournament: Tournament, *, by: User | None) -> Tournament:
    if lock(tournament).status != Tournament.Status.FINISHED:
        raise Conflict("not_finished", _("This tournament is not finished."))
    started = tournament.rounds.exists()
    tournament.status = Tournament.Status.RUNNING if started else Tournament.Status.OPEN
    save_new_version(tournament)
    audit.record(tournament.club, by, "tournament.reopened", tournament)
    withdraw_leavers(tournament, by=by)
    return tournament


@transaction.atomic
def delete_tournament(tournament: Tournament, *, by: User | None) -> None:
    if games_of(lock(tournament)).exists():
        raise Conflict("has_games", _("A tournament cannot be deleted once a round is published."))
    audit.record(tournament.club, by, "tournament.deleted", tournament)
    before, tournament.status = Details.of(tournament), Tournament.Status.CANCELLED
    tournament.version += 1
    tell_of_change(tournament, before, deleted=True)
    tournament.delete()


def playing_date(tournament: Tournament) -> date:
    """The date that its games carry: the day it starts, or today if it is played early."""
    club = tournament.club
    return min(timezone.localdate(tournament.starts_at, club.zone), club.today())
