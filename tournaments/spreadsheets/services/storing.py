"""Adds a file to a club: all of it or none, and nothing twice."""

from collections.abc import Callable
from functools import partial

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.ratings.services import lock_ladder
from games.scoring.services.games import add_past_games
from salad_league.accounts.models import User
from salad_league.clubs.mail.models import Contact
from salad_league.clubs.mail.services import contacts
from salad_league.clubs.models import Club
from salad_league.clubs.services import audit, players
from salad_league.core.db.locking import lock
from salad_league.core.errors import Invalid
from salad_league.core.spreadsheets.delimited import WrongEncoding
from tournaments.models import Alias, Import
from tournaments.spreadsheets.queries.plans import Plan, plan_players, plan_results
from tournaments.spreadsheets.reading.findings import Choices, Findings, Progress, unwatched
from tournaments.spreadsheets.reading.results import examine_results
from tournaments.spreadsheets.reading.roster import examine_roster, looks_like_roster

BATCH = 1000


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
    plan_for = read_file(job, data, choices, progress)
    if dry_run:
        (plan := plan_for(job.club)).findings.require_clear()
        return plan
    with transaction.atomic():
        (plan := plan_for(lock(job.club))).findings.require_clear()
        if plan.adds_anything:
            store(job, plan, progress)
    return plan


@transaction.atomic
def store(job: Import, plan: Plan, progress: Progress) -> None:
    """Stores a plan that was made under the club's lock, which is still held."""
    club, by = job.club, job.created_by
    job.player_ids = [player.public_id for player in plan.names.new]
    job.players, job.games = len(job.player_ids), len(plan.games)
    known = [contact for contact in plan.contacts if contact.player.pk]
    new = [contact for contact in plan.contacts if not contact.player.pk]
    players.add_players(club, plan.names.new, by=by)
    Contact.objects.bulk_create(new)
    job.filled = {contact.player.public_id: _fill(contact, by) for contact in known}
    # The ladder stays locked, so no other game takes a number among these.
    job.first_number = lock_ladder(club).last_number + 1 if plan.games else 0
    for start in range(0, len(plan.games), BATCH):
        progress("storing", start, len(plan.games))
        add_past_games(club, plan.games[start : start + BATCH], plan.other_game, by=by)
    job.status, job.stored_at = Import.Status.DONE, timezone.now()
    job.version += 1
    job.save()
    for alias in plan.names.aliases:
        alias.job = job
    Alias.objects.bulk_create(plan.names.aliases)
    audit.record(club, by, f"{job.kind}.imported", job, games=job.games, players=job.players)


def _fill(contact: Contact, by: User | None) -> list[str]:
    details = {name: value for name in ("email", "phone") if (value := getattr(contact, name))}
    contacts.keep_contact(contact.player, by=by, **details)
    return list(details)
