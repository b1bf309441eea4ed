"""All that the site holds about one account and its players, as plain JSON.

Columns are listed by name, so that a secret added to a table later is not given away.
"""

import json
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Model, Q, QuerySet
from django.utils import timezone

from games.models import GameEvent, Result, Seat
from games.queries.online_sealing import sealed_duplicates
from salad_league.accounts.models import User
from salad_league.clubs.models import Player
from tournaments.exchange.journal import rows_of
from tournaments.exchange.relations import relations_to
from tournaments.models import Entry, Wish

Data = dict[str, Any]
FORMAT = 1

# For each relation: its heading, and its columns. "name=path" renames one.
_GAME, _NIGHT = "game=game__public_id", "tournament=entry__tournament__public_id"
_EVENT = f"{_GAME} kind data reason created_at"
SECTIONS = {
    "account.EmailAddress.user": ("addresses", "email verified primary"),
    "accounts.ApiToken.user": ("api_tokens", "name read_only created_at"),
    "accounts.OneTimeLink.user": ("login_links", "expires_at"),
    "admin.LogEntry.user": ("admin_actions", "action_time action_flag kind=content_type__model"),
    "clubs.AuditEntry.actor": ("actions", "club=club__slug action subject data created_at"),
    "clubs.CalendarLink.user": ("calendar_links", "club=club__slug created_at"),
    "clubs.Invitation.created_by": ("invitations_made", "club=club__slug role expires_at"),
    "clubs.Membership.user": ("memberships", "club=club__slug role"),
    "games.GameEvent.actor": ("score_changes", _EVENT),
    "games.Result.entered_by": ("results_entered", f"{_GAME} revision totals reason created_at"),
    "tournaments.Claim.user": ("claims", "player=player__public_id note status created_at"),
    "tournaments.Import.created_by": ("imports_made", "id=public_id kind created_at"),
    "tournaments.Merge.merged_by": ("merges_made", "id=public_id created_at"),
    "tournaments.SeasonRevision.created_by": (
        "seasons_frozen",
        "season=season__name number reason created_at",
    ),
    # Of a player.
    "clubs.Contact.player": ("contact", "email phone wants_mail"),
    "clubs.FormerId.player": ("former_ids", "id=public_id"),
    "clubs.Invitation.player": ("invitations", "role expires_at"),
    "clubs.Letter.player": ("letters", "to subject status created_at"),  # a text holds secret links
    "clubs.PlayerLink.player": ("private_links", "created_at"),
    "games.Dispute.player": ("disputes", f"{_GAME} kind status hand points note created_at"),
    "games.GameEvent.player": ("score_changes", _EVENT),
    "games.Rating.player": ("rating", "rating variance games last_played"),
    "games.RatingChange.player": (
        "rating_changes",
        "game=step__game__public_id before rating variance",
    ),
    "tournaments.Entry.player": (
        "entries",
        "tournament=tournament__public_id name=tournament__name starts_at=tournament__starts_at "
        "status paid",
    ),
    "tournaments.Merge.keep": ("merges", "duplicate_name created_at undone_at"),
    "tournaments.SeasonLine.player": (
        "season_tables",
        "season=revision__season__name revision=revision__number rank is_champion figures",
    ),
    # Of a player's entries.
    "tournaments.CardCut.entry": ("card_cuts", f"{_NIGHT} round_number card"),
    "tournaments.GuestContact.entry": (
        "guest_contacts",
        f"{_NIGHT} email phone confirmed language",
    ),
    "tournaments.Penalty.entry": ("penalties", f"{_NIGHT} points reason created_at"),
    "tournaments.Place.entry": ("places", f"{_NIGHT} round=round__number table=table__number"),
}
WRITTEN_BELOW = {
    "clubs.Player.user",
    "games.Seat.player",
    "tournaments.Wish.apart_from",
    "tournaments.Wish.player",
}
LEFT_OUT = {
    "accounts.User_groups.user",  # unused: roles belong to clubs
    "accounts.User_user_permissions.user",
    "clubs.Letter.reply_to",  # other people's mail
    "tournaments.Claim.player",  # other people's claims; their own are under the account
}


def own_data(user: User) -> Data:
    account = "id=public_id email name language is_operator=is_superuser date_joined last_login"
    data = {
        "format": FORMAT,
        "made_at": timezone.now(),
        "account": _table(User.objects.filter(pk=user.pk), account)[0] | _sections(User, "", user),
        "players": [_player(player) for player in user.players.order_by("pk")],
    }
    plain: Data = json.loads(json.dumps(data, cls=DjangoJSONEncoder))
    return plain


def _player(player: Player) -> Data:
    columns = "id=public_id club=club__slug club_name=club__name name nickname created_at"
    ids = [player.public_id, *player.former_ids.values_list("public_id", flat=True)]
    about = Q(subject__in=ids) | Q(subject__in=player.entries.values("public_id"))
    wishes = Wish.objects.filter(Q(player=player) | Q(apart_from=player))
    return {
        **_table(Player.objects.filter(pk=player.pk), columns)[0],
        "games": _games(player),
        **_sections(Player, "", player),
        **_sections(Entry, "__player", player),
        # Not from whom they sit apart: the wish may have been the other's, made in private.
        "wishes": [{"table": w.table_number, "apart": bool(w.apart_from_id)} for w in wishes],
        "audit": _table(player.club.audit_entries.filter(about), "action created_at"),
    }


def _games(player: Player) -> list[Data]:
    seats = Seat.objects.filter(player=player)
    results = Result.objects.filter(game__in=seats.values("game"))
    standing = results.exclude(status=Result.Status.SUPERSEDED)
    totals = dict(standing.values_list("game__public_id", "totals"))
    hands: dict[str, dict[int, list[int] | None]] = {}
    written = GameEvent.objects.filter(
        game__in=seats.values("game"), kind__in=[GameEvent.Kind.HAND, GameEvent.Kind.CLEARED]
    ).exclude(game__in=sealed_duplicates())
    for game, data in written.order_by("sequence").values_list("game__public_id", "data"):
        hands.setdefault(game, {})[data["hand"]] = data.get("points")
    columns = f"{_GAME} played_on=game__played_on status=game__status seat=position ranked"
    rows = _table(seats, columns)
    for row in rows:
        game, seat = row["game"], row["seat"]
        row["total"] = totals[game][seat] if game in totals else None
        row["hands"] = {n: points[seat] for n, points in hands.get(game, {}).items() if points}
    return rows


def _sections(target: type[Model], path: str, owner: Model) -> Data:
    return {
        SECTIONS[r.label][0]: _table(
            rows_of(r.model).filter(**{r.field + path: owner}), SECTIONS[r.label][1]
        )
        for r in relations_to(target)
        if r.label in SECTIONS
    }


def _table(rows: QuerySet[Any], columns: str) -> list[Data]:
    named = {column.split("=")[0]: column.split("=")[-1] for column in columns.split()}
    values = rows.order_by("pk").values_list(*named.values())
    return [dict(zip(named, row, strict=True)) for row in values]
