"""Asks how to draw, type in, cut or play a round, and how to change its tables."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.common.queries import Score
from games.engine.card_text import SYMBOLS, rank_text
from games.engine.cards import RANKS, Card
from games.models import Game, GameEvent, Seat
from games.models.online import CLOCKS
from games.scoring.forms.changes import ChangeForm
from games.scoring.services.log import Edit
from salad_league.clubs.forms import NameFinder, PlayerField
from salad_league.clubs.models import Club, Player
from salad_league.clubs.queries import by_name
from salad_league.core.web.forms import field_of
from tournaments.common.queries.entries import entries_of, present
from tournaments.common.queries.rounds import table_of
from tournaments.models import Format, Round, Table, Tournament
from tournaments.models.tournament import MAX_PLAYERS
from tournaments.room.queries import ways_to_seat
from tournaments.rounds.queries.cuts import last_knockout
from tournaments.rounds.services.as_played import swap_players
from tournaments.rounds.services.drafts import DRAWN_FORMATS
from tournaments.seating.sizes import MAX_TABLE_SIZE, MIN_TABLE_SIZE

Tables = list[tuple[Table, list[Score]]]
SUIT_SIGNS = dict(reversed(SYMBOLS.items()))  # the highest first
USUALLY_ADVANCE = 2
USUAL_CLOCK = 60


class SeatField(forms.ChoiceField):
    """Chooses someone at a table, and gives its number and the player."""

    def __init__(self, tables: Tables, **options: Any) -> None:
        self.seats: dict[str, tuple[int, Player]] = {}
        groups = []
        for table, scores in tables:
            here = {f"{table.number}-{s.player.public_id}": s.player for s in scores if s.player}
            self.seats |= {key: (table.number, player) for key, player in here.items()}
            groups.append((str(table), [(key, str(player)) for key, player in here.items()]))
        super().__init__(choices=[("", gettext("Choose")), *groups], **options)

    def clean(self, value: Any) -> tuple[int, Player]:
        return self.seats[super().clean(value)]


class TableChangeForm(forms.Form):
    def __init__(self, club: Club, tables: Tables, **options: Any) -> None:
        super().__init__(**options)
        self.club = club
        self.fields = self.fields_for(tables) | self.fields

    def fields_for(self, tables: Tables) -> dict[str, forms.Field]:
        raise NotImplementedError


class LeaveForm(TableChangeForm):
    def fields_for(self, tables: Tables) -> dict[str, forms.Field]:
        return {"seat": SeatField(tables, label=gettext("Who is not playing"))}


class SitDownForm(TableChangeForm):
    player = forms.CharField(
        label=_("Who sits down"),
        max_length=130,
        widget=forms.TextInput({"list": "players", "autocomplete": "off"}),
    )
    add_new = forms.BooleanField(label=_("Add this name, which is new to the club"), required=False)

    def clean(self) -> None:
        data = self.cleaned_data
        if name := data.get("player"):
            try:
                data["player"] = NameFinder(self.club, add_new=data["add_new"], exact=True).find(
                    name
                )
            except forms.ValidationError as error:
                self.add_error("player", error)


class JoinForm(SitDownForm):
    stand_in = forms.BooleanField(
        label=_("As a stand-in: the game counts toward no rank or rating of theirs"), required=False
    )

    def fields_for(self, tables: Tables) -> dict[str, forms.Field]:
        text = gettext("%(table)s, now %(count)d players")
        smallest_first = sorted(tables, key=lambda table: len(table[1]))
        choices = [(t.number, text % {"table": t, "count": len(s)}) for t, s in smallest_first]
        table = forms.TypedChoiceField(label=gettext("At"), choices=choices, coerce=int)
        return {name: self.fields[name] for name in ("player", "add_new")} | {"table": table}


class ReplaceForm(SitDownForm):
    stand_in = forms.TypedChoiceField(
        label=_("They play"),
        required=False,
        choices=[
            ("", _("For themselves if the game has no score yet, and otherwise as a stand-in")),
            ("off", _("For themselves, with any scores that the seat has")),
            ("on", _("As a stand-in: the game counts toward no rank or rating of theirs")),
        ],
        coerce=lambda choice: choice == "on",
        empty_value=None,
        initial="",
        widget=forms.RadioSelect,
    )
    reason = field_of(GameEvent, "reason", help_text=_("Needed once the game has its result."))

    def fields_for(self, tables: Tables) -> dict[str, forms.Field]:
        return {"seat": SeatField(tables, label=gettext("Who gives up their seat"))}


class SwapForm(ChangeForm):
    def __init__(self, game: Game, club: Club, **options: Any) -> None:
        super().__init__(game, **options)
        table = table_of(game)
        others = (
            [e.player for e in entries_of(table.round.tournament)] if table else club.players.all()
        )
        self.fields["seated"] = seated = PlayerField(label=_("In the seat of"))
        self.fields["other"] = other = PlayerField(label=_("Really sat"))
        seated.offer([score.player for score in self.scores if score.player], "–")
        other.offer(by_name(others), "–")

    def needs_preview(self) -> bool:
        return True  # the other player's game may be settled, even if this one is not

    def apply(self, edit: Edit) -> object:
        return swap_players(
            self.game, self.cleaned_data["seated"], self.cleaned_data["other"], edit
        )


class TypedRoundForm(forms.Form):
    tables = forms.CharField(
        label=_("Who sat where"),
        max_length=100_000,
        help_text=_(
            "A name on each line, clockwise from the first dealer. Leave an empty line between "
            "tables. The start of a name is enough, if it fits only one player."
        ),
        widget=forms.Textarea({"rows": 14, "autofocus": True, "spellcheck": "false"}),
    )
    byes = forms.CharField(
        label=_("Who had a bye"),
        required=False,
        max_length=10_000,
        widget=forms.Textarea({"rows": 2, "spellcheck": "false"}),
    )
    add_new = forms.BooleanField(label=_("Add names that are new to the club"), required=False)

    def __init__(self, club: Club, **options: Any) -> None:
        super().__init__(**options)
        self.club = club

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        self.finder = NameFinder(self.club, add_new=data["add_new"])
        blocks = re.split(r"\n\s*\n", data["tables"])
        self.seated = [self._people("tables", block) for block in blocks]
        self.sitting_out = self._people("byes", data["byes"])

    def _people(self, field: str, text: str) -> list[Player | str]:
        people = []
        for name in filter(None, map(str.strip, text.splitlines())):
            try:
                people.append(self.finder.find(name))
            except forms.ValidationError as fault:
                self.add_error(
                    field,
                    gettext("%(name)s: %(fault)s") % {"name": name[:80], "fault": fault.message},
                )
        return people


class CutForm(forms.Form):
    """Asks for a cut. With nothing asked, it stands for what the tournament's settings suggest."""

    size = forms.IntegerField(
        label=_("How many make the cut"), min_value=MIN_TABLE_SIZE, max_value=MAX_PLAYERS
    )
    advance = forms.TypedChoiceField(
        label=_("They play"), coerce=int, empty_value=None, required=False
    )

    def __init__(self, tournament: Tournament, asked: QueryDict) -> None:
        knockout = last_knockout(tournament)
        if knockout:
            size = knockout.tables.count() * (knockout.advance or 1)
        else:
            size = tournament.top_cut or tournament.table_sizes[0]
        usual = min((knockout and knockout.advance) or USUALLY_ADVANCE, USUALLY_ADVANCE)
        suggested = {"size": size, "advance": usual if size > max(tournament.table_sizes) else ""}
        super().__init__(asked if "advance" in asked else suggested)
        text = gettext("Knockout tables, with %(count)d going on from each")
        self.fields["advance"].choices = [  # type: ignore[attr-defined]
            ("", gettext("A final, at one table")),
            *((count, text % {"count": count}) for count in range(1, MAX_TABLE_SIZE // 2 + 1)),
        ]
        if knockout:
            del self.fields["size"]


class CardsForm(forms.Form):
    """Asks for the card that each of the tied players cut."""

    def __init__(self, players: Sequence[Player], **options: Any) -> None:
        super().__init__(use_required_attribute=False, **options)
        self.players = players
        cards = [
            (rank + suit, f"{rank_text(rank)} {sign}")
            for rank in reversed(RANKS)
            for suit, sign in SUIT_SIGNS.items()
        ]
        for player in players:
            self.fields[player.public_id] = forms.ChoiceField(
                label=str(player), choices=[("", gettext("Choose a card")), *cards]
            )

    def drawn(self) -> dict[Player, Card]:
        return {player: self.cleaned_data[player.public_id] for player in self.players}


def describe_mix(mix: tuple[int, ...], players: int) -> str:
    parts = [
        ngettext("%(count)d table of %(size)d", "%(count)d tables of %(size)d", count)
        % {"count": count, "size": size}
        for size, count in Counter(mix).items()
    ]
    if byes := players - sum(mix):
        parts.append(ngettext("%(count)d bye", "%(count)d byes", byes) % {"count": byes})
    return ", ".join(parts)


class DrawForm(forms.Form):
    format = forms.ChoiceField(
        label=_("Who sits with whom"),
        choices=[(format.value, format.label) for format in DRAWN_FORMATS],
        widget=forms.RadioSelect,
    )

    def __init__(self, tournament: Tournament, draft: Round | None, **options: Any) -> None:
        super().__init__(**options)
        players = len(entries := present(tournament))
        self.mixes = {_key(mix): mix for mix in ways_to_seat(tournament, entries)}
        self.fields["mix"] = forms.ChoiceField(
            label=gettext("Tables"),
            choices=[(key, describe_mix(mix, players)) for key, mix in self.mixes.items()],
            widget=forms.RadioSelect,
            error_messages={"invalid_choice": gettext("People have come or gone. Choose again.")},
        )
        format, chosen = (draft or tournament).format, _key(tuple(draft.mix if draft else ()))
        self.initial["format"] = format if format in DRAWN_FORMATS else Format.MIXED
        self.initial["mix"] = chosen if chosen in self.mixes else next(iter(self.mixes), "")

    def clean_mix(self) -> tuple[int, ...]:
        return self.mixes[self.cleaned_data["mix"]]


def _key(mix: tuple[int, ...]) -> str:
    return "-".join(f"{count}x{size}" for size, count in Counter(mix).items())


def _clock_field() -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=_("Time for a turn"),
        choices=[*CLOCKS.items(), ("", _("No limit"))],
        coerce=int,
        empty_value=None,
        required=False,
        initial=USUAL_CLOCK,
        help_text=_("When it runs out, a bot plays that card."),
    )


class OnlineRoundForm(forms.Form):
    draw = forms.IntegerField(widget=forms.HiddenInput, required=False)
    clock = _clock_field()
    bots = forms.TypedChoiceField(
        label=_("Fill short tables with bots"),
        choices=[("", _("No bots")), *Seat.Level.choices],
        empty_value=None,
        required=False,
        help_text=_("Bots take no rank, and a game with one is unrated."),
    )
    duplicate = forms.BooleanField(
        label=_("Duplicate: the same deals at every table"),
        required=False,
        help_text=_("Each player is measured against those who held the same cards."),
    )

    def __init__(self, tables: list[Table], **options: Any) -> None:
        super().__init__(**options)
        self.fields["tables"] = forms.TypedMultipleChoiceField(
            label=gettext("Which tables"),
            choices=[(table.number, str(table)) for table in tables],
            coerce=int,
            initial=[table.number for table in tables],
            widget=forms.CheckboxSelectMultiple,
        )


class TurnClockForm(forms.Form):
    prefix = "turn"

    clock = _clock_field()

    def __init__(self, tables: list[Table], **options: Any) -> None:
        super().__init__(**options)
        choices = [(table.number, str(table)) for table in tables]
        self.fields["table"] = forms.TypedChoiceField(
            label=gettext("Table"), choices=choices, coerce=int
        )
