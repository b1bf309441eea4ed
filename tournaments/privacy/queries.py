"""Gathers all that the site holds about one account and its players, as plain JSON.

Columns are listed by name, so that a secret added to a table later is not given away.
"""

import json
from collections import defaultdict
from itertools import chain
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Exists, Model, OuterRef, Q, QuerySet
from django.utils import timezone

from games.models import GameEvent, Result, Seat, SeatKey
from games.online.queries.visibility import sealed_duplicates
from salad_league.accounts.models import User
from salad_league.clubs.models import AuditEntry, Club, FormerId, Player, not_hidden
from tournaments.models import Entry, Wish
from tournaments.players.journal import rows_of
from tournaments.players.relations import relations_to

Data = dict[str, Any]
Tables = dict[Any, list[Data]]  # by the key of the account or player whose rows they are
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
    "clubs.Letter.account": ("letters", "to subject status created_at"),
    "clubs.Membership.user": ("memberships", "club=club__slug role"),
    "games.GameEvent.actor": ("score_changes", _EVENT),
    "games.Result.entered_by": ("results_entered", f"{_GAME} revision totals reason created_at"),
    "mfa.Authenticator.user": ("second_factors", "type created_at last_used_at"),
    "socialaccount.SocialAccount.user": ("providers", "provider uid date_joined told=extra_data"),
    "tournaments.Claim.user": ("claims", "player=player__public_id note status created_at"),
    "tournaments.Import.created_by": ("imports_made", "id=public_id kind created_at"),
    "tournaments.Merge.merged_by": ("merges_made", "id=public_id created_at"),
    "tournaments.SeasonRevision.created_by": (
        "seasons_frozen",
        "season=season__name number reason created_at",
    ),
    # Of a player.
    "clubs.Contact.player": ("contact", "email phone wants_mail shared_with_table"),
    "clubs.FormerId.player": ("former_ids", "id=public_id"),
    "clubs.GroupMember.player": ("groups", "id=group__public_id name=group__name"),
    "clubs.Invitation.player": ("invitations", "role expires_at"),
    "clubs.Letter.player": ("letters", "to subject status created_at"),  # a text holds secret links
    "clubs.PlayerLink.player": ("private_links", "created_at"),
    "games.Dispute.player": ("disputes", f"{_GAME} kind status hand points note created_at"),
    "games.GameEvent.player": ("score_changes", _EVENT),
    "games.Rating.player": (
        "rating",
        "other_game=other_game__name rating variance games last_played",
    ),
    "games.RatingChange.player": (
        "rating_changes",
        "game=step__game__public_id before rating variance",
    ),
    "tournaments.Alias.player": ("names_in_files", "name"),
    "tournaments.Award.player": ("awards", "season=season__name title"),
    "tournaments.Entry.player": (
        "entries",
        "tournament=tournament__public_id name=tournament__name starts_at=tournament__starts_at "
        "status paid handicap",
    ),
    "tournaments.FrozenMember.player": (
        "past_groups",
        "name=group__name tournament=group__tournament__public_id season=group__season__name",
    ),
    "tournaments.Handicap.player": ("handicaps", "game=other_game__name points"),
    "tournaments.LedgerRow.player": (
        "ledger",
        "tournament=tournament__public_id season=season__name kind cents=amount "
        "currency=club__currency created_at",
    ),
    "tournaments.Merge.keep": ("merges", "duplicate_name created_at undone_at"),
    "tournaments.PhoneCall.player": ("phoned_about", "post=post__public_id subject=post__subject"),
    "tournaments.Regular.player": ("season_lists", "season=season__name is_spare"),
    "tournaments.SpareAnswer.player": (
        "answers_as_spare",
        "tournament=call__tournament__public_id coming asked_at",
    ),
    "tournaments.SeasonLine.player": (
        "season_tables",
        "season=revision__season__name revision=revision__number rank is_champion figures",
    ),
    # Of a player's entries.
    "tournaments.Answer.entry": (
        "answers",
        f"{_NIGHT} question=label answer=value is_waiver is_replaced at_desk answered_at",
    ),
    "tournaments.CardCut.entry": ("card_cuts", f"{_NIGHT} round_number card"),
    "tournaments.GuestContact.entry": (
        "guest_contacts",
        f"{_NIGHT} email phone confirmed language",
    ),
    "tournaments.Penalty.entry": ("penalties", f"{_NIGHT} points reason created_at"),
    "tournaments.Place.entry": ("places", f"{_NIGHT} round=round__number table=table__number"),
}


def own_data(user: User) -> Data:
    account = "id=public_id email name language is_operator=is_superuser date_joined last_login"
    [own] = _tables(User.objects.filter(pk=user.pk), account, "pk")[user.pk]
    data = {
        "format": FORMAT,
        "made_at": timezone.now(),
        "account": own | _sections(User, "", [user.pk])[user.pk],
        "players": _players(user.players.all()),
        "online_games": _games(seats_of_account(user).filter(game__club=None))[None],
    }
    plain: Data = json.loads(json.dumps(data, cls=DjangoJSONEncoder))
    return plain


