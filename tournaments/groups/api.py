from salad_league.clubs.api.base import ClubEndpoint
from salad_league.clubs.models import Group, Player, Role
from salad_league.core.api.errors import find
from salad_league.core.api.operations import ANYONE, listing, operation
from tournaments.common.api import TournamentEndpoint
from tournaments.groups import queries, services
from tournaments.groups.serializers import GroupInput, GroupMemberSerializer, GroupSerializer
from tournaments.seasons.api import SeasonEndpoint

TAG = "Groups and handicaps"


class GroupList(ClubEndpoint):
    tag = TAG

    @listing(ANYONE, of=GroupSerializer)
    def get(self) -> list[Group]:
        """List groups."""
        return queries.club_groups(self.club)

    @operation(Role.ORGANISER, takes=GroupInput, gives=GroupSerializer, status=201)
    def post(self, name: str) -> Group:
        """Create a group.

        It can serve as a category, a division or a team.
        """
        return services.create_group(self.club, name, by=self.user)


class GroupEndpoint(ClubEndpoint):
    tag = TAG

    def locate(self) -> None:
        self.group = find(self.club.groups.all(), public_id=self.kwargs["group"])


class GroupDetail(GroupEndpoint):
    @operation(ANYONE, gives=GroupSerializer)
    def get(self) -> Group:
        """Get a group."""
        return self.group

    @operation(Role.ORGANISER, takes=GroupInput, gives=GroupSerializer)
    def patch(self, name: str = "") -> Group:
        """Rename a group."""
        return services.rename_group(self.group, name, by=self.user) if name else self.group

    @operation(Role.ORGANISER)
    def delete(self) -> None:
        """Delete a group.

        Finished nights and closed seasons keep it as they had it.
        """
        services.delete_group(self.group, by=self.user)


class GroupMembers(GroupEndpoint):
    @listing(Role.MEMBER, of=GroupMemberSerializer)
    def get(self) -> list[dict[str, Player]]:
        """List a group's players."""
        return [{"player": player} for player in queries.members_of(self.group)]


class GroupMember(GroupEndpoint):
    def locate(self) -> None:
        super().locate()
        self.player = find(self.club.players.all(), public_id=self.kwargs["player"])

    @operation(Role.ORGANISER)
    def put(self) -> None:
        """Put a player in a group."""
        services.add_players(self.group, [self.player], by=self.user)

    @operation(Role.ORGANISER)
    def delete(self) -> None:
        """Take a player out of a group."""
        services.remove_players(self.group, [self.player], by=self.user)


class NightGroups(TournamentEndpoint):
    tag = TAG

    @operation(Role.ORGANISER)
    def delete(self) -> None:
        """Make a reopened tournament use today's groups."""
        services.thaw_groups(self.tournament, by=self.user)


class SeasonGroups(SeasonEndpoint):
    tag = TAG

    @operation(Role.ORGANISER)
    def delete(self) -> None:
        """Make a reopened season use today's groups."""
        services.thaw_groups(self.season, by=self.user)
