import re

from django.urls import reverse

from games.scoring.queries.history import history_of
from games.scoring.services.log import Edit
from salad_league.clubs.mail.models import Contact
from salad_league.clubs.services.clubs import update_club
from salad_league.clubs.services.players import add_player
from tests.support import build
from tests.support.api import Api
from tests.support.records import everything
from tournaments.players.queries import suggest_duplicates
from tournaments.players.services.merging import merge_players, undo_merge
from tournaments.rounds.services.as_played import swap_players, type_in_round


def named(club, *names):
    return [add_player(club, name, by=None) for name in names]


def test_those_known_to_be_two_people_are_not_suggested(club):
    others = build.players(club, 6)
    build.game(club, [*named(club, "Basil Leaf", "Basil Leaf"), *others[:2]])
    one, other = named(club, "Dill Weed", "Dill Weed")
    type_in_round(build.tournament(club), [[one, *others[:3]], [other, *others[3:]]], by=None)
    for nickname in ("senior", "junior"):
        add_player(club, "Cos Heart", nickname=nickname, by=None)
    named(build.club("annex"), "Olive Branch")
    slip, regular = named(club, "Olive Brnach", "Olive Branch")
    build.game(club, [regular, *others[:3]])
    assert [(s.keep, s.duplicate) for s in suggest_duplicates(club)] == [(regular, slip)]


def test_an_organiser_compares_merges_and_undoes(club, desk):
    keep, duplicate = named(club, "Olive Branch", "olive branch")
    listed = desk.get(reverse("duplicates", args=[club.slug])).text
    compare = re.search(r'href="([^"]+\?keep=[^"]+)"', listed)[1].replace("&amp;", "&")
    assert "After the merge" in desk.get(compare).text
    assert club.players.count() == 2
    assert "Merged olive branch into Olive Branch" in desk.post(compare, follow=True).text
    assert "already merged" in desk.post(compare, follow=True).text
    assert "no longer in the list" in desk.get(compare).text
    undo = reverse("merge-undo", args=[club.slug, club.merges.get().public_id])
    assert "is a separate player again" in desk.post(undo, follow=True).text
    assert set(club.players.all()) == {keep, duplicate}


def test_the_preview_says_why_not(club, desk):
    seated = build.players(club, 4)
    build.game(club, seated)
    url = reverse("merge", args=[club.slug])
    url += f"?keep={seated[0].public_id}&duplicate={seated[1].public_id}"
    for page in (desk.get(url), desk.post(url, follow=True)):
        assert "sat in the same game" in page.text
        assert "Merge them" not in page.text


def test_merging_by_the_api(club, organiser):
    api, (keep, duplicate) = Api(organiser), named(club, "Olive Branch", "O. Branch")
    build.game(club, [keep, *build.players(club, 3)], build.totals())
    pair = {"keep": keep.public_id, "duplicate": duplicate.public_id}
    [found] = api.rows("duplicates/")
    assert (found["duplicate"]["id"], found["likeness"]) == (duplicate.public_id, "initials")
    preview = api.post("merges/preview/", pair)
    assert (preview["keep"]["games"], preview["obstacle"]) == (1, None)
    alone = api.post("merges/preview/", pair | {"duplicate": keep.public_id})
    assert alone["obstacle"]["code"] == "same_player"
    assert api.refused(400, "POST", "merges/", pair | {"keep": "nobody"})["field"] == "keep"
    merge = api.post("merges/", pair)
    assert api.rows("merges/") == [merge]
    assert api.refused(409, "POST", "merges/", pair)["code"] == "already_merged"
    assert api.post(f"merges/{merge['id']}/undo/")["undone_at"]
    assert api.get(f"players/{duplicate.public_id}/")["name"] == "O. Branch"


def test_old_addresses_and_ids_lead_to_the_player_who_was_kept(club, organiser, desk, client):
    keep, duplicate = named(club, "Olive Branch", "Olvie Brnach")
    seated = build.players(club, 4)
    game = swap_players(build.game(club, seated), seated[0], duplicate, Edit(None))
    old, api = duplicate.get_absolute_url(), Api(organiser)
    merge_players(keep, duplicate, by=None)
    assert client.get(old).url == keep.get_absolute_url()
    assert " to Olive Branch," in history_of(game)[-1].what
    assert api.get(f"players/{duplicate.public_id}/")["id"] == keep.public_id
    assert len(api.rows(f"games/?player={duplicate.public_id}")) == 1
    api.refused(404, "DELETE", f"players/{duplicate.public_id}/")
    assert desk.post(f"{old}delete/").status_code == 404
    update_club(club, is_public=False, by=None)
    assert keep.public_id not in client.get(old).url


def test_contact_details_are_pooled_and_a_no_to_mail_stands(club):
    keep, duplicate = build.players(club, 2)
    Contact.objects.create(player=keep, phone="613 555 0142")
    Contact.objects.create(player=duplicate, email="olive@example.org", wants_mail=False)
    before, merge = everything(), merge_players(keep, duplicate, by=None)
    assert list(Contact.objects.values_list("player", "email", "phone", "wants_mail")) == [
        (keep.pk, "olive@example.org", "613 555 0142", False)
    ]
    undo_merge(merge, by=None)
    assert everything() == before