def keys_of_account(user: User) -> list[str]:
    """Lists what opens its online seats, or did until a host handed the seat on."""
    return [f"user:{user.public_id}", f"former:user:{user.public_id}"]


def seats_of_account(user: User) -> QuerySet[Seat]:
    keys = SeatKey.objects.filter(key__in=keys_of_account(user))
    own = keys.filter(table=OuterRef("game"), position=OuterRef("position"))
    return Seat.objects.filter(Exists(own), game__in=keys.values("table"))


def _players(players: QuerySet[Player]) -> list[Data]:
    columns = "id=public_id club=club__slug club_name=club__name name nickname created_at"
    found = _tables(players, columns, "pk")
    keys = list(found)
    games = _games(Seat.objects.filter(not_hidden("game__club__"), player__in=keys))
    wishes, audit = _wishes(keys), _audit(keys)
    own, entered = _sections(Player, "", keys), _sections(Entry, "__player", keys)
    return [
        {
            **player,
            "games": games[key],
            **own[key],
            **entered[key],
            "wishes": wishes[key],
            "audit": audit[key],
        }
        for key, [player] in found.items()
    ]


def _games(seats: QuerySet[Seat]) -> Tables:
    results = Result.objects.filter(game__in=seats.values("game"))
    standing = results.exclude(status=Result.Status.SUPERSEDED)
    totals = dict(standing.values_list("game__public_id", "totals"))
    hands: dict[str, dict[int, list[int] | None]] = {}
    written = GameEvent.objects.filter(
        game__in=seats.values("game"), kind__in=[GameEvent.Kind.HAND, GameEvent.Kind.CLEARED]
    ).exclude(game__in=sealed_duplicates())
    for game, data in written.order_by("sequence").values_list("game__public_id", "data"):
        hands.setdefault(game, {})[data["hand"]] = data.get("points")
    columns = (
        f"{_GAME} other_game=game__other_game__name played_on=game__played_on "
        "status=game__status seat=position name ranked"
    )
    tables = _tables(seats, columns, "player")
    for row in chain.from_iterable(tables.values()):
        game, seat = row["game"], row["seat"]
        row["total"] = totals[game][seat] if game in totals else None
        row["hands"] = {n: points[seat] for n, points in hands.get(game, {}).items() if points}
    return tables


def _wishes(players: list[int]) -> Tables:
    """Lists wishes without the other person, who may have made the wish in private."""
    wishes = Wish.objects.filter(Q(player__in=players) | Q(apart_from__in=players))
    return {
        player: [
            {"table": wish.table_number, "apart": bool(wish.apart_from_id)}
            for wish in wishes
            if player in (wish.player_id, wish.apart_from_id)
        ]
        for player in players
    }


def _audit(players: list[int]) -> Tables:
    """Lists what was done to each player or their entries, in their own club."""
    whose = {}
    for model, path in ((Player, ""), (FormerId, "player__"), (Entry, "player__")):
        named = rows_of(model).filter(**{f"{path}pk__in": players})
        for subject, club, player in named.values_list("public_id", f"{path}club", f"{path}pk"):
            whose[club, subject] = player
    rows = AuditEntry.objects.filter(
        club__in={club for club, _subject in whose},
        subject__in={subject for _club, subject in whose},
    ).order_by("pk")
    tables = defaultdict(list)
    for club, subject, action, when in rows.values_list("club", "subject", "action", "created_at"):
        if (club, subject) in whose:
            tables[whose[club, subject]].append({"action": action, "created_at": when})
    return tables


def _sections(target: type[Model], path: str, owners: list[int]) -> dict[int, Data]:
    found = {}
    for relation in relations_to(target):
        if relation.label in SECTIONS:
            (heading, columns), owner = SECTIONS[relation.label], relation.field + path
            rows = rows_of(relation.model).filter(**{f"{owner}__in": owners})
            found[heading] = _tables(rows, columns, owner)
    return {key: {heading: tables[key] for heading, tables in found.items()} for key in owners}


def _tables(rows: QuerySet[Any], columns: str, owner: str) -> Tables:
    named = {column.split("=")[0]: column.split("=")[-1] for column in columns.split()}
    tables = defaultdict(list)
    for key, *values in rows.order_by("pk").values_list(owner, *named.values()):
        tables[key].append(dict(zip(named, values, strict=True)))
    return tables


def absent_accounts(club: Club) -> QuerySet[User]:
    return User.objects.filter(is_active=False, email__endswith=absent_domain(club.pk))


def absent_domain(club: int) -> str:
    return f"@{club}.restored.invalid"  # reserved, so it is nobody's and no mail reaches it
