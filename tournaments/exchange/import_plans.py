"""What a file would add to a club. Nothing is written here."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from django.utils.translation import gettext as _

from games.services.history import PastGame
from salad_league.clubs.mail_models import Contact
from salad_league.clubs.models import Club
from salad_league.core.errors import Invalid
from salad_league.core.validation import validate
from tournaments.exchange.import_names import Names
from tournaments.exchange.reading.findings import Choices, Findings
from tournaments.exchange.reading.games import FileGame, seated_twice
from tournaments.exchange.roster_file import FileMember
from tournaments.exchange.stored_games import StoredGame, game_key, names_in_files, stored_games


@dataclass
class Plan:
    findings: Findings
    names: Names
    in_file: Sequence[FileGame] = ()
    games: list[PastGame] = field(default_factory=list)
    known: int = 0  # games, or a roster's players, that the club has already
    differing: list[FileGame] = field(default_factory=list)  # stored with other scores
    contacts: list[Contact] = field(default_factory=list)  # unsaved, with only what is new

    @property
    def adds_anything(self) -> bool:
        return bool(self.games or self.names.new or self.contacts)


def plan_results(
    club: Club, games: Sequence[FileGame], choices: Choices, findings: Findings
) -> Plan:
    plan = Plan(findings, Names(club, choices.players, findings), games)
    stored, today, unseen = _Stored(club, games), club.today(), []
    dates_settled = all(question.choice != "dates" for question in findings.unanswered)
    for game in games:
        key = game_key(game.label, game.played_on, (row.name for row in game.scores))
        if game.played_on > today and dates_settled:
            findings.refuse(game.line, _("%(date)s has not come yet.") % {"date": game.played_on})
        elif known := stored.by_names.get(key):
            _count_as_known(plan, game, known)
        else:
            unseen.append((key, game))
    # Only new games bring names, or one that was renamed or anonymised since would come back.
    plan.names.settle(FileMember(row.line, row.name) for _key, g in unseen for row in g.scores)
    _seat(plan, unseen, stored)
    note = _("the game is stored with other scores, which stay. Correct a result on its own page.")
    findings.note_lines(note, [game.line for game in plan.differing])
    return plan


def plan_players(
    club: Club, members: Sequence[FileMember], choices: Choices, findings: Findings
) -> Plan:
    """Contact details fill blanks, and never replace what the club has."""
    plan = Plan(findings, Names(club, choices.players, findings))
    plan.names.settle(members)
    plan.known = len(plan.names.matched)
    held = {contact.player_id: contact for contact in Contact.objects.filter(player__club=club)}
    done, other = set(), []
    for member in members:
        player = plan.names.meant(str(member))
        if not player or player.anonymised_at or not (member.email or member.phone):
            continue
        has, contact = held.get(player.pk, Contact()), Contact(player=player)
        for name in ("email", "phone"):
            if not getattr(has, name):
                setattr(contact, name, getattr(member, name))
            elif getattr(member, name).lower() not in ("", getattr(has, name).lower()):
                other.append(member.line)
        try:
            validate(contact)
        except Invalid as refusal:
            findings.refuse(member.line, refusal.message)
        if (contact.email or contact.phone) and player.public_id not in done:
            plan.contacts.append(contact)
            done.add(player.public_id)
    findings.note_lines(_("the club has other contact details for them, which stay."), other)
    return plan


class _Stored:
    """Finds a game again, whether a player was renamed in the club or in the file too."""

    def __init__(self, club: Club, games: Sequence[FileGame]) -> None:
        self.by_names: dict[str, StoredGame] = {}
        self.by_label: dict[tuple[str, date], list[StoredGame]] = {}
        days, names = {game.played_on for game in games} or {date.min}, names_in_files(club)
        for game in stored_games(club.games.filter(played_on__range=(min(days), max(days)))):
            seated = (names.get(seat.player or 0, seat.name) for seat in game.seats)
            self.by_names[game.import_key or game_key(game.label, game.played_on, seated)] = game
            self.by_label.setdefault((game.label, game.played_on), []).append(game)
        self.by_players = {
            (*label, frozenset(seat.player for seat in game.seats)): game
            for label, found in self.by_label.items()
            for game in found
        }
        self.scores = {
            (*label, *sorted(game.totals))
            for label, found in self.by_label.items()
            for game in found
        }


def _seat(plan: Plan, unseen: Sequence[tuple[str, FileGame]], stored: _Stored) -> None:
    planned: dict[tuple[object, ...], FileGame] = {}
    renamed = []
    for key, game in unseen:
        players = [player for row in game.scores if (player := plan.names.meant(row.name))]
        if len(players) < len(game.scores):
            continue  # asked about, or refused
        ids, label = [player.public_id for player in players], (game.label, game.played_on)
        totals = [row.score for row in game.scores]
        if len(set(ids)) < len(ids):
            row = next(row for n, row in enumerate(game.scores) if ids[n] in ids[:n])
            plan.findings.refuse(row.line, seated_twice(row, game))
        elif known := stored.by_players.get((*label, frozenset(p.pk or 0 for p in players))):
            _count_as_known(plan, game, known)
        elif (first := planned.setdefault((*label, *sorted(ids)), game)) is not game:
            problem = _("this is the game of line %(line)d again, under other names.")
            plan.findings.refuse(game.line, problem % {"line": first.line})
        else:
            plan.games.append(PastGame(key, *label, players, totals))
            if (*label, *sorted(totals)) in stored.scores:
                renamed.append(game.line)
    note = _(
        "a game with this label, date and scores is stored with other players. If a name was "
        "only respelt, say who is meant, or the game will count twice."
    )
    plan.findings.note_lines(note, renamed)


def _count_as_known(plan: Plan, game: FileGame, known: StoredGame) -> None:
    plan.known += 1
    scores = dict(zip((seat.player for seat in known.seats), known.totals, strict=False))
    found = ((plan.names.candidates(row.name), row.score) for row in game.scores)
    moved = any(len(who) == 1 and scores.get(who[0].pk, score) != score for who, score in found)
    if moved or sorted(known.totals) != sorted(row.score for row in game.scores):
        plan.differing.append(game)
