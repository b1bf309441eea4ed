"""Seating divisions among themselves and team-mates apart, and moving up and down."""

from collections import Counter
from itertools import combinations

import pytest
from django.urls import reverse

from salad_league.core.errors import Conflict
from tests.support import build
from tests.support.leagues import group, ids, play
from tests.support.nights import tables
from tournaments.groups import services
from tournaments.groups.queries import members_of
from tournaments.lifecycle.services import update_tournament
from tournaments.models import Wish
from tournaments.ranking.promotion import exchange
from tournaments.rounds.queries.progress import is_stale
from tournaments.rounds.services import drafts, rounds
from tournaments.seasons.services import nights, seasons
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


@pytest.mark.parametrize(
    ("upper", "lower", "down", "up"),
    [
        ([1, 2, 3, 4], [1, 2, 3, 4], {2: True, 3: True}, {0: True, 1: True}),
        ([1, 2, 2, 4], [1, 1, 3, 4], {1: False, 2: False, 3: True}, {0: True, 1: True}),
        ([1, 2, 3, None], [1, None, None, None], {3: True}, {0: True}),
        ([1, 2, 3], [1, 2, 3, 4], {2: True}, {0: True}),
        ([1, 2, 3], [], {}, {}),
    ],
)
def test_two_go_up_and_down_where_the_ranks_allow(upper, lower, down, up):
    assert exchange(dict(enumerate(upper)), dict(enumerate(lower)), 2) == (down, up)


def test_closing_a_season_proposes_moves_for_the_next(api, desk, club):
    a1, a2, a3, b1, b2, b3 = people = build.players(club, 6)
    upper, lower = group(club, "A", people[:3]), group(club, "B", people[3:])
    season = seasons.create_season(club, "Winter", build.CLASSIC, method="positions", by=None)
    night = nights.join_season(build.tournament(club), season, by=None)
    here = [club.slug, season.public_id]
    form = {"division_1": upper.public_id, "division_2": lower.public_id, "promoted": 1}
    desk.post(
        reverse("season-league", args=here), form | {"team_counts": 3, "handicaps": "scratch"}
    )
    play(night, {a1: 10, a2: 20, a3: 30}, {b1: 0, b2: 100, b3: 200}, finish=True)
    path = f"seasons/{season.public_id}/"
    assert api.refused(409, "POST", f"{path}moves/")["code"] == "season_open"
    closed = desk.post(reverse("season-close", args=here), follow=True)
    assert "Up from B to A" in closed.text
    table = api.get(f"{path}table/")["rows"]
    assert [(row["player"], row["score"], row["is_champion"]) for row in table] == [
        (player.public_id, points, player == a1)
        for player, points in zip(people, (20, 16, 13) * 2, strict=True)
    ]
    assert api.refused(400, "POST", f"{path}moves/", {"players": ids(b2)})["code"] == "not_proposed"
    desk.post(reverse("season-moves", args=here), {"player": ids(a3)})
    api.post(f"{path}moves/")
    assert (members_of(upper), members_of(lower)) == ([a1, a2, b1], [a3, b2, b3])
    assert [row["is_made"] for row in api.rows(f"{path}moves/")] == [True, True]
    assert api.get(f"{path}table/")["rows"] == table
    assert "have been corrected" not in desk.get(season.get_absolute_url()).text
    copy = api.post(f"{path}copy/", {"name": "Spring", "starts_at": "2031-04-01T19:00"})
    assert club.tournaments.get(season__public_id=copy["id"]).divisions == ids(upper, lower)
