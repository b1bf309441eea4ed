"""Adds a file to a club: all of it or none, and nothing twice."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from games.ratings.queries import latest_starts
from games.scoring.services.games import add_past_games, take_over_games
from salad_league.accounts.models import User
from salad_league.clubs.mail.models import Contact
from salad_league.clubs.mail.services import contacts
from salad_league.clubs.models import Club, Player
from salad_league.clubs.services import audit
from salad_league.core.db.advisory_locks import claim
from salad_league.core.db.bulk import insert_columns
from salad_league.core.db.locking import lock
from salad_league.core.db.steps import long_work
from salad_league.core.errors import Conflict, Invalid
from salad_league.core.spreadsheets.delimited import WrongEncoding
from tournaments.hidden_clubs.services import hidden_club, step_in
from tournaments.models import Alias, Import, Upload
from tournaments.spreadsheets.queries.plans import Plan, plan_players, plan_results
from tournaments.spreadsheets.reading.findings import Choices, Findings, Progress, unwatched
from tournaments.spreadsheets.reading.results import examine_results
from tournaments.spreadsheets.reading.roster import examine_roster, looks_like_roster

BATCH = 2000  # games in a step
PLAYERS_IN_A_STEP = 2500
# What a plan does not outlast, by its name in the audit log. Each takes the club's lock.
UPSETTING = (
    *("player.merged", "player.unmerged", "player.deleted", "player.anonymised"),
    "other_game.deleted",
)
_PLAYER_COLUMNS = ("public_id", "name", "nickname")


class ClubChanged(Conflict):
    """Reports that a plan no longer holds. Nothing of it was stored."""


def read_file(
    job: Import, data: bytes, choices: Choices, progress: Progress = unwatched
) -> Callable[[Club], Plan]:
    """Does the slow reading, with no lock. What it returns is called once, with the club."""
    findings = Findings()
    try:
        if job.kind == Import.Kind.PLAYERS:
            members = examine_roster(data, choices, findings, progress)
            return partial(plan_players, members=members, choices=choices, findings=findings)
        games = examine_results(data, choices, findings, progress, job.club.zone)
        asked = [question for question in findings.questions if question.choice != "columns"]
        unread = findings.doubts and all(question.answer for question in asked)
        if unread and looks_like_roster(data, choices):
            findings = Findings(findings.form, findings.encoding, questions=asked, is_roster=True)
            problem = _(
                "This looks like a roster: it has names and no scores. Import it as one (on the "
                "command line: import-players)."
            )
            findings.refuse(0, problem)
    except Invalid as refusal:
        if isinstance(refusal, WrongEncoding) or choices.encoding:
            findings.encoding = choices.encoding or "unknown"  # so that the preview offers others
        findings.refuse(0, refusal.message)
        games = []
    return partial(plan_results, games=games, choices=choices, findings=findings)


def import_file(
    job: Import,
    data: bytes,
    choices: Choices,
    *,
    dry_run: bool = False,
    progress: Progress = unwatched,
) -> Plan:
    """Imports at once with no preview, for a command. `job` is saved only if it adds anything."""
    with long_work():
        plan_for = read_file(job, data, choices, progress)
        if dry_run:
            (plan := plan_for(job.club)).findings.require_clear()
            return plan
        with claim(claim_name(job.club), wait=True):
            since = last_change(job.club)
            (plan := plan_for(job.club)).findings.require_clear()
            if plan.adds_anything:
                store(job, plan, since, progress)
    return plan


def claim_name(club: Club) -> str:
    """Names the claim under which a club's imports are planned, stored and undone, one by one."""
    return f"import-{club.pk}"


@transaction.atomic
def last_change(club: Club) -> int:
    """Returns the latest audit entry. Whatever takes the club's lock after this has a later one."""
    return int(lock(club).audit_entries.aggregate(last=Max("pk", default=0))["last"])


def store(job: Import, plan: Plan, since: int, progress: Progress) -> None:
    """Stores a plan in a hidden club, step by step, and then moves all of it into the club.

    The caller has held the claim from before the plan was made, and `since` is from then too.
    """
    club, by = job.club, job.created_by
    days = {game.played_on for game in plan.games} or {date.min}
    starts = latest_starts(club, plan.other_game, min(days), max(days))
    with hidden_club(claim_name(club)) as hidden:
        for start in range(0, len(plan.names.new), PLAYERS_IN_A_STEP):
            with step_in(hidden):
                _stage_players(hidden, plan.names.new[start : start + PLAYERS_IN_A_STEP])
        new = {player.pk for player in plan.names.new}
        reached = [contact for contact in plan.contacts if contact.player.pk in new]
        for start in range(0, len(reached), PLAYERS_IN_A_STEP):
            with step_in(hidden):
                Contact.objects.bulk_create(reached[start : start + PLAYERS_IN_A_STEP])
        for start in range(0, len(plan.games), BATCH):
            progress("storing", start, len(plan.games))
            with step_in(hidden):
                _require_plan_holds(job, plan, since)
                batch = plan.games[start : start + BATCH]
                add_past_games(hidden, batch, plan.other_game, starts=starts, by=by)
        with step_in(hidden):
            _require_plan_holds(job, plan, since)
            known = [contact for contact in plan.contacts if contact.player.pk not in new]
            job.filled = {contact.player.public_id: _fill(contact, by) for contact in known}
            _show(job, plan, hidden)


def _stage_players(hidden: Club, players: Sequence[Player]) -> None:
    columns = {name: [getattr(each, name) for each in players] for name in _PLAYER_COLUMNS}
    keys = insert_columns(Player, columns | {"club_id": [hidden.pk] * len(players)})
    for player, key in zip(players, keys, strict=True):
        player.pk, player._state.adding = key, False


def _require_plan_holds(job: Import, plan: Plan, since: int) -> None:
    """Locks the club. Any other change to it could as well have come just after the import."""
    changes = lock(job.club).audit_entries.filter(pk__gt=since)
    upsetting = [*UPSETTING, "contact.changed"] if plan.contacts else UPSETTING
    same_job = Import.objects.select_for_update(no_key=True).filter(pk=job.pk, version=job.version)
    if changes.filter(action__in=upsetting).exists() or (job.pk and not same_job.values("pk")):
        message = _("Nothing was imported, since the club changed meanwhile. Try again.")
        raise ClubChanged("club_changed", message)


def _show(job: Import, plan: Plan, hidden: Club) -> None:
    club, by = job.club, job.created_by
    job.player_ids = [player.public_id for player in plan.names.new]
    job.players, job.games = len(job.player_ids), len(plan.games)
    if hidden.players.update(club=club):
        audit.record(club, by, "players.added", players=job.player_ids)
    job.first_number = take_over_games(club, hidden).start
    job.status, job.stored_at = Import.Status.DONE, timezone.now()
    job.version += 1
    job.save()
    Upload.objects.filter(job=job).delete()
    for alias in plan.names.aliases:
        alias.job = job
    Alias.objects.bulk_create(plan.names.aliases)
    audit.record(club, by, f"{job.kind}.imported", job, games=job.games, players=job.players)


def _fill(contact: Contact, by: User | None) -> list[str]:
    details = {name: value for name in ("email", "phone") if (value := getattr(contact, name))}
    contacts.keep_contact(contact.player, by=by, **details)
    return list(details)
