import pytest
from django.urls import reverse

from games.models import GameEvent, Result, Seat
from salad_league.clubs.models import Role
from salad_league.clubs.services import members
from salad_league.clubs.services.players import add_player, own_player, update_player
from salad_league.core.errors import Conflict
from tests.support import build
from tests.support.api import Api
from tests.support.records import ratings, replayed, standings, tables_holding
from tournaments.entries.forms import WhoForm
from tournaments.entries.queries import door_list
from tournaments.entries.services import entries
from tournaments.models import Penalty, Wish
from tournaments.players.services.claims import ask_for_player
from tournaments.players.services.merging import merge_players, undo_merge
from tournaments.privacy.services.anonymising import anonymise_player
from tournaments.seasons.services import nights
from tournaments.standings.services import add_penalty

NAMES = ("zoe", "quill", "zizi", "maidenhair", "kwillfether", "555 0142")


def results(club):
    return (
        list(Seat.objects.order_by("pk").values()),
        list(Result.objects.order_by("pk").values_list("totals", "status")),
        [standings(night) for night in club.tournaments.order_by("pk")],
        ratings(club),
    )


def test_no_trace_is_left_and_no_result_changes(club, owner, leaver):
    user, before = leaver.user, results(club)
    assert tables_holding(*NAMES) >= {"LogEntry", "KeptAnswer", "Merge", "Letter", "Dispute"}

    anonymise_player(leaver, by=owner)

    assert tables_holding(*NAMES, user.public_id) == {"User"}
    assert results(club) == before
    assert replayed(club) == before[-1]
    assert (str(leaver), leaver.user, user.memberships.count()) == ("Former player 1", None, 0)
    assert not club.audit_entries.filter(actor=user).exists()
    assert not GameEvent.objects.filter(actor=user).exists()
    assert (leaver.links.count(), Wish.objects.count()) == (0, 0)
    assert Penalty.objects.get().reason == "Mrs [name removed] was late"
    assert Result.objects.filter(reason="[name removed] saw it; Basil too").exists()
    assert sorted(leaver.entries.values_list("status", flat=True)) == ["withdrawn", "withdrawn"]


def test_a_first_name_stays_where_it_means_someone_else(club, leaver):
    for place in (club, build.club("annex")):
        entry = entries.enter(
            build.tournament(place), add_player(place, "Zoe Dill", by=None), by=None
        )
        add_penalty(entry, 5, "Zoe was late", by=None)
    anonymise_player(leaver, by=None)
    assert Penalty.objects.filter(reason="Zoe was late").count() == 2


def test_it_is_final(club, owner, leaver):
    anonymise_player(leaver, by=owner)
    for attempt in (
        lambda: anonymise_player(leaver, by=owner),
        lambda: undo_merge(club.merges.get(), by=owner),
        lambda: merge_players(*build.players(club, 1), leaver, by=owner),
        lambda: update_player(leaver, name="Zoë", by=owner),
        lambda: members.invite(club, Role.MEMBER, player=leaver, by=owner),
        lambda: ask_for_player(leaver, build.user()),
    ):
        with pytest.raises(Conflict, match="anonymised"):
            attempt()


def test_undoing_a_merge_of_others_brings_back_no_wish_of_a_leavers(club):
    keep, duplicate, leaver = build.players(club, 3)
    for player in (keep, duplicate):
        Wish.objects.create(player=player, apart_from=leaver)
    merge = merge_players(keep, duplicate, by=None)
    anonymise_player(leaver, by=None)
    undo_merge(merge, by=None)
    assert not Wish.objects.exists()


def test_a_leaver_is_seated_and_offered_no_more(club):
    running, cancelled, coming = build.tournament(club, 5), *(build.tournament(club) for _ in "ab")
    build.closed(running)
    entry = running.entries.first()
    entries.enter(cancelled, entry.player, by=None)
    nights.cancel_night(cancelled, by=None)

    leaver = anonymise_player(club.players.get(pk=entry.player_id), by=None)

    assert not build.draft(running).places.filter(entry=entry).exists()
    assert cancelled.entries.get().status == "withdrawn"
    with pytest.raises(Conflict, match="anonymised"):
        entries.check_in(entry, by=None)
    with pytest.raises(Conflict, match="anonymised"):
        entries.enter(coming, entry.player, by=None)
    assert {a.player for a in door_list(coming).others} == set(club.players.exclude(pk=leaver.pk))
    form = WhoForm(club, data={"name": leaver.name})
    assert (form.is_valid(), form.namesakes) == (True, [])


def test_the_page_asks_first(club, client, owner, leaver):
    client.force_login(owner)
    url = reverse("player-anonymise", args=[club.slug, leaver.public_id])
    assert "Tick the box" in client.post(url).text
    page = client.post(url, {"sure": "on"}, follow=True)
    assert "Former player 1" in page.text
    assert "Quillfeather" not in page.text


def test_by_the_api_but_not_the_last_owner(club, owner, leaver):
    api = Api(owner)
    assert api.post(f"players/{leaver.public_id}/anonymise/")["name"] == "Former player 1"
    path = f"players/{own_player(club, owner).public_id}/anonymise/"
    assert api.refused(409, "POST", path)["code"] == "last_owner"
