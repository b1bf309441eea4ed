"""Adds a results file to a club: all of it or none, and nothing twice."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date

from django.db import transaction
from django.utils.translation import gettext as _

from games.models import Game
from games.queries.games import confirmed_scores
from games.services.history import PastGame, add_past_games
from salad_league.accounts.models import User
from salad_league.clubs.models import Club, Player
from salad_league.clubs.services import audit, players
from salad_league.core.errors import Invalid
from salad_league.core.ids import digest
from salad_league.core.locking import lock
from salad_league.core.tables import bad_line
from salad_league.core.text import name_key
from salad_league.core.validation import validate
from tournaments.exchange.results_file import FileGame, FileScore

BATCH = 1000


@dataclass(frozen=True)
class Report:
    games: int
    players: list[Player]  # those who are new
    lookalikes: list[tuple[Player, Player]]  # a new player, and one whose name differs in accents
    known: int  # games that were stored already
    differing: list[FileGame]  # those of them that are stored with other scores


@transaction.atomic
def import_results(
    club: Club,
    games: Sequence[FileGame],
    *,
    by: User | None,
    dry_run: bool = False,
    progress: Callable[[int], object] = lambda stored: None,
) -> Report:
    roster, stored = _Roster(lock(club)), _Stored(club)
    today, fresh, differing = club.today(), [], []
    for game in games:
        if game.played_on > today:
            raise bad_line(game.line, _("%(date)s has not come yet.") % {"date": game.played_on})
        totals = [row.score for row in game.scores]
        if (known := stored.find(game, roster)) is None:
            fresh.append(
                PastGame(_key(game), game.label, game.played_on, roster.seat(game), totals)
            )
        elif stored.differs(known, game, roster):
            differing.append(game)
    if fresh and not dry_run:
        players.add_players(club, roster.new, by=by)
        for start in range(0, len(fresh), BATCH):
            batch = fresh[start : start + BATCH]
            add_past_games(club, batch, by=by)
            progress(len(batch))
        audit.record(club, by, "results.imported", games=len(fresh))
    return Report(len(fresh), roster.new, roster.lookalikes(), len(games) - len(fresh), differing)


def _key(game: FileGame) -> str:
    names = sorted(row.name.casefold() for row in game.scores)
    return digest(json.dumps([game.label, game.played_on.isoformat(), names]))


class _Roster:
    """Matches names to a club's players in any letter case; the rest become `new` players."""

    def __init__(self, club: Club) -> None:
        self.club = club
        self.new: list[Player] = []
        self._named: dict[str, list[Player]] = {}
        everyone = list(club.players.all())
        for player in everyone:
            self._named.setdefault(str(player).casefold(), []).append(player)
        shown = set(self._named)
        for player in everyone:
            if player.name.casefold() not in shown:
                self._named.setdefault(player.name.casefold(), []).append(player)

    def known(self, game: FileGame) -> dict[int, int]:
        """The scores of those of the game's players who are stored, by primary key."""
        matches = ((self._named.get(row.name.casefold(), []), row.score) for row in game.scores)
        return {found[0].pk: score for found, score in matches if len(found) == 1 and found[0].pk}

    def lookalikes(self) -> list[tuple[Player, Player]]:
        first: dict[str, Player] = {}
        for found in self._named.values():
            first.setdefault(name_key(str(found[0])), found[0])
        pairs = ((player, first.get(name_key(player.name), player)) for player in self.new)
        return [(player, other) for player, other in pairs if player is not other]

    def seat(self, game: FileGame) -> list[Player]:
        seated: dict[str, Player] = {}
        for row in game.scores:
            player = self._player(row)
            if player.public_id in seated:
                problem = _("%(name)s is in game “%(label)s” twice.")
                raise bad_line(row.line, problem % {"name": row.name, "label": game.label})
            seated[player.public_id] = player
        return list(seated.values())

    def _player(self, row: FileScore) -> Player:
        found = self._named.setdefault(row.name.casefold(), [])
        if len(found) > 1:
            problem = _(
                "the club has several players named %(name)s. Give each a “known as” on their "
                "page, and write it in brackets after the name."
            )
            raise bad_line(row.line, problem % {"name": row.name})
        if not found:
            found.append(Player(club=self.club, name=row.name))
            try:
                validate(found[0])
            except Invalid as refusal:
                raise bad_line(row.line, refusal.message) from None
            self.new.append(found[0])
        return found[0]


class _Stored:
    """Finds an imported game again, whether a player was renamed in the club or in the file too."""

    def __init__(self, club: Club) -> None:
        imported = club.games.filter(mode=Game.Mode.IMPORTED)
        self._scores = confirmed_scores(imported)
        self._by_names: dict[str, int] = {}
        self._by_players: dict[tuple[str, date, frozenset[int]], int] = {}
        for pk, key, label, day in imported.values_list("pk", "import_key", "label", "played_on"):
            self._by_names[key] = pk
            if pk in self._scores:
                self._by_players[label, day, frozenset(self._scores[pk])] = pk

    def find(self, game: FileGame, roster: _Roster) -> int | None:
        if found := self._by_names.get(_key(game)):
            return found
        if len(known := roster.known(game)) < len(game.scores):
            return None
        return self._by_players.get((game.label, game.played_on, frozenset(known)))

    def differs(self, pk: int, game: FileGame, roster: _Roster) -> bool:
        scores = self._scores.get(pk, {})
        moved = any(scores.get(p, score) != score for p, score in roster.known(game).items())
        return moved or sorted(scores.values()) != sorted(row.score for row in game.scores)
