from datetime import date

import pytest

from games.scoring.services.log import Edit
from salad_league.clubs.models import Player
from salad_league.clubs.services.links import issue_link
from salad_league.clubs.services.players import link_account
from salad_league.core.errors import Refusal
from tests.support import build
from tests.support.records import everything, ratings, replayed, standings
from tournaments.common.queries.rounds import tables_of
from tournaments.entries.services import entries
from tournaments.lifecycle import services as tournaments
from tournaments.models import AdvancePlan, CardCut, Entry, Place, Wish
from tournaments.players.queries import preview_merge
from tournaments.players.services.merging import merge_players, undo_merge
from tournaments.rounds.services import drafts, rounds
from tournaments.rounds.services.as_played import swap_players, type_in_round
from tournaments.standings.services import add_penalty


@pytest.fixture
def pair(club):
    return build.players(club, 2)


def play(night, *tables):
    return rounds.close_round(build.scored(type_in_round(night, tables, by=None)), by=None)


def refusal_of(service, *arguments):
    before = everything()
    with pytest.raises(Refusal) as refused:
        service(*arguments, by=None)
    assert everything() == before
    return refused.value


def assert_seats_follow_the_draw():
    for place in Place.objects.filter(table__game__isnull=False):
        assert place.table.game.seats.get(position=place.position).player == place.entry.player


def test_a_merge_moves_everything_and_its_undo_restores_everything(club, pair):
    keep, duplicate = pair
    others, user = build.players(club, 3), build.user()
    build.game(club, [duplicate, *others], build.totals(), played_on=date(2020, 1, 1))
    build.game(club, [*others, keep], build.totals(4, 1), played_on=date(2020, 1, 2))
    both, alone = build.tournament(club), build.tournament(club)
    play(both, [duplicate, *others])
    play(both, [keep, *others])
    play(alone, [*others, duplicate])
    entry, kept = (both.entries.get(player=player) for player in (duplicate, keep))
    entries.withdraw(kept, by=None)
    add_penalty(entry, 25, "Late", by=None)
    CardCut.objects.bulk_create(CardCut(entry=e, round_number=3, card="AS") for e in (entry, kept))
    both.rounds.update(outlook=[[[[entry.pk, 901, 902]], []], [[[kept.pk, 901]], [entry.pk]]])
    plan = AdvancePlan.objects.create(
        tournament=both, draw=0, first_round=3, is_ready=True, rounds=[[[[901, entry.pk]], []]]
    )
    for player, number in ((keep, 1), (duplicate, 2)):
        Wish.objects.create(player=player, table_number=number)
        Wish.objects.create(player=player, apart_from=others[0])
    Wish.objects.create(player=keep, apart_from=duplicate)
    Wish.objects.create(player=duplicate, apart_from=others[1])
    issue_link(duplicate, by=None)
    link_account(duplicate, user)
    before = everything(), ratings(club), standings(both), standings(alone)
    preview = preview_merge(keep, duplicate)
    assert (preview.games, preview.both_entered, preview.obstacle) == (5, [both], None)

    merge = merge_players(keep, duplicate, by=None)

    assert not Player.objects.filter(pk=duplicate.pk).exists()
    assert (keep.user, keep.links.count(), keep.seats.count()) == (user, 1, 5)
    kept.refresh_from_db()
    assert (kept.status, kept.places.count(), kept.penalties.count()) == ("checked_in", 2, 1)
    assert set(Wish.objects.values_list("player", "table_number", "apart_from")) == {
        (keep.pk, 1, None),
        (keep.pk, None, others[0].pk),
        (keep.pk, None, others[1].pk),
    }
    assert both.rounds.first().outlook == [[[[kept.pk, 901, 902]], []], [[[kept.pk, 901]], []]]
    plan.refresh_from_db()
    assert plan.rounds == [[[[901, kept.pk]], []]]
    for night in (both, alone):
        assert set(dict(standings(night))) == {player.pk for player in (keep, *others)}
    assert ratings(club)[keep.pk][0] == 5
    assert ratings(club) == replayed(club)

    assert undo_merge(merge, by=None) == duplicate
    assert (everything(), ratings(club), standings(both), standings(alone)) == before


