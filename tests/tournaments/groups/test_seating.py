"""Seating divisions among themselves and team-mates apart."""

from collections import Counter
from itertools import combinations

import pytest
from django.urls import reverse

from salad_league.core.errors import Conflict
from tests.support import build
from tests.support.leagues import group, ids
from tests.support.nights import tables
from tournaments.groups import services
from tournaments.groups.queries import members_of
from tournaments.lifecycle.services import update_tournament
from tournaments.models import Wish
from tournaments.rounds.queries.progress import is_stale
from tournaments.rounds.services import drafts, rounds
from tournaments.seating import formats
from tournaments.seating.planner import plan
from tournaments.seating.wishes import Wishes


def entrants(night):
    return [entry.player for entry in night.entries.all()]


def divided(club, *sizes, others=0, **settings):
    night = build.tournament(club, present=sum(sizes) + others, **settings)
    waiting = entrants(night)
    groups = [
        group(club, name, [waiting.pop() for _ in range(size)])
        for name, size in zip("ABC", sizes, strict=False)
    ]
    return update_tournament(night, divisions=ids(*groups), by=None), groups


def test_eight_teams_of_four_play_nine_rounds_with_no_repeat_and_no_team_mates(club):
    night = build.tournament(club, present=32, planned_rounds=9)
    people = entrants(night)
    teams = [people[at::8] for at in range(8)]
    update_tournament(
        night, teams=ids(*(group(club, f"T{n}", t) for n, t in enumerate(teams))), by=None
    )
    seated = list(teams)
    for _round in range(9):
        seated += tables(build.published(night, overlap=True)).values()
    met = Counter(frozenset(pair) for table in seated for pair in combinations(table, 2))
    assert (len(met), max(met.values())) == (10 * 8 * 6, 1)


def test_a_members_own_wish_outweighs_team_mates():
    # Keeping 0 from both 4 and 5 puts three of one team at a table.
    apart = frozenset(frozenset({0, other}) for other in (3, 4, 5))
    wishes = Wishes(apart=apart, teams=((0, 1, 2), (3, 4, 5)))
    [seating] = plan(range(6), 1, wishes=wishes).rounds
    assert sorted(map(sorted, seating.tables)) == [[0, 1, 2], [3, 4, 5]]


def test_a_swiss_round_parts_team_mates():
    seating = formats.swiss(
        range(16), wishes=Wishes(teams=tuple(tuple(range(n, n + 4)) for n in range(0, 16, 4)))
    )
    assert all(len({player // 4 for player in table}) == 4 for table in seating.tables)


@pytest.mark.parametrize("format", ["mixed", "swiss", "snake", "progressive"])
def test_each_division_is_seated_among_itself(club, format):
    night, (upper, lower) = divided(club, 9, 6, others=1, format=format, planned_rounds=2)
    top, fixed = set(members_of(upper)), members_of(lower)[0]
    Wish.objects.create(player=fixed, table_number=1)
    for _round in range(2):
        seated = tables(build.closed(night))
        assert [set(table) <= top for table in seated.values()] == [False, True, True, False]
        assert sum(len(top & set(table)) for table in seated.values()) == 9
        assert sum(map(len, seated.values())) == 16
        assert fixed in seated[1]


def test_divisions_share_a_small_room(club):
    night, _groups = divided(club, 8, 6, table_count=3)
    assert sorted(map(len, tables(draft := build.draft(night)).values())) == [4, 4, 5]
    assert draft.places.filter(table=None).count() == 1


def test_what_stops_seating_is_named_first(desk, club):
    night, (upper, lower) = divided(club, 6, 2)
    page, mover = reverse("desk", args=[club.slug, night.public_id]), members_of(upper)[0]
    for sentence in (
        "B has 2 here, and a table needs 3.",
        f"{mover} is in more than one division: A, B.",
    ):
        with pytest.raises(Conflict) as refusal:
            drafts.request_round(night, by=None)
        assert refusal.value.message == sentence
        assert sentence in desk.get(page).text
        services.add_players(lower, [mover], by=None)
    services.remove_players(upper, [mover], by=None)
    draft, other = build.draft(night), members_of(upper)[0]
    with pytest.raises(Conflict, match="different divisions"):
        drafts.swap_in_draft(draft, mover, other, by=None)
    services.remove_players(upper, [other], by=None)
    services.add_players(lower, [other], by=None)
    assert is_stale(draft)
    draft = build.draft(drafts.discard_round(draft, by=None) or night)
    update_tournament(night, teams=ids(lower, group(club, "Aces", [mover])), by=None)
    with pytest.raises(Conflict, match="more than one team: B, Aces"):
        rounds.publish_round(draft, by=None)
