"""Whom each name in a file means: one of the club's players, or someone new."""

from collections.abc import Iterable, Mapping

from django.db.models import Count, Max
from django.utils.translation import gettext as _

from salad_league.clubs.models import Club, Player
from salad_league.core.errors import Invalid
from salad_league.core.validation import validate
from tournaments.exchange.lookalikes import lookalikes
from tournaments.exchange.reading.findings import Findings, Option, Question, excerpt
from tournaments.exchange.reading.games import same_name
from tournaments.exchange.roster_file import FileMember

NEW = "new"
MOST_COMPARED = 20_000  # names, in the search for near-duplicates


def with_id(player: Player) -> str:
    """How a download writes one of two players whose names look the same."""
    return f"{player} ({player.public_id})"


class Names:
    def __init__(self, club: Club, answers: Mapping[str, str], findings: Findings) -> None:
        self.club, self.findings = club, findings
        self.everyone = list(club.players.order_by("pk"))
        self.new: list[Player] = []
        self.matched: dict[str, Player] = {}  # by the name in the file
        self.lookalikes: list[Question] = []
        self._answers = {same_name(name): answer for name, answer in answers.items()}
        self._by_id = {player.public_id: player for player in self.everyone}
        self._shown: dict[str, list[Player]] = {}
        self._bare: dict[str, list[Player]] = {}  # without their “known as”
        self._meant: dict[str, Player] = {}
        self._careers: dict[int, str] = {}
        for player in self.everyone:
            self._file(player, str(player), player.name, player.public_id)
        merges = club.merges.filter(undone_at=None).exclude(duplicate_name="")
        for kept, shown, name, former_id in merges.values_list(
            "keep__public_id", "duplicate_name", "duplicate_bare_name", "duplicate_id"
        ):
            self._file(self._by_id[kept], shown, name or shown, former_id)

    def candidates(self, name: str) -> list[Player]:
        key = same_name(name)
        return self._shown.get(key) or self._bare.get(key, [])

    def meant(self, name: str) -> Player | None:
        """After `settle`. None while it is in question, or if the name was refused."""
        return self._meant.get(same_name(name))

    def settle(self, members: Iterable[FileMember]) -> None:
        named: dict[str, FileMember] = {}
        for member in members:
            named.setdefault(same_name(str(member)), member)
        unknown = {key: member for key, member in named.items() if not self.candidates(key)}
        for key, member in named.items():
            if key not in unknown:
                self._match(member, named)
        # An answer that names someone else in the file waits until they are settled.
        for key in sorted(unknown, key=lambda key: self._answers.get(key, NEW) != NEW):
            self._apply(unknown[key], self._answers.get(key, NEW))
        self._look_for_doubles(list(unknown.values()))

    def _file(self, player: Player, shown: str, name: str, public_id: str) -> None:
        for index, key in (
            (self._shown, shown),
            (self._shown, f"{shown} ({public_id})"),
            (self._bare, name),
        ):
            if player not in (found := index.setdefault(same_name(key), [])):
                found.append(player)

    def _match(self, member: FileMember, named: Mapping[str, FileMember]) -> None:
        key, found = same_name(str(member)), self.candidates(str(member))
        # “Basil” may be “Basil (junior)”, but hardly in a file that has both.
        beside = key not in self._shown and same_name(str(found[0])) in named
        answer = self._answers.get(key, "")
        if len(found) > 1 or beside:
            text = (
                _("Line %(line)d: is %(name)s someone whom the club has already?")
                if len(found) == 1
                else _(
                    "Line %(line)d: the club has several players named %(name)s. Which is meant?"
                )
            )
            options = [Option(player.public_id, self._career(player)) for player in found]
            options.append(Option(NEW, _("Someone new")))
            text %= {"line": member.line, "name": member}
            self.findings.questions.append(Question("players", text, options, str(member), answer))
        elif not answer:
            answer = found[0].public_id
            self._note_namesakes(member, found[0])
        if answer:
            self._apply(member, answer)

    def _note_namesakes(self, member: FileMember, player: Player) -> None:
        """No question, or the club's own downloads would raise one."""
        others = [str(p) for p in self._bare.get(same_name(str(member)), []) if p != player]
        if others:
            note = _(
                "“%(name)s” is taken to be the player of exactly that name. The club also has "
                "%(others)s. Where a namesake is meant, write the name as “%(other)s”."
            )
            names = {"name": member, "others": ", ".join(others), "other": others[0]}
            self.findings.notes.append(note % names)

    def _apply(self, member: FileMember, answer: str) -> None:
        player = self._add(member) if answer == NEW else self._named_by(answer, member)
        if player:
            self._meant[same_name(str(member))] = player
            if player.pk:
                self.matched[str(member)] = player

    def _named_by(self, answer: str, member: FileMember) -> Player | None:
        only = found[0] if len(found := self.candidates(answer)) == 1 else None
        if not (player := self._by_id.get(answer) or only or self.meant(answer)):
            problem = _("%(name)s is said to be “%(answer)s”, which is no one player's name or id.")
            names = {"name": excerpt(str(member)), "answer": excerpt(answer)}
            self.findings.refuse(member.line, problem % names)
        return player

    def _add(self, member: FileMember) -> Player | None:
        player = Player(club=self.club, name=member.name, nickname=member.nickname)
        try:
            validate(player)
        except Invalid as refusal:
            self.findings.refuse(member.line, refusal.message)
            return None
        self.new.append(player)
        return player

    def _look_for_doubles(self, unknown: list[FileMember]) -> None:
        """Each is someone new unless told otherwise, and is pointed out."""
        present = [player for player in self.everyone if not player.anonymised_at]
        people: list[Player | FileMember] = [*present, *unknown]
        if len(people) > MOST_COMPARED:
            self.findings.notes.append(_("There are too many names to look for near-duplicates."))
        if not unknown or len(people) > MOST_COMPARED:
            return
        alike: dict[int, list[Option]] = {}
        for one, other in sorted(lookalikes({n: p.name[:80] for n, p in enumerate(people)})):
            first = people[one]
            if other >= len(present):
                value = first.public_id if isinstance(first, Player) else str(first)
                alike.setdefault(other, []).append(Option(value, str(first)))
        for index, options in sorted(alike.items()):
            name = str(people[index])
            text = _("“%(name)s” is taken to be someone other than “%(other)s”.")
            text %= {"name": name, "other": options[0].label}
            answer = self._answers.get(same_name(name), NEW)
            options = [Option(NEW, _("Someone new")), *options]
            self.lookalikes.append(Question("players", text, options, name, answer))

    def _career(self, player: Player) -> str:
        if not self._careers:
            played = self.club.players.annotate(
                n=Count("seats"), last=Max("seats__game__played_on")
            )
            self._careers = {
                pk: _("games: %(games)d, the last on %(day)s") % {"games": games, "day": last}
                if games
                else _("no games, added on %(day)s") % {"day": added.date()}
                for pk, games, last, added in played.values_list("pk", "n", "last", "created_at")
            }
        return f"{player} – {self._careers[player.pk]}"
