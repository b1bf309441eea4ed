"""Anonymises a leaver, who keeps their seats and scores under a label that names nobody."""

from collections.abc import Iterator

from django.db import transaction
from django.db.models import Model, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import GameEvent, Result, Seat
from salad_league.accounts.models import User
from salad_league.clubs.mail.models import Contact, Letter
from salad_league.clubs.models import Club, Player
from salad_league.clubs.queries import club_language
from salad_league.clubs.services import audit, members
from salad_league.core.errors import Conflict
from salad_league.core.text import name_key
from tournaments.entries.services import entries
from tournaments.models import Entry, GuestContact, Mailing, Merge, SeasonRevision, Tournament
from tournaments.players.journal import rows_of
from tournaments.players.relations import OnLeaving, relations_to
from tournaments.players.services.locks import hold_players, renew_tournaments
from tournaments.privacy.redaction import parts_of
from tournaments.privacy.services import scrubbing

MIN_ADDRESS_LENGTH = 7  # a shorter phone number could be a score


@transaction.atomic
def anonymise_player(player: Player, *, by: User | None, self_service: bool = False) -> Player:
    """Anonymises for good. Their account, if any, leaves the club and is otherwise untouched."""
    club = player.club
    hold_players(club, player)
    if player.anonymised_at:
        raise Conflict("anonymised", _("This player has already been anonymised."))
    user = player.user
    by = None if by == user else by
    for membership in club.memberships.filter(user=user) if user else ():
        members.remove_member(membership, by=by)
    for entry in player.entries.exclude(tournament__status__in=Tournament.OVER):
        entries.withdraw(entry, by=by)
    cancelled = player.entries.filter(tournament__status=Tournament.Status.CANCELLED)
    cancelled.update(status=Entry.Status.WITHDRAWN)  # such a night can be reinstated
    number = 1 + club.players.exclude(anonymised_at=None).count()
    with club_language(club):
        label = _("Former player %(number)d") % {"number": number}
        _scrub_texts(player, label, self_service)
    _delete_what_is_personal(player)
    if user:
        _erase_account(club, user, player)
    player.name, player.nickname, player.user = label, "", None
    player.anonymised_at = timezone.now()
    player.save()
    renew_tournaments(player)
    audit.record(club, by, "player.anonymised", player)
    return player


def erase_from_journals(merges: QuerySet[Merge], gone: Model) -> None:
    """Erases their wishes and claims, so that undoing someone else's merge brings none back."""
    columns = {(r.model._meta.label, f"{r.field}_id") for r in relations_to(gone._meta.model)}
    for merge in merges.filter(journal__has_key="steps"):
        steps = [
            step
            for step in merge.journal["steps"]
            if not any(
                (step["model"], column) in columns and value == str(gone.pk)
                for column, value in step.get("row", {}).items()
            )
        ]
        if steps != merge.journal["steps"]:
            merges.filter(pk=merge.pk).update(journal=merge.journal | {"steps": steps})


def _scrub_texts(player: Player, label: str, self_service: bool) -> None:
    merged = [m.journal["player"] for m in player.merges.filter(undone_at=None) if m.journal]
    logged = scrubbing.admin_log_of(Player, [player.pk, *(int(row["id"]) for row in merged)])
    names = {player.name, *(row["name"] for row in merged)}
    names.update(player.aliases.values_list("name", flat=True))
    names |= {text.split(" (")[0] for text in logged.values_list("object_repr", flat=True)}
    if player.user and not self_service:
        names.add(player.user.name)
    nicknames = {player.nickname, *(row["nickname"] for row in merged)}
    whole = {*names, *_addresses(player), *(" ".join(reversed(n.split())) for n in names)}
    whole |= {f"{name} ({nickname})" for name in names for nickname in nicknames if nickname}
    short = nicknames.union(*map(parts_of, names))
    full = {name for name in whole if " " in name}
    others, shared = _other_names(player, full), _parts_of_fellow_players(player)
    unshared = {part for part in short if name_key(part) not in shared}
    anywhere = scrubbing.redactor(whole, others)
    # Anyone can sign up as "the", so a name counts only once an organiser has seated it.
    if player.seats.exists() or not self_service:
        scrubbing.scrub_own_games(player, scrubbing.redactor(whole | short, others))
        scrubbing.scrub_around(player, scrubbing.redactor(whole | unshared, others))
        scrubbing.scrub_titles(player.club, scrubbing.redactor(full, others))
        scrubbing.scrub_club(player.club, anywhere)
        scrubbing.scrub_admin_log(anywhere)

    logged.update(object_repr=label)
    for model, rows in _rows_about(player):
        scrubbing.admin_log_of(model, rows.values_list("pk", flat=True)).update(object_repr=label)
    ids = {player.public_id, *player.former_ids.values_list("public_id", flat=True)}
    entered = player.entries.values_list("public_id", flat=True)
    scrubbing.scrub_kept_answers({*ids, *entered}, scrubbing.redactor(whole | nicknames, others))
    player.club.merges.filter(duplicate_id__in=ids).update(
        duplicate_name="", duplicate_bare_name="", journal={}
    )


