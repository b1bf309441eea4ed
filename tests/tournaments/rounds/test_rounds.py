from datetime import UTC, date, datetime

import pytest

from games.engine.presets import make_rules
from games.ratings.queries import club_ratings
from games.scoring.services.log import Edit
from games.scoring.services.scores import record_totals, void_game
from salad_league.core.errors import Conflict, Invalid
from tests.support import build
from tests.support.sweeps import sweep_once
from tournaments.common.queries.rounds import games_of, history, tables_of
from tournaments.entries.services import entries
from tournaments.lifecycle import services as tournaments
from tournaments.models import Round
from tournaments.rounds.queries.progress import next_step
from tournaments.rounds.services import drafts, rounds, seating
from tournaments.seating.schedule import repeats
from tournaments.standings import services as penalties
from tournaments.standings.queries import standings_of


@pytest.fixture
def night(club):
    return build.tournament(club, present=8, planned_rounds=2)


def sizes(round_):
    return sorted(len(table.places.all()) for table in tables_of(round_))


@pytest.mark.parametrize(
    ("present", "tables"), [(3, [3]), (6, [3, 3]), (9, [4, 5]), (11, [3, 4, 4])]
)
def test_any_number_from_three_is_seated(club, present, tables):
    assert sizes(build.draft(build.tournament(club, present, planned_rounds=1))) == tables


def test_two_cannot_play(club):
    with pytest.raises(Conflict, match="Check more players in"):
        drafts.request_round(build.tournament(club, 2), by=None)
    assert not Round.objects.exists()


def test_a_night_seated_round_by_round_has_no_repeats(club):
    night = build.tournament(club, 16, planned_rounds=5)
    assert [build.closed(night).repeats for _ in range(5)] == [0] * 5
    assert repeats(history(night)) == 0


def test_byes_go_round_and_count_as_par(club):
    night = build.tournament(club, 5, planned_rounds=2, table_sizes=[4])
    build.closed(night), build.closed(night)
    first, second = history(night)
    assert len({*first.byes, *second.byes}) == 2
    byes = [o for row in standings_of(night) for o in row.standing.rounds if o.kind == "bye"]
    assert [(bye.against_par, bye.place_points) for bye in byes] == [(0, 6), (0, 6)]


def test_the_desk_always_has_a_next_step(club):
    night = build.tournament(club, 4, planned_rounds=1)
    steps = [next_step(night)[0]]
    for act in [
        lambda: drafts.request_round(night, by=None),
        sweep_once,
        lambda: entries.admit(night, "Latecomer", here=True, by=None),
        lambda: (drafts.reseat_round(night.rounds.get(), by=None), sweep_once()),
        lambda: rounds.publish_round(night.rounds.get(), by=None),
        lambda: build.scored(night.rounds.get()),
        lambda: rounds.close_round(night.rounds.get(), by=None),
        lambda: tournaments.finish_tournament(night, by=None),
    ]:
        act()
        steps.append(next_step(night)[0])
    assert " ".join(steps) == "seat wait publish reseat publish score close finish done"


def test_a_stale_draft_cannot_be_published(night):
    draft = build.draft(night)
    seen = draft.draw
    entries.withdraw(night.entries.first(), by=None)
    with pytest.raises(Conflict, match="come or gone"):
        rounds.publish_round(draft, by=None)
    drafts.reseat_round(draft, by=None)
    sweep_once()
    with pytest.raises(Conflict, match="seats have changed"):
        rounds.publish_round(draft, by=None, draw=seen)
    assert sizes(rounds.publish_round(draft, by=None)) == [3, 4]


def test_seating_twice_or_too_late_stores_one_draft(night):
    asked = drafts.request_round(night, by=None)
    overtaken = Round.objects.get()
    drafts.reseat_round(asked, by=None)
    seating.draft_round(overtaken)
    assert sizes(asked) == []
    seating.draft_round(asked), seating.draft_round(asked)
    assert sizes(asked) == [4, 4]


def test_people_leaving_before_the_worker_starts_jams_nothing(club):
    night = build.tournament(club, 3)
    asked = drafts.request_round(night, by=None)
    entries.withdraw(night.entries.first(), by=None)
    sweep_once()
    assert next_step(night)[0] == "reseat"
    drafts.discard_round(asked, by=None)
    assert next_step(night)[0] == "seat"


def test_a_round_closes_once_every_game_is_confirmed_or_void(night):
    round_ = build.published(night)
    first, second = (table.game for table in tables_of(round_))
    record_totals(first, build.totals(), Edit(None))
    with pytest.raises(Conflict, match="Table 2 has no result"):
        rounds.close_round(round_, by=None)
    with pytest.raises(Conflict, match="not closed"):
        tournaments.finish_tournament(night, by=None)
    void_game(second, Edit(None, "One went home"))
    assert rounds.close_round(round_, by=None).status == "closed"


def test_rounds_overlap_only_on_purpose_and_stop_at_the_last(night):
    build.published(night)
    with pytest.raises(Conflict, match="Round 1 is not closed"):
        drafts.request_round(night, by=None)
    assert build.published(night, overlap=True).number == 2
    with pytest.raises(Conflict, match="Every round is seated"):
        drafts.request_round(night, by=None, overlap=True)
    with pytest.raises(Invalid, match="already been seated"):
        tournaments.update_tournament(night, planned_rounds=1, by=None)


def test_standings_follow_corrections_penalties_and_names_after_the_finish(club):
    night = build.tournament(club, 4)
    game = tables_of(build.published(night)).get().game
    seated = [seat.player for seat in game.seats.all()]
    record_totals(game, [100, 200, 300, 520], Edit(None))
    rounds.close_round(night.rounds.get(), by=None)
    tournaments.finish_tournament(night, by=None)
    assert [row.player for row in standings_of(night)] == seated

    record_totals(game, [520, 300, 200, 100], Edit(None, "Read backwards"))
    assert [row.player for row in standings_of(night)] == seated[::-1]
    penalties.add_penalty(night.entries.get(player=seated[3]), 100, "A revoke", by=None)
    assert standings_of(night)[1].tie == "Level on score against par; ranked by place points."
    with pytest.raises(Conflict, match="finished"):
        entries.withdraw(night.entries.first(), by=None)


def test_games_keep_their_rules_and_follow_the_tournaments_date(night):
    build.closed(night)
    sweep_once()
    late_evening = datetime(2024, 3, 2, 2, tzinfo=UTC)  # still the 1st in Toronto
    tournaments.update_tournament(night, rules=make_rules("short"), starts_at=late_evening, by=None)
    build.published(night)
    sweep_once()
    games = games_of(night).order_by("round_number")
    assert [game.rules.key for game in games] == ["classic", "classic", "short", "short"]
    assert {game.played_on for game in games} == {date(2024, 3, 1)}
    assert {rating.last_played for rating in club_ratings(night.club)} == {date(2024, 3, 1)}


def test_only_a_tournament_without_games_can_be_deleted(club, night):
    build.draft(night)
    tournaments.delete_tournament(night, by=None)
    played = build.tournament(club, 3)
    build.published(played)
    with pytest.raises(Conflict, match="cannot be deleted"):
        tournaments.delete_tournament(played, by=None)
    assert club.tournaments.get() == played
