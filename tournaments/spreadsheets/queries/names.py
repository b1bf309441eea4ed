"""Decides whom each name in a file means: one of the club's players, or someone new."""

from collections.abc import Iterable, Mapping, Sequence

from django.db.models import Count, Max
from django.utils.translation import gettext as _

from salad_league.clubs.models import Club, Player
from salad_league.core.errors import Invalid
from salad_league.core.text import name_key, tidy
from salad_league.core.validation import validate
from tournaments.models import Alias
from tournaments.players.lookalikes import lookalikes
from tournaments.spreadsheets.reading.findings import Findings, Option, Question, excerpt
from tournaments.spreadsheets.reading.games import spelling
from tournaments.spreadsheets.reading.roster import FileMember

NEW = "new"
MAX_COMPARED = 20_000  # names, in the search for near-duplicates


def with_id(player: Player) -> str:
    """Writes a name as a download does for one of two players whose names look the same."""
    return f"{player} ({player.public_id})"


def _short_names(player: Player) -> set[str]:
    """Lists what a sheet may call them: “Olive”, “Romaine”, “Olive R” or their “known as”."""
    first, *rest = name_key(player.name).split() or [""]
    longer = [rest[-1], f"{first} {rest[-1][0]}"] if rest else []
    return {name_key(player.nickname), first, *longer} - {""}


