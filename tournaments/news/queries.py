"""Reads a club's news, and finds whom each post is for."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from games.models import Seat
from salad_league.clubs.models import Club, Player
from salad_league.clubs.queries import by_name
from tournaments.models import Entry, Post
from tournaments.notifications.queries import Reader, readers_of
from tournaments.regulars.queries import listed

FRESH_FOR = timedelta(days=14)
LAPSED_AFTER = timedelta(days=365)


def posts_of(club: Club) -> QuerySet[Post]:
    return club.posts.select_related("season", "group").order_by("-created_at", "-pk")


def fresh_posts(club: Club) -> list[Post]:
    """Picks the latest two posts, for as long as they are news."""
    return list(posts_of(club).filter(created_at__gt=timezone.now() - FRESH_FOR)[:2])


def audience_of(post: Post) -> list[Reader]:
    """Finds the regulars, the group, or else the roster less those who have stopped coming."""
    if post.season:
        players = [row.player for row in listed(post.season, spares=False)]
    elif post.group:
        players = list(post.club.players.filter(in_groups__group=post.group, anonymised_at=None))
    else:
        players = list(_roster(post))
    return readers_of(post.club, by_name(players))


def _roster(post: Post) -> QuerySet[Player]:
    roster = post.club.players.filter(anonymised_at=None)
    if post.with_lapsed:
        return roster
    since, seats = post.created_at - LAPSED_AFTER, Seat.objects.filter(game__club=post.club)
    coming = Entry.objects.filter(tournament__club=post.club, tournament__starts_at__gt=since)
    return roster.filter(
        Q(pk__in=seats.filter(game__played_on__gte=since.date()).values("player"))
        | Q(pk__in=coming.exclude(status=Entry.Status.WITHDRAWN).values("player"))
        | Q(created_at__gt=since) & ~Q(pk__in=seats.values("player"))  # new, and yet to play
    )


@dataclass(frozen=True)
class ToPhone:
    reader: Reader
    phoned: bool

    @property
    def player(self) -> Player:
        return self.reader.player


def to_phone(post: Post) -> list[ToPhone]:
    """Lists those whom no letter has reached, which is everyone if the post was not mailed."""
    phoned = set(post.calls.values_list("player", flat=True))
    return [
        ToPhone(reader, reader.player.pk in phoned)
        for reader in audience_of(post)
        if reader.why or not post.letters
    ]
