"""Where someone who has been anonymised could come back."""

from django.urls import reverse

from tests.support import build
from tests.support.browsing import url
from tests.support.nights import ranking, tables
from tournaments.entries.services import entries
from tournaments.lifecycle import services as tournaments
from tournaments.privacy.services.anonymising import anonymise_player


def test_a_reopened_tournament_seats_nobody_who_has_left_since(club):
    night = build.tournament(club, 5, capacity=5)
    waiting = [entries.enter(night, player, by=None) for player in build.players(club, 2)]
    leaver = tables(build.closed(night))[1][0]
    tournaments.finish_tournament(night, by=None)
    for player in (leaver, waiting[0].player):
        anonymise_player(player, by=None)
    before = ranking(night)

    tournaments.reopen_tournament(night, by=None)
    assert ranking(night) == before
    assert [night.entries.get(pk=each.pk).status for each in waiting] == ["withdrawn", "waiting"]
    [seated] = tables(build.published(night)).values()
    assert (len(seated), leaver in seated) == (4, False)


def test_a_leaver_is_offered_for_no_seat_and_no_card(club, desk):
    night, [leaver] = build.tournament(club), build.players(club, 1)
    anonymise_player(leaver, by=None)
    for address in (url("round-type", night), reverse("paper-cards", args=[club.slug])):
        assert desk.get(address).context["players"] == []