def test_after_an_undo_later_games_stay_unless_played_on_the_duplicates_entry(club, pair):
    keep, duplicate = pair
    others = build.players(club, 3)
    both, alone = build.tournament(club), build.tournament(club)
    play(both, [keep, *others])
    play(both, [duplicate, *others])
    play(alone, [duplicate, *others])
    merge = merge_players(keep, duplicate, by=None)
    casual = build.game(club, [keep, *others], build.totals())
    play(both, [keep, *others, *build.players(club, 1)])  # who takes the duplicate's turn
    play(alone, [keep, *others])
    ratings(club)

    undo_merge(merge, by=None)

    assert casual.seats.first().player == keep
    places = Place.objects.filter(entry__player=duplicate)
    assert sorted(places.values_list("round__tournament", "round__number")) == [
        (both.pk, 2),
        (alone.pk, 1),
        (alone.pk, 2),
    ]
    assert_seats_follow_the_draw()
    assert [ratings(club)[player.pk][0] for player in pair] == [3, 3]
    assert ratings(club) == replayed(club)


def test_an_undo_follows_seats_that_were_corrected_since(club, pair):
    keep, duplicate = pair
    others, night = build.players(club, 7), build.tournament(club)
    play(night, [keep, *others[:3]])
    second = play(night, [duplicate, *others[:3]], others[3:])
    merge = merge_players(keep, duplicate, by=None)
    swap_players(tables_of(second)[0].game, keep, others[3], Edit(None, "Wrong table"))
    undo_merge(merge, by=None)
    assert duplicate.seats.get().game.table_number == 2
    assert_seats_follow_the_draw()


def test_an_undo_outlives_a_deleted_tournament(club, pair):
    night = build.tournament(club)
    for player in pair:
        entries.enter(night, player, by=None)
    merge = merge_players(*pair, by=None)
    tournaments.delete_tournament(night, by=None)
    assert undo_merge(merge, by=None).name == pair[1].name
    assert not Entry.objects.exists()


def test_two_entries_made_one_free_a_place(club, pair):
    night = build.tournament(club, capacity=2)
    waiting = [entries.enter(night, p, by=None) for p in (*pair, *build.players(club, 1))][-1]
    merge_players(*pair, by=None)
    waiting.refresh_from_db()
    assert waiting.status == "registered"


def test_those_who_sat_in_one_round_or_game_are_two_people(club, pair):
    others = build.players(club, 6)
    play(build.tournament(club), [pair[0], *others[:3]], [pair[1], *others[3:]])
    refusal = refusal_of(merge_players, *pair)
    assert (refusal.code, "round 1 of Night" in refusal.message) == ("same_round", True)
    casual = build.players(club, 4)
    build.game(club, casual)
    assert refusal_of(merge_players, *casual[:2]).code == "same_game"


def test_a_draft_that_seats_both_is_discarded_first(club):
    night = build.tournament(club, 8)
    draft, pair = build.draft(night), [entry.player for entry in night.entries.all()[:2]]
    assert refusal_of(merge_players, *pair).code == "same_draft"
    drafts.discard_round(draft, by=None)
    merge_players(*pair, by=None)
    assert build.published(night).places.count() == 7


def test_what_else_cannot_be_merged(club, pair):
    assert refusal_of(merge_players, pair[0], pair[0]).code == "same_player"
    stranger = build.players(build.club("elsewhere"), 1)[0]
    assert refusal_of(merge_players, pair[0], stranger).code == "unknown_player"
    for player in pair:
        link_account(player, build.user())
    assert refusal_of(merge_players, *pair).code == "two_accounts"


def test_a_chain_of_merges_is_undone_from_its_end(club):
    first, second, third, *others = build.players(club, 6)
    for player in (first, second, third):
        build.game(club, [player, *others], build.totals())
    before = everything(), ratings(club)
    earlier, later = merge_players(second, third, by=None), merge_players(first, second, by=None)
    assert first.former_ids.count() == 2
    assert refusal_of(undo_merge, earlier).code == "later_merge"
    undo_merge(later, by=None)
    undo_merge(earlier, by=None)
    assert (everything(), ratings(club)) == before
    assert refusal_of(undo_merge, earlier).code == "already_undone"
