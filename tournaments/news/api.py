from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from salad_league.clubs.api.base import ClubEndpoint
from salad_league.clubs.models import Role
from salad_league.clubs.queries import group_by_id
from salad_league.core.api.errors import find
from salad_league.core.api.operations import ANYONE, listing, operation
from salad_league.core.errors import Invalid
from tournaments.models import Post
from tournaments.news import queries, serializers, services

TAG = "News"


class PostList(ClubEndpoint):
    tag = TAG

    @listing(ANYONE, of=serializers.PostSerializer)
    def get(self) -> QuerySet[Post]:
        """List news.

        The latest comes first.
        """
        return queries.posts_of(self.club)

    @operation(
        Role.ORGANISER, takes=serializers.PostInput, gives=serializers.NewPostSerializer, status=201
    )
    def post(self, season: str = "", group: str = "", **details: Any) -> Post:
        """Post news.

        It is for the roster, less those with no game for a year, unless you say otherwise.
        """
        found = self.club.seasons.filter(public_id=season).first()
        if season and found is None:
            raise Invalid("unknown_season", _("This club has no such season."), field="season")
        details["group"] = group_by_id(self.club, group) if group else None
        return services.publish(self.club, season=found, by=self.user, **details)


class PostEndpoint(ClubEndpoint):
    tag = TAG

    def locate(self) -> None:
        self.news = find(self.club.posts.all(), public_id=self.kwargs["post"])


class PostDetail(PostEndpoint):
    @operation(ANYONE, gives=serializers.PostSerializer)
    def get(self) -> Post:
        """Get a news post."""
        return self.news

    @operation(Role.ORGANISER)
    def delete(self) -> None:
        """Take down a news post."""
        services.take_down(self.news, by=self.user)


class PhoneList(PostEndpoint):
    @listing(Role.ORGANISER, of=serializers.PhoneRowSerializer)
    def get(self) -> list[queries.ToPhone]:
        """List those to phone about a post."""
        return queries.to_phone(self.news)


class Phoned(PostEndpoint):
    @operation(Role.ORGANISER, takes=serializers.PhonedInput)
    def put(self, phoned: bool) -> None:
        """Tick off someone who has been phoned."""
        player = find(self.club.players.all(), public_id=self.kwargs["player"])
        services.set_phoned(self.news, player, phoned, by=self.user)
