"""An organiser keeps the club's groups on its pages, and an operator in the admin."""

from django.urls import reverse

from salad_league.clubs.models import Group, GroupMember
from tests.support import build
from tests.support.browsing import press, shown, url
from tests.support.leagues import group, ids, play
from tournaments.groups import services
from tournaments.groups.queries import members_of
from tournaments.lifecycle.services import reopen_tournament, update_tournament


def test_a_group_is_made_filled_emptied_and_deleted(club, desk):
    ann, bo = build.players(club, 2)
    page = press(desk.get(reverse("groups", args=[club.slug])), "Create the group", name="Seniors")
    seniors = club.groups.get(name="Seniors")
    assert "Tick at least one name first." in shown(press(page, "Add to the group"))
    page = press(page, "Add to the group", player=ids(ann, bo))
    page = press(page, "Take out of the group", player=ids(ann))
    assert list(members_of(seniors)) == [bo]
    assert "Deleted Seniors." in shown(press(page, "Delete the group"))
    assert (club.groups.count(), club.players.count()) == (0, 2)


def test_a_group_is_renamed_but_not_to_anothers_name(club, desk):
    seniors, _juniors = group(club, "Seniors"), group(club, "Juniors")
    page = press(desk.get(seniors.get_absolute_url()), "Save", name="juniors")
    assert "already has a group of that name" in shown(page)
    assert page.context["group"].name == "Seniors"
    press(page, "Save", name="Over 80")
    assert club.groups.get(pk=seniors.pk).name == "Over 80"


def test_a_group_in_use_is_not_deleted(club, desk):
    aces = group(club, "Aces")
    build.tournament(club, teams=ids(aces))
    page = press(desk.get(aces.get_absolute_url()), "Delete the group")
    assert [message.level_tag for message in page.context["messages"]] == ["error"]
    assert club.groups.get() == aces


def test_a_club_has_only_so_many_groups(club, desk, monkeypatch):
    monkeypatch.setattr(services, "MAX_GROUPS", 2)
    group(club, "Aces"), group(club, "Kings")
    page = desk.post(reverse("groups", args=[club.slug]), {"name": "Queens"})
    assert ("at most 2 groups" in page.text, club.groups.count()) == (True, 2)


def test_a_reopened_night_takes_todays_groups_when_asked(club, desk):
    four = build.players(club, 4)
    night = build.tournament(club, teams=ids(group(club, "Aces", four[:2])))
    play(night, dict(zip(four, build.totals(), strict=True)), finish=True)
    reopen_tournament(night, by=None)
    page = press(desk.get(url("night-league", night)), "Use today's groups")
    assert "Use today's groups" not in shown(page)
    assert not night.frozen_groups.exists()


def test_the_desk_names_team_mates_at_one_table_and_those_in_no_division(club, desk):
    night = build.tournament(club, 4)
    ann, bo, cy, di = (entry.player for entry in night.entries.all())
    teams, divisions = group(club, "Aces", [ann, bo]), group(club, "Top", [ann, bo, cy])
    build.draft(update_tournament(night, teams=ids(teams), divisions=ids(divisions), by=None))
    page = shown(desk.get(url("desk", night)))
    assert f"In no division: {di}." in page
    mates = page.partition("Team-mates share a table: ")[2].partition(" (Table 1).")[0]
    assert sorted(mates.split(", ")) == [ann.name, bo.name]


def test_the_admin_keeps_a_group_through_the_services(club, office, logged):
    [ann], [foreign] = build.players(club, 1), build.players(build.club("rival"), 1)
    office.add(Group, club=club.pk, name="Seniors")
    office.change(seniors := club.groups.get(), name="Over 80")
    assert "from another club" in office.add(GroupMember, group=seniors.pk, player=foreign.pk).text
    office.add(GroupMember, group=seniors.pk, player=ann.pk)
    assert (club.groups.get().name, list(members_of(seniors))) == ("Over 80", [ann])
    office.remove(seniors.members.get())
    office.remove(seniors)
    done = ["created", "renamed", "joined", "left", "deleted"]
    assert (club.groups.count(), logged(club)) == (0, [f"group.{each}" for each in done])
