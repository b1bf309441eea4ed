from salad_league.clubs.models import Role
from salad_league.core.api.operations import ANYONE, operation
from tournaments.rounds.api.rounds import RoundEndpoint
from tournaments.rounds.queries.clock import Clock, clock_of
from tournaments.rounds.serializers import AddMinutesInput, ClockSerializer, StartClockInput
from tournaments.rounds.services import clock


class RoundClock(RoundEndpoint):
    @operation(ANYONE, gives=ClockSerializer)
    def get(self) -> Clock:
        """Read a round's clock."""
        return clock_of(self.round)


class StartClock(RoundEndpoint):
    @operation(Role.ORGANISER, takes=StartClockInput, gives=ClockSerializer)
    def post(self, minutes: int | None = None) -> Clock:
        """Start the clock.

        Unless the round is being played, this and every other change to its clock is 409.
        """
        return clock_of(clock.start_clock(self.round, by=self.user, minutes=minutes))


class PauseClock(RoundEndpoint):
    @operation(Role.ORGANISER, gives=ClockSerializer)
    def post(self) -> Clock:
        """Pause the clock."""
        return clock_of(clock.pause_clock(self.round, by=self.user))


class ResumeClock(RoundEndpoint):
    @operation(Role.ORGANISER, gives=ClockSerializer)
    def post(self) -> Clock:
        """Resume the clock."""
        return clock_of(clock.resume_clock(self.round, by=self.user))


class AddMinutes(RoundEndpoint):
    @operation(Role.ORGANISER, takes=AddMinutesInput, gives=ClockSerializer)
    def post(self, minutes: int) -> Clock:
        """Add minutes to the clock.

        Once time is up they count from now.
        """
        return clock_of(clock.add_minutes(self.round, minutes, by=self.user))


class ResetClock(RoundEndpoint):
    @operation(Role.ORGANISER, gives=ClockSerializer)
    def post(self) -> Clock:
        """Stop the clock and set it back."""
        return clock_of(clock.reset_clock(self.round, by=self.user))
