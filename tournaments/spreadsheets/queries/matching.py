"""Finds which of a file's games the club has already: by label, date and players, or by scores."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import cached_property
from itertools import count

from django.utils.translation import gettext as _

from games.models import OtherGame, Result
from salad_league.clubs.models import Club
from tournaments.spreadsheets.queries.names import NEW, Names
from tournaments.spreadsheets.queries.stored_games import (
    StoredGame,
    game_key,
    names_in_files,
    stored_games,
)
from tournaments.spreadsheets.reading.findings import Choices, Findings, excerpt
from tournaments.spreadsheets.reading.games import FileGame, spelling
from tournaments.spreadsheets.reading.results import MAX_LABEL_LENGTH

Who = int | str  # a player's primary key, or a name that is no one player's
Match = tuple[FileGame, StoredGame | None]


def key_of(game: FileGame) -> str:
    game.key = game.key or game_key(game.label, game.played_on, [row.name for row in game.scores])
    return game.key


class Stored:
    """Finds a game again, whether a player was renamed in the club or in the file too."""

    def __init__(
        self,
        club: Club,
        other_game: OtherGame | None,
        games: Sequence[FileGame],
        names: Names,
        answers: Mapping[str, str],
    ) -> None:
        self._who = _identify(games, names, answers)
        days, shown = {game.played_on for game in games} or {date.min}, names_in_files(club)
        held = club.games.filter(other_game=other_game, played_on__range=(min(days), max(days)))
        # The sheet still has the scores from before a game was corrected or voided.
        replaced = Result.objects.filter(game__in=held, source=Result.Source.IMPORT).exclude(
            status=Result.Status.CONFIRMED
        )
        self._as_imported = dict(replaced.values_list("game__import_key", "totals"))
        self._games = list(stored_games(held))

        def key(game: StoredGame) -> str:
            named = (shown.get(seat.player or 0, seat.name) for seat in game.seats)
            return game_key(game.label, game.played_on, named)

        self.by_names = {game.import_key or key(game): game for game in self._games}

    # The other indexes are large, and are made only for a game that is new or has changed.
    @cached_property
    def by_players(self) -> dict[tuple[object, ...], StoredGame]:
        return {(g.label, g.played_on, frozenset(_seated(g))): g for g in self._games}

    @cached_property
    def labelled_totals(self) -> set[tuple[object, ...]]:
        return {(game.label, game.played_on, *sorted(game.totals)) for game in self._games}

    @cached_property
    def by_scores(self) -> dict[tuple[object, ...], list[StoredGame]]:
        found: dict[tuple[object, ...], list[StoredGame]] = {}
        for game in self._games:
            for totals in filter(None, (game.totals, self._as_imported.get(game.import_key))):
                scores = frozenset(zip(_seated(game), totals, strict=False))
                found.setdefault((game.played_on, scores), []).append(game)
        return found

    def under_its_label(self, game: FileGame) -> StoredGame | None:
        if not self.by_names:
            return None
        return self.by_names.get(key_of(game)) or self.by_players.get(
            (game.label, game.played_on, frozenset(self._scores(game)))
        )

    def has_its_names(self, game: FileGame, known: StoredGame) -> bool:
        """Tells whether a game is stored under these names, and the label of `known`."""
        return (
            key_of(game if game.label == known.label else replace(game, label=known.label))
            in self.by_names
        )

    def with_its_scores(self, game: FileGame) -> list[StoredGame]:
        if not self.by_scores:
            return []
        return self.by_scores.get((game.played_on, frozenset(self._scores(game).items())), [])

    def differs(self, game: FileGame, known: StoredGame) -> bool:
        held, scores = dict(zip(_seated(known), known.totals, strict=False)), self._scores(game)
        if held == scores and len(scores) == len(known.totals) == len(game.scores):
            return False
        moved = any(held.get(who, score) != score for who, score in scores.items())
        return moved or sorted(known.totals) != sorted(row.score for row in game.scores)

    def _scores(self, game: FileGame) -> dict[Who, int]:
        return {self._who[row.name]: row.score for row in game.scores}


def match_games(
    games: Sequence[FileGame], stored: Stored, choices: Choices, findings: Findings
) -> list[Match]:
    """Pairs each game with the stored one that it is. A new one gets a label that is free."""
    found: dict[int, StoredGame] = {}
    for index, game in enumerate(games):
        known = stored.under_its_label(game)
        if known and (not stored.differs(game, known) or known in stored.with_its_scores(game)):
            found[index] = known
    moved = _by_scores(games, stored, found)
    if not _are_the_same(((games[n], known) for n, known in moved.items()), choices, findings):
        moved = {}
    found |= moved
    taken, displaced = set(map(id, found.values())), set(map(id, moved.values()))
    labels = {(game.label, game.played_on) for game in games}
    numbers: Counter[tuple[object, ...]] = Counter()
    matches: list[Match] = []
    for index, game in enumerate(games):
        if index in found:
            matches.append((game, found[index]))
        elif game.is_numbered:
            matches.append(_next_number(game, stored, taken, numbers))
        elif id(known := stored.under_its_label(game)) in displaced:
            matches.append((_with_free_label(game, stored, labels), None))
        else:
            matches.append((game, known))
    return matches


def _by_scores(
    games: Sequence[FileGame], stored: Stored, found: Mapping[int, StoredGame]
) -> dict[int, StoredGame]:
    """Matches by scores, each stored game only once, since two games can end with equal scores."""
    taken, moved = set(map(id, found.values())), {}
    for index, game in enumerate(games):
        twins = () if index in found else stored.with_its_scores(game)
        if twin := next((twin for twin in twins if id(twin) not in taken), None):
            moved[index] = twin
            taken.add(id(twin))
    return moved


def _are_the_same(
    moved: Iterable[tuple[FileGame, StoredGame]], choices: Choices, findings: Findings
) -> bool:
    """Asks whether games are the same, except unlabelled rows, which have only scores to go by."""
    if not (doubts := [(game, known) for game, known in moved if not game.is_numbered]):
        return True
    game, known = doubts[0]
    asked = _(
        "Line %(line)d: game “%(label)s” has the date, players and scores of the stored game "
        "“%(stored)s”. Are games like this the same games, under other labels?"
    ) % {"line": game.line, "label": excerpt(game.label), "stored": excerpt(known.label)}
    options = {"same": _("The same games: leave them out"), "new": _("Other games: add them")}
    note = _("a game with this date, players and scores is stored under another label.")
    findings.note_lines(note, [game.line for game, _known in doubts])
    return findings.ask("relabelled", asked, options, choices.relabelled) == "same"


def _next_number(
    game: FileGame, stored: Stored, taken: set[int], numbers: Counter[tuple[object, ...]]
) -> Match:
    """Passes over the numbers of the games that other rows were found to be."""
    while True:
        numbers[table := (game.played_on, *game.names)] += 1
        game = replace(game, label=str(numbers[table]))
        if id(known := stored.under_its_label(game)) not in taken:
            return game, known


def _with_free_label(game: FileGame, stored: Stored, labels: set[tuple[str, date]]) -> FileGame:
    """Relabels a row that was put in above a stored game of the same players and took its label."""
    ends = (f" ({number})" for number in count(2))
    tries = (replace(game, label=game.label[: MAX_LABEL_LENGTH - len(end)] + end) for end in ends)
    return next(
        other
        for other in tries
        if (other.label, other.played_on) not in labels and not stored.under_its_label(other)
    )


def _seated(game: StoredGame) -> list[Who]:
    return [seat.player or spelling(seat.name) for seat in game.seats]


def _identify(
    games: Sequence[FileGame], names: Names, answers: Mapping[str, str]
) -> dict[str, Who]:
    """Matches names without asking or adding anyone, unlike `Names.settle` for new games."""
    said = {spelling(name): answer for name, answer in answers.items()}
    by_id = {player.public_id: [player] for player in names.everyone}

    def who(name: str) -> Who:
        answer = said.get(spelling(name))
        found = [] if answer == NEW else by_id.get(answer or "") or names.candidates(answer or name)
        return int(found[0].pk) if len(found) == 1 else spelling(name)

    return {name: who(name) for name in {row.name for game in games for row in game.scores}}
