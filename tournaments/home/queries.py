"""Reads what matters to one visitor: their table, their next night and their last result."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from django.db.models import Min
from django.utils import timezone

from games.common.queries import confirmed_scores
from games.models import Game
from salad_league.clubs.access import Access
from salad_league.clubs.models import Club, Player
from tournaments.common.queries.entries import registration_state
from tournaments.common.queries.rounds import games_of, whereabouts_of
from tournaments.models import Entry, Place, Post, Tournament
from tournaments.news.queries import fresh_posts
from tournaments.regulars.queries import Availability, availability_of
from tournaments.seasons.queries.seasons import coming_up
from tournaments.standings.queries import standings_of

MAX_CLUBS = 3


@dataclass(frozen=True)
class Night:
    """A tournament, with the visitor's place in it if they have entered."""

    tournament: Tournament
    entry: Entry | None = None
    queue: int = 0
    place: Place | None = None
    availability: Availability | None = None  # as a regular or a spare, for the next night only

    @property
    def registration(self) -> str:
        return registration_state(self.tournament)

    @property
    def is_done_at_home(self) -> bool:
        """Tells whether the visitor's table in a home league has nothing left to play."""
        game = self.place.table.game if self.place and self.place.table else None
        return bool(game and game.play_by and game.status != Game.Status.PLAYING)


@dataclass(frozen=True)
class Outcome:
    """A player's own scores at one tournament, and where those put them."""

    tournament: Tournament
    scores: list[int]
    rank: int
    field: int


@dataclass(frozen=True)
class Agenda:
    """What one club holds for one visitor."""

    access: Access
    first: list[Night]  # those under way or called off, and then the next
    later: list[Night]
    outcome: Outcome | None
    news: list[Post]


def agenda_of(access: Access) -> Agenda:
    nights, status = _nights(coming_up(access.club), access.player), Tournament.Status
    ahead = [
        index
        for index, night in enumerate(nights)
        if night.tournament.status == status.OPEN and not night.tournament.date_has_passed
    ]
    shown = ahead[0] + 1 if ahead else len(nights)
    if ahead and access.player:
        next_night = nights[ahead[0]]
        availability = availability_of(next_night.tournament, access.player)
        nights[ahead[0]] = replace(next_night, availability=availability)
    # Only the desk has any use for a night whose date went by with no play.
    first = [
        night
        for night in nights[:shown]
        if access.is_door
        or night.tournament.status != status.OPEN
        or not night.tournament.date_has_passed
    ]
    first.sort(key=lambda night: night.is_done_at_home)  # one late table keeps a month open
    outcome = last_outcome(access.player) if access.player else None
    return Agenda(access, first, nights[shown:], outcome, fresh_posts(access.club))


def _nights(tournaments: Sequence[Tournament], player: Player | None) -> list[Night]:
    entries = Entry.objects.filter(player=player, tournament__in=tournaments)
    entries = entries.exclude(status=Entry.Status.WITHDRAWN).select_related("player", "tournament")
    own = {each.entry.tournament_id: each for each in whereabouts_of(entries)} if player else {}
    return [
        Night(night, *own[night.pk]) if night.pk in own else Night(night) for night in tournaments
    ]


def last_outcome(player: Player) -> Outcome | None:
    """Finds the latest tournament in which one of the player's games has counted."""
    counted = Place.objects.filter(entry__player=player, table__game__status=Game.Status.CONFIRMED)
    played = player.club.tournaments.filter(pk__in=counted.values("entry__tournament"))
    if (night := played.order_by("starts_at", "pk").last()) is None:
        return None
    rows = standings_of(night)
    if (row := next((row for row in rows if row.player == player), None)) is None:
        return None
    own = games_of(night).filter(seats__player=player).order_by("round_number")
    games = list(own.values_list("pk", flat=True))
    totals = confirmed_scores(games)
    scores = [totals[game][player.pk] for game in games if player.pk in totals.get(game, ())]
    written = [night.direction.orient(score) for score in scores]
    return Outcome(night, written, row.standing.rank, len(rows))


def busiest(clubs: Sequence[Club]) -> list[Club]:
    """Picks the few clubs whose nights come soonest, for a page with no room for them all."""
    nights = Tournament.objects.filter(club__in=clubs, starts_at__gt=timezone.now() - timedelta(1))
    starts = dict(nights.values_list("club").annotate(Min("starts_at")).order_by())
    by_date = sorted(starts, key=starts.__getitem__)
    order = {pk: index for index, pk in enumerate(by_date)}
    return sorted(clubs, key=lambda club: order.get(club.pk, len(order)))[:MAX_CLUBS]


def only_club(*, ignoring: str) -> Club | None:
    """Finds the site's one club. The club with the slug `ignoring` counts only when it is alone."""
    clubs = list(Club.objects.all()[:3])
    candidates = [club for club in clubs if club.slug != ignoring] or clubs
    return candidates[0] if len(candidates) == 1 else None
