"""Finds likely duplicates, and whether two players can be merged or parted, and to what effect."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date

from django.db.models import Count, Max, Min, QuerySet
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models import Game, Seat
from salad_league.clubs.models import Club, Player, not_hidden
from salad_league.core.errors import Conflict, Invalid, Refusal
from salad_league.core.text import name_key
from tournaments.models import Merge, Round, Tournament, Wish
from tournaments.players.journal import FORMAT, Step
from tournaments.players.lookalikes import Likeness, lookalikes

REASONS = {
    Likeness.SAME: _("The same name, but for accents, capitals or spaces"),
    Likeness.SWAPPED: _("The same names in another order"),
    Likeness.SLIP: _("One slip of the keys apart"),
    Likeness.INITIALS: _("An initial or a middle name apart"),
}


def merge_in_the_way(merge: Merge) -> Merge | None:
    """Finds a later merge that holds a wish of this one's, or a player whom such a wish needs."""
    handed = {str(key) for key in merge.journal["wishes"]}
    needed = {row[side] for row in _removed(merge) for side in ("player_id", "apart_from_id")}
    later = merge.club.merges.filter(pk__gt=merge.pk, journal__has_key="steps")
    for other in later.order_by("-pk") if handed or needed else ():
        if other.journal["player"]["id"] in needed or handed & {r["id"] for r in _removed(other)}:
            return other
    return None


def _removed(merge: Merge) -> list[Step]:
    steps = (step for step in merge.journal["steps"] if step["model"] == Wish._meta.label)
    return [step["row"] for step in steps]


@dataclass(frozen=True)
class Career:
    player: Player
    games: int
    first_played: date | None
    last_played: date | None
    tournaments: int
    has_account: bool
    links: int


@dataclass(frozen=True)
class Preview:
    keep: Career
    duplicate: Career
    both_entered: list[Tournament]
    obstacle: Refusal | None

    @property
    def games(self) -> int:
        return self.keep.games + self.duplicate.games


def preview_merge(keep: Player, duplicate: Player) -> Preview:
    shared = keep.club.tournaments.filter(entries__player=keep).filter(entries__player=duplicate)
    both = list(shared.order_by("starts_at", "pk"))
    return Preview(career_of(keep), career_of(duplicate), both, merge_obstacle(keep, duplicate))


def career_of(player: Player) -> Career:
    played = Game.objects.filter(
        not_hidden(), seats__player=player, status=Game.Status.CONFIRMED
    ).aggregate(games=Count("pk"), first_played=Min("played_on"), last_played=Max("played_on"))
    return Career(
        player,
        tournaments=player.entries.count(),
        has_account=player.user_id is not None,
        links=player.links.count(),
        **played,
    )


def merge_obstacle(keep: Player, duplicate: Player) -> Refusal | None:
    if keep.pk == duplicate.pk:
        return Invalid("same_player", gettext("Choose two different players."), field="duplicate")
    if keep.club_id != duplicate.club_id:
        return Invalid(
            "unknown_player", gettext("That player is from another club."), field="duplicate"
        )
    if keep.anonymised_at or duplicate.anonymised_at:
        return Conflict("anonymised", gettext("A player who has been anonymised cannot be merged."))
    names = {"one": keep, "other": duplicate}
    if keep.user_id and duplicate.user_id:
        message = gettext(
            "%(one)s and %(other)s each have an account, and a player can have only one."
        )
        return Conflict("two_accounts", message % names)
    return _met(keep, duplicate)


def undo_obstacle(merge: Merge) -> Refusal | None:
    if merge.undone_at:
        return Conflict("already_undone", gettext("This merge has already been undone."))
    if merge.keep.anonymised_at or not merge.duplicate_name:
        return Conflict(
            "anonymised", gettext("This merge is final, since the player was anonymised.")
        )
    if not merge.journal:
        return Conflict("restored", gettext("This merge is final, since it came from an archive."))
    if merge.journal.get("format") != FORMAT:
        message = gettext(
            "Another version of Salad League made this merge, so this one cannot undo it."
        )
        return Conflict("unknown_format", message)
    into_same = merge.keep.merges.filter(pk__gt=merge.pk, undone_at=None).order_by("pk")
    if later := into_same.last() or merge_in_the_way(merge):
        message = gettext("Undo the later merge first: %(merge)s.") % {"merge": later}
        return Conflict("later_merge", message)
    return None


def _met(one: Player, other: Player) -> Refusal | None:
    names: dict[str, object] = {"one": one, "other": other}
    rounds = Round.objects.filter(places__entry__player=one).filter(places__entry__player=other)
    round_ = rounds.order_by("pk").first()
    if round_ and round_.is_announced:
        return _same_round(names, round_.number, round_.tournament.name)
    games = Game.objects.filter(seats__player=one)
    if game := games.filter(seats__player=other).order_by("pk").first():
        message = gettext(
            "%(one)s and %(other)s sat in the same game on %(day)s, so are two people."
        )
        facts = names | {"day": date_format(game.played_on)}
        return Conflict("same_game", message % facts, game=game.public_id)
    # A stand-in has a seat in a round, and no place in its draw.
    where = ("tournament_key", "round_number", "label")
    sat = set(games.exclude(tournament_key="").values_list(*where))
    if met := sat & set(Game.objects.filter(seats__player=other).values_list(*where)):
        return _same_round(names, *min(met)[1:])
    if round_:
        message = gettext(
            "%(one)s and %(other)s are both in the draft of round %(number)d of %(name)s. "
            "Discard that draft first."
        )
        facts = names | {"number": round_.number, "name": round_.tournament.name}
        return Conflict("same_draft", message % facts)
    return None


def _same_round(names: dict[str, object], number: int | None, name: str) -> Refusal:
    message = gettext(
        "%(one)s and %(other)s both sat in round %(number)d of %(name)s, so are two people."
    )
    return Conflict("same_round", message % (names | {"number": number, "name": name}))


@dataclass(frozen=True)
class Suggestion:
    keep: Player
    duplicate: Player
    likeness: Likeness

    @property
    def reason(self) -> str:
        return str(REASONS[self.likeness])


def suggest_duplicates(club: Club) -> list[Suggestion]:
    """Lists likely pairs first. The one to keep has played more, or else was added first."""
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
    """Returns the rounds, and the games outside any tournament, in which each has sat."""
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
