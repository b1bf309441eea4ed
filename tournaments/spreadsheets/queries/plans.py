"""Works out what a file would add to a club. Nothing is written here."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

from django.utils.translation import gettext as _

from games.models import OtherGame
from games.scoring.queries.history import PastGame
from salad_league.clubs.mail.models import Contact
from salad_league.clubs.models import Club
from salad_league.core.errors import Invalid
from salad_league.core.validation import validate
from tournaments.spreadsheets.queries.matching import Stored, key_of, match_games
from tournaments.spreadsheets.queries.names import Names
from tournaments.spreadsheets.queries.stored_games import StoredGame
from tournaments.spreadsheets.reading.findings import Choices, Findings
from tournaments.spreadsheets.reading.games import FileGame, seated_twice
from tournaments.spreadsheets.reading.roster import FileMember, not_a_contact


@dataclass
class Plan:
    findings: Findings
    names: Names
    in_file: Sequence[FileGame] = ()
    members: Sequence[FileMember] = ()
    other_game: OtherGame | None = None
    games: list[PastGame] = field(default_factory=list)
    added: list[FileGame] = field(default_factory=list)  # the same games, as the file has them
    known: int = 0  # games, or a roster's players, that the club has already
    differing: list[FileGame] = field(default_factory=list)  # stored with other scores
    contacts: list[Contact] = field(default_factory=list)  # unsaved, with only what is new

    @property
    def adds_anything(self) -> bool:
        return bool(self.games or self.names.new or self.contacts or self.names.aliases)


def plan_results(
    club: Club, games: Sequence[FileGame], choices: Choices, findings: Findings
) -> Plan:
    plan = Plan(findings, Names(club, choices.players, findings), games)
    if choices.game:
        plan.other_game = club.other_games.filter(public_id=choices.game).first()
        if plan.other_game is None:
            findings.refuse(0, _("The club has no such game. It may just have been deleted."))
            return plan
    stored = Stored(club, plan.other_game, games, plan.names, choices.players)
    today = club.today()
    dates_settled = all(question.choice != "dates" for question in findings.unanswered)
    unseen, named = [], []
    for game, known in match_games(games, stored, choices, findings):
        if game.played_on > today and dates_settled:
            findings.refuse(game.line, _("%(date)s has not come yet.") % {"date": game.played_on})
            continue
        if known is None:
            unseen.append(game)
        else:
            _count_as_known(plan, game, known, stored)
        # A game stored under these names brings none, or one anonymised since would come back.
        if known is None or not stored.has_its_names(game, known):
            named.append(game)
    named.sort(key=lambda game: game.line)
    first_lines: dict[str, int] = {}
    for game in named:
        for row in game.scores:
            first_lines.setdefault(row.name, row.line)
    plan.names.settle(FileMember(line, name) for name, line in first_lines.items())
    _seat(plan, unseen, stored)
    note = _(
        "the game is stored with other scores, which stay. Correct a result on its own page. "
        "If it is another game, give it its own number in a Game column."
    )
    findings.note_lines(note, [game.line for game in plan.differing])
    if plan.other_game and (total := plan.other_game.total) is not None:
        off = [game.line for game in plan.added if sum(row.score for row in game.scores) != total]
        note = _("the scores do not add up to %(total)d, and are stored as they are.")
        findings.note_lines(note % {"total": total}, off)
    return plan


def plan_players(
    club: Club, members: Sequence[FileMember], choices: Choices, findings: Findings
) -> Plan:
    """Plans a roster's import. Contact details fill blanks, and never replace the club's."""
    plan = Plan(findings, Names(club, choices.players, findings), members=members)
    plan.names.settle(members)
    plan.known = len(plan.names.matched)
    held = {contact.player_id: contact for contact in Contact.objects.filter(player__club=club)}
    done, other, doubtful = set(), [], []
    for member in members:
        player = plan.names.meant(str(member))
        if not player or player.anonymised_at or not (member.email or member.phone):
            continue
        has, contact = held.get(player.pk, Contact()), Contact(player=player)
        for name in ("email", "phone"):
            if (text := getattr(member, name)) and not _is_valid(name, text):
                doubtful.append((member.line, not_a_contact(name, text)))
            elif not getattr(has, name):
                setattr(contact, name, text)
            elif text.lower() not in ("", getattr(has, name).lower()):
                other.append(member.line)
        if (contact.email or contact.phone) and player.public_id not in done:
            plan.contacts.append(contact)
            done.add(player.public_id)
    findings.note_lines(_("the club has other contact details for them, which stay."), other)
    findings.note_each(doubtful)
    return plan


def _is_valid(detail: str, text: str) -> bool:
    try:
        validate(Contact(**{detail: text}))
    except Invalid:
        return False
    return True


def _seat(plan: Plan, unseen: Sequence[FileGame], stored: Stored) -> None:
    planned: dict[tuple[object, ...], FileGame] = {}
    renamed, meant = [], cache(plan.names.meant)
    for game in unseen:
        players = [player for row in game.scores if (player := meant(row.name))]
        if len(players) < len(game.scores):
            continue  # asked about, or refused
        ids, label = [player.public_id for player in players], (game.label, game.played_on)
        totals = [row.score for row in game.scores]
        if len(set(ids)) < len(ids):
            row = next(row for n, row in enumerate(game.scores) if ids[n] in ids[:n])
            plan.findings.refuse(row.line, seated_twice(row, game))
        elif stored.by_players and (
            known := stored.by_players.get((*label, frozenset(p.pk or 0 for p in players)))
        ):
            _count_as_known(plan, game, known, stored)  # one answer led to another
        elif (first := planned.setdefault((*label, *sorted(ids)), game)) is not game:
            problem = _("this is the game of line %(line)d again, under other names.")
            plan.findings.refuse(game.line, problem % {"line": first.line})
        else:
            plan.games.append(
                PastGame(key_of(game), *label, players, totals, game.start_time, game.round)
            )
            plan.added.append(game)
            if stored.labelled_totals and (*label, *sorted(totals)) in stored.labelled_totals:
                renamed.append(game.line)
    note = _(
        "a game with this label, date and scores is stored with other players. If a name was "
        "only respelt, say who is meant, or the game will count twice."
    )
    plan.findings.note_lines(note, renamed)


def _count_as_known(plan: Plan, game: FileGame, known: StoredGame, stored: Stored) -> None:
    plan.known += 1
    if stored.differs(game, known):
        plan.differing.append(game)