class Names:
    def __init__(self, club: Club, answers: Mapping[str, str], findings: Findings) -> None:
        self.club, self.findings = club, findings
        self.everyone = list(club.players.order_by("pk"))
        self.new: list[Player] = []
        self.matched: dict[str, Player] = {}  # by the name in the file
        self.aliases: list[Alias] = []  # unsaved: the matches to remember
        self.lookalikes: list[Question] = []
        self.others: list[Question] = []  # about the other names that are no player's own
        self._answers = {spelling(tidy(name)): answer for name, answer in answers.items()}
        self._by_id = {player.public_id: player for player in self.everyone}
        self._shown: dict[str, list[Player]] = {}
        self._bare: dict[str, list[Player]] = {}  # without their “known as”
        self._folded: dict[str, list[Player]] = {}  # either way, and by `name_key`
        self._added: dict[str, Player] = {}  # by `name_key`
        self._meant: dict[str, Player] = {}
        self._careers: dict[int, str] = {}
        for player in self.everyone:
            self._file(player, str(player), player.name, player.public_id)
        aliases = Alias.objects.filter(job__club=club).order_by("pk")  # the latest wins
        self._remembered = {
            name_key(name): key for name, key in aliases.values_list("name", "player__public_id")
        }
        merges = club.merges.filter(undone_at=None).exclude(duplicate_name="")
        for kept, shown, name, former_id in merges.values_list(
            "keep__public_id", "duplicate_name", "duplicate_bare_name", "duplicate_id"
        ):
            self._file(self._by_id[kept], shown, name or shown, former_id)

    def candidates(self, name: str) -> list[Player]:
        """Finds whom a name may mean: by its spelling, then folded, then as it was once matched."""
        if found := self._own(name):
            return found
        return [self._by_id[key]] if (key := self._remembered.get(name_key(name))) else []

    def meant(self, name: str) -> Player | None:
        """Returns the player meant, after `settle`, or None if in question or refused."""
        return self._meant.get(spelling(name))

    def settle(self, members: Iterable[FileMember]) -> None:
        named: dict[str, FileMember] = {}
        for member in members:
            named.setdefault(spelling(str(member)), member)
        unknown = {key: member for key, member in named.items() if not self._own(key)}
        for key, member in named.items():
            if key not in unknown:
                self._match(member, named)
        answers = {
            key: self._answers.get(key) or self._remembered.get(name_key(key), "")
            for key in unknown
        }
        # An answer that names someone else in the file waits until they are settled.
        for key in sorted(unknown, key=lambda key: answers[key] not in ("", NEW)):
            self._settle_unknown(unknown[key], answers[key])
        self._offer_matches(list(unknown.values()), list(answers.values()))

    def _own(self, name: str) -> list[Player]:
        key = spelling(name)
        return self._shown.get(key) or self._bare.get(key) or self._folded.get(name_key(name), [])

    def _file(self, player: Player, shown: str, name: str, public_id: str) -> None:
        for index, key in (
            (self._shown, spelling(shown)),
            (self._shown, spelling(f"{shown} ({public_id})")),
            (self._bare, spelling(name)),
            (self._folded, name_key(shown)),
            (self._folded, name_key(name)),
        ):
            if player not in (found := index.setdefault(key, [])):
                found.append(player)

    def _settle_unknown(self, member: FileMember, answer: str) -> None:
        name = str(member)
        if not answer and (twin := self._added.get(name_key(name))):
            self._meant[spelling(name)] = twin  # spelt another way on an earlier line
            return
        self._apply(member, answer or NEW)
        if not (player := self.meant(name)) or answer in ("", NEW):
            return
        if spelling(name) not in self._answers:
            note = _("“%(name)s” is taken to be %(player)s, as in an earlier import.")
            self.findings.notes.append(note % {"name": name, "player": player})
        elif self._remembered.get(name_key(name)) != player.public_id and not player.anonymised_at:
            self.aliases.append(Alias(player=player, name=name[:200]))

    def _match(self, member: FileMember, named: Mapping[str, FileMember]) -> None:
        key, found = spelling(str(member)), self._own(str(member))
        # “Basil” may be “Basil (junior)”, but hardly in a file that has both.
        shown = spelling(str(found[0]))
        beside = key not in self._shown and name_key(key) != name_key(shown) and shown in named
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
        """Notes namesakes without asking, or the club's own downloads would raise a question."""
        others = [str(p) for p in self._bare.get(spelling(str(member)), []) if p != player]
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
            self._meant[spelling(str(member))] = player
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
        self._added.setdefault(name_key(str(player)), player)
        return player

    def _offer_matches(self, unknown: Sequence[FileMember], answers: Sequence[str]) -> None:
        """Lets each be matched to any player, and asks about one that may be short for theirs."""
        present = [player for player in self.everyone if not player.anonymised_at]
        called: dict[str, list[Option]] = {}
        for player in present if unknown else ():
            for short in _short_names(player):
                called.setdefault(short, []).append(Option(player.public_id, str(player)))
        alike, new = self._alike(present, unknown), Option(NEW, _("Someone new"))
        for index, (member, answer) in enumerate(zip(unknown, answers, strict=True)):
            name, meant = str(member), self.meant(str(member))
            options = [*called.get(name_key(name).rstrip("."), ()), *alike.get(index, ())]
            if meant and (meant.pk or str(meant) != name):
                answer = meant.public_id if meant.pk else str(meant)
                options.insert(0, Option(answer, str(meant)))
            options = list(dict.fromkeys(options))
            text = _("Who is “%(name)s”?") % {"name": name}
            if name_key(name).rstrip(".") in called:
                asked = Question("players", text, [*options, new], name, answer)
                self.findings.questions.append(asked)
            elif index in alike:
                if answer in ("", NEW):
                    text = _("“%(name)s” is taken to be someone other than “%(other)s”.")
                    text %= {"name": name, "other": options[0].label}
                self.lookalikes.append(
                    Question("players", text, [new, *options], name, answer or NEW)
                )
            elif present:
                self.others.append(Question("players", text, [new, *options], name, answer or NEW))

    def _alike(
        self, present: list[Player], unknown: Sequence[FileMember]
    ) -> dict[int, list[Option]]:
        """Finds the names that each unknown one, by its index, is nearly the same as."""
        people: list[Player | FileMember] = [*present, *unknown]
        if len(people) > MAX_COMPARED:
            self.findings.notes.append(_("There are too many names to look for near-duplicates."))
        if not unknown or len(people) > MAX_COMPARED:
            return {}
        alike: dict[int, list[Option]] = {}
        for one, other in sorted(lookalikes({n: p.name[:80] for n, p in enumerate(people)})):
            first = people[one]
            if other >= len(present):
                value = first.public_id if isinstance(first, Player) else str(first)
                alike.setdefault(other - len(present), []).append(Option(value, str(first)))
        return alike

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
