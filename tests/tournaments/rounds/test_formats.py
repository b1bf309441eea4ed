import pytest

from games.models import Rating
from salad_league.core.errors import Conflict, Invalid
from tests.support import build
from tests.support.nights import play, ranking, tables
from tests.support.sweeps import sweep_once
from tournaments.common.queries.rounds import byes_of, history
from tournaments.entries.services import entries
from tournaments.lifecycle import services as tournaments
from tournaments.room import services as room
from tournaments.rounds.queries.advance import departs_from_plan, plan_by_name
from tournaments.rounds.queries.progress import is_stale
from tournaments.rounds.services import drafts, rounds
from tournaments.rounds.services.advance import request_plan
from tournaments.seating.schedule import repeats

APART = [[10 * table + 100 * seat * (table + 1) for seat in range(4)] for table in range(3)]


def redrawn(round_, **choice):
    drafts.reseat_round(round_, by=None, **choice)
    sweep_once()
    round_.refresh_from_db()
    return round_


def test_a_perfect_schedule_is_kept_round_by_round(club):
    night = build.tournament(club, 16, planned_rounds=5)
    played = [build.closed(night) for _ in range(5)]
    assert repeats(history(night)) == 0 == sum(round_.repeats for round_ in played)


def test_forced_repeats_are_known_to_be_the_fewest(club):
    night = build.tournament(club, 8, planned_rounds=2)
    build.closed(night)
    draft = build.draft(night)
    draft.refresh_from_db()
    assert draft.repeats == draft.least_repeats == 4


def test_swiss_seats_by_the_standings(club):
    night = build.tournament(club, 12, format="swiss", swiss_reach=0)
    play(build.draft(night), *APART)
    order, seated = ranking(night), tables(build.draft(night))
    assert [set(table) for table in seated.values()] == [set(order[n : n + 4]) for n in (0, 4, 8)]


def test_snake_shares_out_the_strongest(club):
    night = build.tournament(club, 8, format="snake")
    seeds = [entry.player for entry in night.entries.all()]
    for place, player in enumerate(seeds):
        figures = {"rating": 1700 - 10 * place, "variance": 100, "games": 9}
        Rating.objects.create(player=player, last_played=club.today(), **figures)
    seated = [sorted(map(seeds.index, table)) for table in tables(build.draft(night)).values()]
    assert sorted(seated) == [[0, 3, 4, 7], [1, 2, 5, 6]]


def test_progressive_moves_winners_up_and_losers_down(club):
    night = build.tournament(club, 12, format="progressive")
    before = tables(play(build.draft(night), *APART))
    after = tables(build.draft(night))
    assert {before[1][0], before[2][0]} <= set(after[1])
    assert {before[3][0], before[1][3]} <= set(after[2])
    assert {before[2][3], before[3][3]} <= set(after[3])


def test_progressive_waits_for_every_result(club):
    night = build.tournament(club, 8, format="progressive")
    build.published(night)
    with pytest.raises(Conflict, match="needs every table's result"):
        drafts.request_round(night, by=None, overlap=True)
    assert build.draft(night, overlap=True, format="mixed").status == "draft"


def test_a_typed_tournament_is_not_drawn_unless_a_format_is_named(club):
    night = build.tournament(club, 4, format="typed")
    with pytest.raises(Invalid, match="Type this round in"):
        drafts.request_round(night, by=None)
    assert len(tables(build.draft(night, format="snake"))) == 1


def test_another_mix_is_kept_until_it_no_longer_fits(club):
    def sizes(round_):
        return sorted(map(len, tables(round_).values()))

    night = build.tournament(club, 21)
    draft = build.draft(night)
    assert sizes(draft) == [4, 4, 4, 4, 5]
    with pytest.raises(Conflict, match="not one of the ways"):
        drafts.reseat_round(draft, by=None, mix=[7, 7, 7])
    assert sizes(redrawn(draft, mix=[3, 3, 3, 4, 4, 4])) == [3, 3, 3, 4, 4, 4]
    assert sizes(redrawn(draft)) == [3, 3, 3, 4, 4, 4]
    entries.withdraw(night.entries.first(), by=None)
    assert sizes(redrawn(draft)) == [4] * 5


def test_a_swap_recounts_the_repeats_and_outdates_what_was_seen(club):
    night = build.tournament(club, 16)
    first = tables(build.closed(night))
    draft = build.draft(night)
    before, seen = tables(draft), draft.draw
    stays = before[1][0]
    old_opponents = next(table for table in first.values() if stays in table)
    comes = next(player for player in old_opponents if player != stays)
    drafts.swap_in_draft(draft, before[1][1], comes, by=None, draw=seen)
    assert tables(draft)[1] == [stays, comes, *before[1][2:]]
    assert draft.repeats > draft.least_repeats == 0
    with pytest.raises(Conflict, match="seats have changed"):
        rounds.publish_round(draft, by=None, draw=seen)


def test_a_bye_can_be_swapped_for_a_seat(club):
    draft = build.draft(build.tournament(club, 5, table_sizes=[4]))
    [out], seated = byes_of(draft), tables(draft)[1]
    drafts.swap_in_draft(draft, out, seated[2], by=None)
    assert (tables(draft)[1][2], byes_of(draft)) == (out, [seated[2]])
    assert not is_stale(draft)


class TestPlanningAhead:
    @pytest.fixture
    def night(self, club):
        night = build.tournament(club, planned_rounds=3)
        for player in build.players(club, 13):
            entries.enter(night, player, by=None)
        request_plan(night, by=None)
        sweep_once()
        return night

    def printed(self, night, number):
        night.refresh_from_db()
        lines = plan_by_name(night.advance_plan)
        index = number - night.advance_plan.first_round
        return {line.entry.player: line.seats[index] for line in lines}

    def seats(self, round_):
        seated = tables(round_).items()
        return {p: (n, seat) for n, table in seated for seat, p in enumerate(table, 1)}

    def test_the_night_follows_the_print(self, night):
        for entry in night.entries.all():
            entries.check_in(entry, by=None)
        for number in (1, 2, 3):
            assert self.seats(build.closed(night)) == self.printed(night, number)

    def test_an_absence_is_announced_and_a_late_arrival_restores_the_print(self, night):
        late, *others = night.entries.all()
        for entry in others:
            entries.check_in(entry, by=None)
        draft = build.draft(night)
        draft.refresh_from_db()
        assert departs_from_plan(draft)
        entries.check_in(late, by=None)
        assert self.seats(redrawn(draft)) == self.printed(night, 1)
        assert self.seats(redrawn(draft)) != self.printed(night, 1)
        assert departs_from_plan(draft)

    def test_the_print_holds_when_a_wish_cannot_be_met(self, night):
        for entry in night.entries.all()[:6]:
            room.fix_table(entry.player, 1, by=None)
        for entry in night.entries.all():
            entries.check_in(entry, by=None)
        request_plan(night, by=None)
        sweep_once()
        assert self.seats(build.draft(night)) == self.printed(night, 1)

    def test_planning_from_a_draft_keeps_it(self, club):
        night = build.tournament(club, 12)
        draft = build.draft(night)
        request_plan(night, by=None)
        assert self.seats(draft) == self.printed(night, 1)
        rounds.close_round(build.scored(rounds.publish_round(draft, by=None)), by=None)
        assert self.seats(build.draft(night)) == self.printed(night, 2)

    def test_rounds_that_depend_on_results_cannot_be_planned(self, night):
        tournaments.update_tournament(night, by=None, format="swiss")
        with pytest.raises(Conflict, match="Only mixed rounds"):
            request_plan(night, by=None)
