"""Which of a club's players may be one person."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from games.models import Game, Seat
from salad_league.clubs.models import Club, Player
from salad_league.core.text import name_key
from tournaments.exchange.lookalikes import Likeness, lookalikes
from tournaments.models import Merge

REASONS = {
    Likeness.SAME: _("The same name, but for accents, capitals or spaces"),
    Likeness.SWAPPED: _("The same names in another order"),
    Likeness.SLIP: _("One slip of the keys apart"),
    Likeness.INITIALS: _("An initial or a middle name apart"),
}


@dataclass(frozen=True)
class Suggestion:
    keep: Player
    duplicate: Player
    likeness: Likeness

    @property
    def reason(self) -> str:
        return str(REASONS[self.likeness])


def suggest_duplicates(club: Club) -> list[Suggestion]:
    """The likeliest first. The one to keep has played more, or else was added first."""
    players = {player.pk: player for player in club.players.filter(anonymised_at=None)}
    alike = lookalikes({key: player.name for key, player in players.items()})
    sittings = _sittings({key for pair in alike for key in pair})
    found = []
    for (one, other), likeness in alike.items():
        if sittings[one].isdisjoint(sittings[other]) and not _told_apart(
            players[one], players[other]
        ):
            keep, duplicate = sorted((one, other), key=lambda key: -len(sittings[key]))
            found.append(Suggestion(players[keep], players[duplicate], likeness))
    order = list(Likeness)
    return sorted(
        found,
        key=lambda s: (order.index(s.likeness), name_key(s.keep.name), s.keep.pk, s.duplicate.pk),
    )


def merges_of(club: Club) -> QuerySet[Merge]:
    return club.merges.select_related("keep").order_by("-pk")


def _sittings(players: set[int]) -> dict[int, set[object]]:
    """The rounds, and the games outside any tournament, in which each has sat."""
    seats = Seat.objects.filter(player__in=players).order_by()
    drawn = Game.objects.filter(pk__in=seats.values("game")).exclude(tournament_key="")
    rounds = {row[0]: row[1:] for row in drawn.values_list("pk", "tournament_key", "round_number")}
    sittings: dict[int, set[object]] = defaultdict(set)
    for player, game in seats.values_list("player", "game"):
        sittings[player].add(rounds.get(game, game))
    return sittings


def _told_apart(one: Player, other: Player) -> bool:
    nicknames = {name_key(one.nickname), name_key(other.nickname)} - {""}
    return len(nicknames) == 2 or bool(one.user_id and other.user_id)
