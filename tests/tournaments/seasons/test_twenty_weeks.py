"""One club lives through a season, and its table is checked by a count made from scratch."""

import csv
from collections import defaultdict
from dataclasses import replace
from datetime import date
from fractions import Fraction
from random import Random

import pytest
from django.test import Client
from django.urls import reverse

from games.common.queries import scores_of
from games.house_rules.services import create_house_rules, update_house_rules
from games.models import Game
from games.ratings import services as ratings
from games.ratings.queries import club_ratings
from games.scoring.services import log, scores
from salad_league.clubs.models import Role
from salad_league.clubs.services.players import add_player
from tests.games.engine.samples import house_rules
from tests.support import build
from tests.support.browsing import submit, unescaped, url
from tests.support.sweeps import sweep_once
from tests.tournaments.seasons.build import TORONTO
from tournaments.common.queries.rounds import games_of, tables_of
from tournaments.entries.services import entries
from tournaments.models import Tournament
from tournaments.players.services.claims import approve_claim, ask_for_player
from tournaments.players.services.merging import merge_players, undo_merge
from tournaments.privacy.services.anonymising import anonymise_player
from tournaments.seasons.queries.seasons import final_of, league_nights
from tournaments.seasons.queries.table import official_table
from tournaments.standings.queries import standings_of

BEST, MINIMUM = 12, 8
SNOW, FEW, DEPUTY = 7, 9, 11


def run_night(desk, night, present, rng):
    Tournament.objects.filter(pk=night.pk).update(seed=rng.getrandbits(31))
    for player in present:
        entries.admit(night, player, here=True, by=None)
    for number in range(1, night.planned_rounds + 1):
        desk.post(url("round-seat", night))
        sweep_once()
        desk.post(url("round-publish", night, number))
        for table in tables_of(night.rounds.get(number=number)):
            totals = build.totals(len(table.places.all()), rng.randrange(4), table.game.rules)
            scores.record_totals(table.game, rng.sample(totals, len(totals)), log.Edit(None))
        desk.post(url("round-close", night, number))
    desk.post(url("tournament-finish", night))
    night.refresh_from_db()
    assert night.status == "finished"


def counted_from_scratch(season):
    nights = defaultdict(list)
    for night in league_nights(season):
        points = defaultdict(Fraction)
        for game in games_of(night):
            order = sorted(score.total for score in scores_of(game))
            for score in scores_of(game):
                places = [at for at, total in enumerate(order, 1) if total == score.total]
                place = Fraction(sum(places), len(places))
                points[score.player] += 12 * (len(order) - place) / (len(order) - 1)
        for player in points if len(points) >= MINIMUM else ():
            nights[player].append(points[player])
    return {player: sum(sorted(each)[-BEST:]) for player, each in nights.items()}


def checked_table(season):
    season.refresh_from_db()
    table = {row.player: row.score for row in official_table(season).rows}
    assert table == counted_from_scratch(season)
    assert list(table.values()) == sorted(table.values(), reverse=True)
    return table


def rated(club):
    ratings.catch_up(club)
    return {row.player_id: row.rating for row in club_ratings(club)}


