"""Takes a name out of every place where it may have been typed or copied."""

from collections.abc import Collection, Iterable
from copy import deepcopy
from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import F, Model, Q, QuerySet
from django.utils.translation import gettext as _

from games.engine.playable import MAX_NAME
from games.engine.serial import rules_from_data
from games.house_rules.services import store_rules
from games.models import Dispute, Game, GameEvent, Result, Ruleset, Seat
from salad_league.accounts.models import KeptAnswer
from salad_league.clubs.mail.models import Letter
from salad_league.clubs.models import Club, Player
from tournaments.models import (
    Answer,
    Award,
    Claim,
    FrozenGroup,
    LedgerRow,
    Message,
    Penalty,
    RoomTable,
    SeasonRevision,
    Table,
)
from tournaments.models.questions import MAX_CHOICE, MAX_LABEL, Kind
from tournaments.players.journal import rows_of
from tournaments.players.relations import relations_to
from tournaments.privacy.queries import absent_accounts
from tournaments.privacy.redaction import Redactor

TYPED_KEYS = ("reason", "note")  # in the details of an event or an audit row


def redactor(terms: Iterable[str], others: Iterable[str] = ()) -> Redactor:
    return Redactor(terms, _("[name removed]"), others)


def scrub_club(club: Club, names: Redactor) -> None:
    """Scrubs whole names and addresses, which mean the same person anywhere in the club."""
    _scrub_play(club.games.all(), club.tournaments.all(), names)
    _scrub(Club.objects.filter(pk=club.pk), names, "description", "meets", "how_to_join")
    _scrub(Seat.objects.filter(game__club=club), names, "name")
    _scrub(absent_accounts(club), names, "name")
    _scrub(club.posts.all(), names, "subject", "text")
    _scrub(club.ledger.all(), names, "note")
    _scrub(Claim.objects.filter(club=club), names, "note")
    _scrub(SeasonRevision.objects.filter(season__club=club), names, "reason")
    _scrub(Letter.objects.filter(mailbox__club=club), names, "subject", "body")
    _scrub_details(club.audit_entries.all(), names)
    _scrub(club.imports.all(), names, "file_name")
    _scrub(club.games.filter(tournament_key=""), names, "label")
    _scrub(club.players.all(), names, "nickname")
    club.tournaments.update(version=F("version") + 1)


def scrub_titles(club: Club, names: Redactor) -> None:
    """Scrubs full names only: a player called May must not cost the May Social its name."""
    _scrub(Club.objects.filter(pk=club.pk), names, "name", "town")
    _scrub(club.seasons.all(), names, "name")
    _scrub(Award.objects.filter(season__club=club), names, "title")
    _scrub(club.other_games.all(), names, "name")
    _scrub(club.games.all(), names, "label")
    _scrub(RoomTable.objects.filter(tournament__club=club), names, "name")
    _scrub(Table.objects.filter(round__tournament__club=club), names, "name")
    _scrub(club.tournaments.all(), names, "name", "venue", "recent_changes")
    _scrub(SeasonRevision.objects.filter(season__club=club), names, "nights", "teams")
    _scrub(club.groups.all(), names, "name")
    _scrub(
        FrozenGroup.objects.filter(Q(tournament__club=club) | Q(season__club=club)), names, "name"
    )
    _scrub_rules(club, names)
    _scrub_questions(club, names)


def scrub_own_games(player: Player, names: Redactor) -> None:
    """Scrubs their own games of a first name or a surname that another entrant has too."""
    _scrub_games(player.club.games.filter(pk__in=player.seats.values("game")), names)
    _scrub(Penalty.objects.filter(entry__player=player), names, "reason")


def scrub_around(player: Player, names: Redactor) -> None:
    """Scrubs a lone first name or surname, which means this player only where they played."""
    tournaments = player.club.tournaments.filter(pk__in=player.entries.values("tournament"))
    near = Q(pk__in=player.seats.values("game"))
    near |= Q(tournament_key__in=tournaments.values("public_id"))
    _scrub_play(player.club.games.filter(near), tournaments, names)
    seasons = SeasonRevision.objects.filter(season__in=tournaments.values("season"))
    _scrub(seasons, names, "reason")
    _scrub(LedgerRow.objects.filter(season__in=tournaments.values("season")), names, "note")
    _scrub(player.club.games.filter(near, tournament_key=""), names, "label")


