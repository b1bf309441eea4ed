"""Starting games."""

import json
from collections.abc import Sequence
from datetime import date, time

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS, Rules
from games.engine.serial import rules_to_data
from games.models import Game, Ruleset, Seat
from games.queries.sheets import scored_among
from games.services import ratings
from salad_league.accounts.models import User
from salad_league.clubs.models import Club, Player
from salad_league.clubs.services import audit
from salad_league.clubs.services.players import require_present
from salad_league.core.bulk import insert_numbers
from salad_league.core.errors import Conflict, Invalid
from salad_league.core.ids import digest
from salad_league.core.locking import lock
from salad_league.core.years import FIRST_YEAR


def store_rules(rules: Rules) -> Ruleset:
    data = rules_to_data(rules)
    key = digest(json.dumps(data, sort_keys=True))
    return Ruleset.objects.get_or_create(digest=key, defaults={"data": data})[0]


@transaction.atomic
def start_game(
    club: Club,
    rules: Rules,
    players: Sequence[Player],
    *,
    played_on: date | None = None,
    rated: bool = True,
    by: User | None,
) -> Game:
    """A game outside any tournament. The first player deals first."""
    check_players(lock(club), players)  # a merge holds the same lock
    if played_on and played_on.year < FIRST_YEAR:
        message = _("Give a year from %(year)d on.") % {"year": FIRST_YEAR}
        raise Invalid("invalid", message, field="played_on")
    if played_on and played_on > club.today():
        raise Invalid("future_date", _("That date has not come yet."), field="played_on")
    day = played_on or club.today()
    game = Game(club=club, ruleset=store_rules(rules), played_on=day, rated=rated)
    seat_games([(game, players)])
    audit.record(club, by, "game.started", game)
    return game


def seat_games(tables: Sequence[tuple[Game, Sequence[Player]]]) -> None:
    """Store any number of new games with their players, for a caller that writes the audit."""
    Game.objects.bulk_create(game for game, _players in tables)
    seats = ((g.pk, n, player.pk) for g, players in tables for n, player in enumerate(players))
    insert_numbers(Seat, ["game_id", "position", "player_id"], seats)


@transaction.atomic
def delete_unplayed(games: Sequence[Game]) -> None:
    """All of them or, if one has a score, none. For a caller that writes the audit."""
    rows = Game.objects.filter(pk__in=[game.pk for game in games])
    if scored := scored_among(list(rows.select_for_update(no_key=True).order_by("pk"))):
        raise Conflict("has_scores", _("%(game)s already has a score.") % {"game": scored[0]})
    rows.delete()


@transaction.atomic
def relabel_games(
    club: Club, games: QuerySet[Game], *, label: str, played_on: date, start_time: time
) -> None:
    """Follows a tournament's new name or start. A new start changes the order of rating."""
    held = list(games.select_for_update(no_key=True, of=["self"]).order_by("pk"))
    games.update(label=label, played_on=played_on, start_time=start_time)
    start = (played_on, start_time)
    if moved := [g.played_on for g in held if g.number and (g.played_on, g.start_time) != start]:
        ratings.mark_stale(club, min(played_on, *moved))


def check_players(club: Club, players: Sequence[Player]) -> None:
    if not MIN_PLAYERS <= len(players) <= MAX_PLAYERS:
        message = _("A game takes %(least)d to %(most)d players, not %(count)d.")
        figures = {"least": MIN_PLAYERS, "most": MAX_PLAYERS, "count": len(players)}
        raise Invalid("table_size", message % figures, field="seats")
    check_each_player(club, players)


def check_each_player(club: Club, players: Sequence[Player]) -> None:
    require_present(players)
    for player in players:
        if player.club_id != club.pk:
            raise Invalid("unknown_player", _("A player is from another club."), field="seats")
        if players.count(player) > 1:
            message = _("%(name)s is in two seats.") % {"name": player}
            raise Invalid("seated_twice", message, field="seats")