@pytest.mark.slow
def test_a_season_of_twenty_weeks(club, organiser, desk, client):
    rng, regulars = Random(20), build.players(club, 11)
    guest, leaver = add_player(club, "Hazel Crouton", by=None), regulars[0]
    basil, basil_again = (add_player(club, n, by=None) for n in ("Basil Endive", "B. Endive"))
    house = create_house_rules(club, house_rules(), by=organiser)
    first_rules = house.ruleset
    submit(
        desk,
        reverse("season-new", args=[club.slug]),
        name="Winter",
        starts_at="2024-10-22T19:00",
        nights=20,
        skip_0="2024-12-24",
        skip_1="2024-12-31",
        planned_rounds=2,
        rules=first_rules.digest,
        best_nights=BEST,
        minimum_field=MINIMUM,
    )
    season = club.seasons.get()
    starts = [night.starts_at.astimezone(TORONTO) for night in league_nights(season)]
    assert {(start.weekday(), start.hour) for start in starts} == {(1, 19)}
    assert (len(starts), starts[-1].date()) == (20, date(2025, 3, 18))
    assert len({start.utcoffset() for start in starts}) == 2
    week = dict(enumerate(league_nights(season), 1))

    def play_weeks(first, last, desk=desk):
        for number in range(first, last + 1):
            present = [guest, basil_again if number in (2, 3) else basil]
            present += rng.sample(regulars, 5 if number == FEW else rng.choice([10, 10, 11]))
            run_night(desk, week[number], present, rng)
        return checked_table(season)

    # One night is snowed off, one is moved, and seven turn up to another.
    play_weeks(1, SNOW - 1)
    desk.post(url("night-cancel", week[SNOW]))
    submit(desk, url("night-move", week[8]), starts_at="2024-12-12T19:00")
    before = play_weeks(8, 8)
    assert {game.played_on for game in games_of(week[8])} == {date(2024, 12, 12)}
    assert play_weeks(FEW, FEW) == before
    assert "fewer than 8 played: Winter, night 9" in unescaped(client.get(url("season", season)))

    # A guest joins and claims her games. A duplicate is merged, parted, and merged again.
    account = build.member(club, Role.MEMBER)
    approve_claim(ask_for_player(guest, account), by=organiser)
    assert checked_table(season)[account.players.get()] == before[guest]
    merge = merge_players(basil, basil_again, by=organiser)
    assert checked_table(season)[basil] == before[basil] + before[basil_again]
    undo_merge(merge, by=organiser)
    assert checked_table(season) == before
    merge_players(basil, club.players.get(pk=basil_again.pk), by=organiser)

    # A deputy runs week 11.
    play_weeks(10, 10)
    deputy, deputys_desk = build.member(club, Role.ORGANISER), Client()
    deputys_desk.force_login(deputy)
    play_weeks(DEPUTY, DEPUTY, deputys_desk)
    published = club.audit_entries.filter(action="round.published", actor=deputy)
    assert set(published.values_list("subject", flat=True)) == {week[DEPUTY].public_id}

    # In week 13 an error from week 5 comes to light.
    before = (play_weeks(12, 13), standings_of(week[5]), rated(club))
    game = games_of(week[5]).earliest("pk")
    totals = [score.total for score in scores_of(game)]
    scores.record_totals(game, [*totals[1:], totals[0]], log.Edit(organiser, reason="Column"))
    after = (checked_table(season), standings_of(week[5]), rated(club))
    assert all(old != new for old, new in zip(before, after, strict=True))
    ratings.rebuild_ratings(club, by=None)
    assert rated(club) == after[2]

    # The committee drops a hand from the house rules.
    shorter = replace(house_rules(), hands=house_rules().hands[1:])
    new_rules = update_house_rules(house, shorter, by=organiser).ruleset
    submit(desk, url("season-settings", season), rules=new_rules.digest)
    table = play_weeks(14, 20)
    assert {game.ruleset for n in range(1, 14) for game in games_of(week[n])} == {first_rules}
    assert {game.ruleset for n in range(14, 21) for game in games_of(week[n])} == {new_rules}
    assert len(official_table(season).nights) == 18
    assert "<s>(" in client.get(url("season", season)).text

    # The top four meet in a final. The second is away, and the fifth moves up.
    top = list(table)
    submit(desk, url("season-final-new", season), starts_at="2025-03-25T19:00")
    page = desk.post(url("season-final-away", season), {"away": top[1].public_id}, follow=True)
    finalists = [seed.player for seed in page.context["qualifiers"] if seed.plays]
    assert finalists == [top[0], *top[2:5]]
    run_night(desk, final_of(season), finalists, rng)
    champion = standings_of(final_of(season))[0].player

    # The season is frozen, exported and copied to next year.
    submit(desk, url("season-close", season))
    assert checked_table(season) == table
    assert official_table(season).revision.number == 1
    assert client.get(reverse("records", args=[club.slug])).context["titles"][0].champions == [
        champion
    ]

    def exported():
        text = client.get(url("season-csv", season)).content.decode("utf-8-sig")
        return list(csv.DictReader(text.splitlines()))

    rows = exported()
    assert [(row["Player"], float(row["Points"])) for row in rows] == [
        (str(player), points) for player, points in table.items()
    ]
    submit(desk, url("season-copy", season), name="Next winter", starts_at="2025-10-21T19:00")
    following = club.seasons.get(name="Next winter")
    assert following.scoring == season.scoring
    assert [(n.ruleset, n.status) for n in following.nights.all()] == [(new_rules, "open")] * 20

    # A leaver is anonymised, and nobody's results change.
    name, before = leaver.name, rated(club)
    anonymise_player(leaver, by=organiser)
    assert (checked_table(season), rated(club)) == (table, before)
    assert [row | {"Player": ""} for row in exported()] == [row | {"Player": ""} for row in rows]
    pages = [
        url(route, season) for route in ("season", "season-race", "season-final", "season-csv")
    ]
    pages += [url("season-revision", season, 1), reverse("records", args=[club.slug])]
    for address in pages:
        text = client.get(address).text
        assert name not in text
        assert "have been corrected" not in text
    assert set(club.games.values_list("status", flat=True)) == {Game.Status.CONFIRMED}