def admin_log_of(model: type[Model], keys: Iterable[int]) -> QuerySet[LogEntry]:
    kind = ContentType.objects.get_for_model(model)
    return LogEntry.objects.filter(content_type=kind, object_id__in=[str(key) for key in keys])


def scrub_admin_log(names: Redactor, *models: type[Model]) -> None:
    """Scrubs the admin's log by name, since its rows have no club and outlive their subjects."""
    rows = LogEntry.objects.all()
    if models:
        rows = rows.filter(content_type__in=ContentType.objects.get_for_models(*models).values())
    _scrub(rows, names, "object_repr")


def scrub_kept_answers(ids: Collection[str], names: Redactor) -> None:
    """Scrubs the API's answers that are kept for resending and speak of any of these ids."""
    for key, body in KeptAnswer.objects.exclude(body=None).values_list("pk", "body").iterator():
        text = str(body)
        if any(public_id in text for public_id in ids):
            KeptAnswer.objects.filter(pk=key).update(body=names.data(body))


def _scrub_games(games: QuerySet[Game], names: Redactor) -> None:
    _scrub(GameEvent.objects.filter(game__in=games), names, "reason")
    _scrub_details(GameEvent.objects.filter(game__in=games), names)
    _scrub(Result.objects.filter(game__in=games), names, "reason")
    _scrub(Dispute.objects.filter(game__in=games), names, "note")


def _scrub_play(games: QuerySet[Game], tournaments: QuerySet[Any], names: Redactor) -> None:
    _scrub_games(games, names)
    _scrub(Penalty.objects.filter(entry__tournament__in=tournaments), names, "reason")
    _scrub(Message.objects.filter(tournament__in=tournaments), names, "subject", "text")
    _scrub(LedgerRow.objects.filter(tournament__in=tournaments), names, "note")
    _scrub(Answer.objects.filter(entry__tournament__in=tournaments, kind=Kind.TEXT), names, "value")
    _scrub(tournaments, names, "description")


def _scrub_questions(club: Club, names: Redactor) -> None:
    """Scrubs questions and their answers' copies alike, so that the answers still count."""
    for key, questions in club.tournaments.values_list("pk", "questions"):
        clean = deepcopy(questions)
        for question in clean:
            question["label"] = names.text(question["label"])[:MAX_LABEL]
            if choices := question.get("choices"):
                question["choices"] = [*dict.fromkeys(names.text(c)[:MAX_CHOICE] for c in choices)]
        if clean != questions:
            club.tournaments.filter(pk=key).update(questions=clean)
    answers = Answer.objects.filter(entry__tournament__club=club)
    _scrub(answers, names, "label")
    _scrub(answers.exclude(kind=Kind.TEXT), names, "value")


def _scrub_rules(club: Club, names: Redactor) -> None:
    """Moves the club's rows to a scrubbed copy of their rules, since a ruleset never changes."""
    holders = [rows_of(relation.model) for relation in relations_to(Ruleset)]
    own = [rows.filter(club=club) for rows in holders]
    used = {key for rows in own for key in rows.values_list("ruleset", flat=True).distinct()}
    for ruleset in Ruleset.objects.filter(pk__in=used - {None}):
        data = deepcopy(ruleset.data)
        for part in (data, *data["categories"], *data["hands"]):
            part["name"] = names.text(part["name"])[:MAX_NAME]
        if data != ruleset.data:
            clean = store_rules(rules_from_data(data))
            for rows in own:
                rows.filter(ruleset=ruleset).update(ruleset=clean)
            if not any(rows.filter(ruleset=ruleset).exists() for rows in holders):
                ruleset.delete()


def _scrub(rows: QuerySet[Any], names: Redactor, *fields: str) -> None:
    for field in fields:
        most = rows.model._meta.get_field(field).max_length
        for key, text in rows.exclude(**{field: ""}).order_by().values_list("pk", field):
            if (clean := names.data(text)) != text:
                rows.model.objects.filter(pk=key).update(**{field: clean[:most]})


def _scrub_details(rows: QuerySet[Any], names: Redactor) -> None:
    for key, data in rows.filter(data__has_any_keys=TYPED_KEYS).values_list("pk", "data"):
        clean = data | {name: names.data(data[name]) for name in TYPED_KEYS if name in data}
        if clean != data:
            rows.model.objects.filter(pk=key).update(data=clean)