def _other_names(player: Player, own: set[str]) -> set[str]:
    """Lists everyone else whom the club knows, in each way that a text may name them in full."""
    club = player.club
    others = list(club.players.exclude(pk=player.pk))
    staff = User.objects.filter(memberships__club=club).exclude(pk=player.user_id or 0)
    stand_ins = Seat.objects.filter(game__club=club).exclude(name="")
    names = {*(other.name for other in others), *staff.values_list("name", flat=True)}
    # "For Olive Romaine" on a seat, or as a nickname, is Olive's name and nobody else's.
    clean = scrubbing.redactor(own).text
    names.update(name for name in stand_ins.values_list("name", flat=True) if clean(name) == name)
    known_as = {str(other) for other in others if clean(other.nickname) == other.nickname}
    return {*names, *known_as, *(" ".join(reversed(name.split())) for name in names)}


def _parts_of_fellow_players(player: Player) -> set[str]:
    entered = Entry.objects.filter(tournament__in=player.entries.values("tournament"))
    names = entered.exclude(player=player).values_list("player__name", flat=True).distinct()
    return {name_key(part) for name in names for part in parts_of(name)}


def _addresses(player: Player) -> Iterator[str]:
    for details in (
        Contact.objects.filter(player=player).values_list("email", "phone"),
        GuestContact.objects.filter(entry__player=player).values_list("email", "phone"),
        Letter.objects.filter(player=player).values_list("to"),
        User.objects.filter(players=player).values_list("email"),
    ):
        yield from (each for row in details for each in row if len(each) >= MIN_ADDRESS_LENGTH)


def _rows_about(player: Player) -> Iterator[tuple[type[Model], QuerySet[Model]]]:
    """Yields their entries, and whatever is deleted with the name."""
    yield Entry, player.entries.all()
    for target, path in ((Player, ""), (Entry, "__player")):
        for relation in relations_to(target):
            if relation.policy.leaving == OnLeaving.DELETE:
                rows = rows_of(relation.model).filter(**{relation.field + path: player})
                yield relation.model, rows


def _delete_what_is_personal(player: Player) -> None:
    for model, rows in _rows_about(player):
        if model is not Entry:
            rows.delete()
    player.entries.update(digest="")
    GameEvent.objects.filter(player=player).update(device="")
    erase_from_journals(player.club.merges.all(), player)
    player.club.imports.exclude(upload=None).delete()  # a waiting file may name them
    player.club.exports.defer("data").delete()


def _erase_account(club: Club, user: User, player: Player) -> None:
    """Erases what the account did in this club, which would show whose games these were."""
    log = club.audit_entries
    log.filter(actor=user).update(actor=None)
    log.filter(subject=user.public_id).update(subject=player.public_id)
    for row in log.filter(data__user=user.public_id):
        log.filter(pk=row.pk).update(data=row.data | {"user": None})
    GameEvent.objects.filter(game__club=club, actor=user).update(actor=None)
    Result.objects.filter(game__club=club, entered_by=user).update(entered_by=None)
    SeasonRevision.objects.filter(season__club=club, created_by=user).update(created_by=None)
    Letter.objects.filter(mailbox__club=club, reply_to=user).update(reply_to=None)
    Mailing.objects.filter(club=club, reply_to=user).update(reply_to=None)
    club.merges.filter(merged_by=user).update(merged_by=None)
    club.imports.filter(created_by=user).update(created_by=None)
    club.claims.filter(user=user).delete()
    club.calendar_links.filter(user=user).delete()
    erase_from_journals(club.merges.all(), user)
