import pytest
from django.urls import reverse
from django.utils import timezone

from games.scoring.services.log import Edit
from games.scoring.services.scores import record_totals
from salad_league.clubs.mail.models import Contact, Letter
from salad_league.core.errors import Conflict, Invalid
from tests.support import build
from tests.support.mail_rows import from_now
from tests.tournaments.seasons.build import FINAL, closed_season, play, reverse_result, season
from tournaments.entries.services import entries
from tournaments.privacy.services.anonymising import anonymise_player
from tournaments.ranking.cuts import card_height
from tournaments.seasons.queries.final import follows_table, seeds_of
from tournaments.seasons.queries.seasons import final_of
from tournaments.seasons.queries.table import live_table, official_table
from tournaments.seasons.services import seasons
from tournaments.seasons.services.final import create_final, mark_away, record_cards, seed_final


def seeds(winter):
    return seeds_of(final_of(winter), live_table(winter))


def finalists(winter):
    return [seed.player for seed in seeds(winter) if seed.plays]


@pytest.fixture
def players(club):
    return build.players(club, 8)


@pytest.fixture
def winter(club, players):
    """Six players, with no tie."""
    made, [night] = season(club, nights=1)
    play(night, players[:6])
    return made


def test_whoever_is_away_makes_way_for_the_next_and_can_come_back(winter, players):
    final = create_final(winter, 4, FINAL, by=None)
    assert finalists(winter) == players[:4]
    mark_away(winter, players[1], away=True, by=None)
    entries.withdraw(final.entries.get(player=players[0]), by=None)  # as the desk does
    assert finalists(winter) == players[2:6]
    mark_away(winter, players[1], away=False, by=None)
    assert finalists(winter) == players[1:5]
    with pytest.raises(Invalid, match="not in line"):
        mark_away(winter, players[7], away=True, by=None)


def test_a_correction_is_noticed_and_the_final_is_seeded_again(winter, players):
    final = create_final(winter, 3, FINAL, by=None)
    mark_away(winter, players[4], away=True, by=None)
    assert follows_table(final, live_table(winter), seeds(winter))
    reverse_result(winter.nights.get(is_season_final=False))
    assert not follows_table(final, live_table(winter), seeds(winter))
    seed_final(winter, by=None)
    assert finalists(winter) == [players[5], players[3], players[2]]
    assert follows_table(final, live_table(winter), seeds(winter))


def test_the_final_makes_the_champion_and_adds_nothing_to_the_table(winter, players):
    before = [row.line for row in live_table(winter).rows]
    play(create_final(winter, 4, FINAL, by=None), players[3::-1])
    with pytest.raises(Conflict, match="finished"):
        seed_final(winter, by=None)
    seasons.close_season(winter, by=None)
    assert [row.line for row in official_table(winter).rows] == before
    assert official_table(winter).champions == [players[3]]


def test_someone_let_in_from_outside_the_table_can_be_champion(winter, players):
    play(create_final(winter, 3, FINAL, by=None), [players[7], *players[:3]])
    seasons.close_season(winter, by=None)
    last = official_table(winter).rows[-1]
    assert (last.player, last.line.rank, last.is_champion) == (players[7], None, True)


def test_a_tied_final_goes_to_the_better_rank_in_the_season(client, club, winter, players):
    final = play(create_final(winter, 4, FINAL, by=None), players[3::-1])
    game = final.rounds.get().tables.get().game
    record_totals(game, [10, 10, 50, 60], Edit(None, "Level", overrule=True))
    assert live_table(winter).champions == [players[2]]
    calendar = client.get(reverse("season-nights", args=[club.slug, winter.public_id]))
    assert f"Won by {players[2]}, of 4" in calendar.text


def test_a_leaver_gets_no_place_in_the_final(winter, players):
    anonymise_player(players[0], by=None)
    with pytest.raises(Invalid, match="from 3 to 5"):
        create_final(winter, 6, FINAL, by=None)
    final = create_final(winter, 3, FINAL, by=None)
    assert finalists(winter) == players[1:4]
    anonymise_player(players[1], by=None)
    with pytest.raises(Conflict, match="anonymised"):
        mark_away(winter, players[1], away=False, by=None)
    assert finalists(winter) == players[2:5]
    assert follows_table(final, live_table(winter), seeds(winter))


def test_letters_follow_who_has_a_place_in_the_final(settings, winter, players):
    def told(kind):
        unsent = Letter.objects.filter(kind=kind, expires_at__gt=timezone.now())
        return [letter.player for letter in unsent.order_by("player")]

    settings.MAIL_CONFIGURED = True
    for player in players:
        Contact.objects.create(player=player, email=f"{player.pk}@example.org")
    create_final(winter, 4, from_now(days=3), by=None)
    assert (told("promoted"), told("entered")) == (players[:4], [])
    assert "a place in its final" in Letter.objects.first().body
    mark_away(winter, players[0], away=True, by=None)
    assert told("promoted") == players[1:5]
    mark_away(winter, players[0], away=False, by=None)
    assert (told("promoted"), told("entered")) == (players[:4], [players[4]])


def test_a_tie_at_the_cut_goes_to_the_higher_card(club, players):
    winter, [night] = season(club, nights=1)
    play(night, players[:4], players[4:])
    create_final(winter, 3, FINAL, by=None)
    through, left = seeds(winter)[2:4]
    assert (through.rank, left.rank, through.plays, left.plays) == (3, 3, True, False)
    assert card_height(through.card) > card_height(left.card)
    logged = club.audit_entries.filter(action="cards.cut").order_by("pk")[1].data["cards"]
    assert logged == {through.player.public_id: through.card, left.player.public_id: left.card}

    cut = [seed.card for seed in seeds(winter)]
    seed_final(winter, by=None)
    assert [seed.card for seed in seeds(winter)] == cut

    for bad in ({through.player: left.card}, {through.player: "1X"}, {}):
        with pytest.raises(Invalid) as refusal:
            record_cards(winter, bad, by=None)
        assert refusal.value.code == "bad_cards"
    record_cards(winter, {through.player: "KS", left.player: "AC"}, by=None)
    assert finalists(winter)[2:] == [left.player]


def test_there_is_one_final_of_no_more_than_are_ranked(winter):
    with pytest.raises(Invalid, match="from 3 to 6"):
        create_final(winter, 7, FINAL, by=None)
    assert create_final(winter, 6, FINAL, by=None).table_sizes[0] == 6
    with pytest.raises(Conflict, match="already has a final"):
        create_final(winter, 4, FINAL, by=None)


def test_a_new_tournament_takes_after_the_last_night_and_not_the_final(club, desk):
    closed_season(club)
    initial = desk.get(reverse("tournament-new", args=[club.slug])).context["form"].initial
    assert (initial["capacity"], initial["registration"] == "closed") == (None, False)
