import pytest

from salad_league.clubs.access import LoginNeeded
from salad_league.core.errors import Conflict, Forbidden, Invalid, TooFast
from tests.support import build
from tests.support.browsing import url
from tournaments.entries.services import entries, registration
from tournaments.lifecycle import services as tournaments
from tournaments.seasons.services import nights


def statuses(tournament):
    return [entry.status for entry in tournament.entries.all()]


@pytest.fixture
def full(club):
    """Two places taken, and three people waiting."""
    night = build.tournament(club, capacity=2)
    for player in build.players(club, 5):
        entries.enter(night, player, by=None)
    return night


def test_a_freed_place_goes_to_whoever_has_waited_longest(full):
    entries.withdraw(full.entries.first(), by=None)
    assert statuses(full) == ["withdrawn", "registered", "registered", "waiting", "waiting"]


def test_leaving_the_waiting_list_promotes_nobody(full):
    entries.withdraw(full.entries.all()[2], by=None)
    assert statuses(full) == ["registered", "registered", "withdrawn", "waiting", "waiting"]


def test_entering_again_means_the_end_of_the_queue(full):
    first = entries.withdraw(full.entries.first(), by=None)
    again = entries.enter(full, first.player, by=None)
    assert (again, again.status) == (full.entries.last(), "waiting")


@pytest.mark.parametrize(("capacity", "waiting"), [(1, 3), (4, 1), (None, 0)])
def test_a_new_capacity_promotes_and_never_turns_out(full, capacity, waiting):
    tournaments.update_tournament(full, capacity=capacity, by=None)
    assert statuses(full) == ["registered"] * (5 - waiting) + ["waiting"] * waiting


def test_the_door_goes_over_capacity_only_on_purpose(full):
    with pytest.raises(Conflict, match="taken"):
        entries.check_in(full.entries.last(), by=None)
    assert entries.check_in(full.entries.last(), by=None, over_capacity=True).status == "checked_in"


def test_someone_who_has_played_can_return_to_a_full_room(club):
    night = build.tournament(club, present=4, capacity=4)
    entries.admit(night, "Hopeful", here=True, by=None)
    build.closed(night)
    leaver = entries.withdraw(night.entries.first(), by=None)
    assert entries.check_in(night.entries.last(), by=None).status == "checked_in"
    assert entries.check_in(leaver, by=None).status == "checked_in"


def test_nobody_enters_twice_or_from_another_club(full):
    with pytest.raises(Conflict, match="already entered"):
        entries.enter(full, full.entries.first().player, by=None)
    with pytest.raises(Invalid, match="another club"):
        entries.enter(full, build.players(build.club("other"), 1)[0], by=None)


def test_registering_never_hands_over_a_player_of_the_same_name(club):
    (regular,) = build.players(club, 1)
    entry = registration.register(build.tournament(club), build.user(regular.name))
    assert entry.player != regular
    assert not club.memberships.filter(user=entry.player.user).exists()


def test_registration_ends_when_play_begins(club):
    night = build.tournament(club, present=4)
    build.published(night)
    with pytest.raises(Conflict, match="closed"):
        registration.register(night, build.user())
    with pytest.raises(Conflict, match="Play has begun"):
        registration.cancel(night.entries.first(), by=None)
    assert club.players.count() == 4


def test_guests_are_refused_where_an_account_is_needed(club):
    with pytest.raises(LoginNeeded):
        registration.register_guest(
            build.tournament(club, registration="accounts"), "Dill", address="hall"
        )
    taken = registration.register(build.tournament(club), build.user()).player
    with pytest.raises(Forbidden, match="has an account"):
        registration.register_guest(build.tournament(club), taken, address="hall")


def test_guest_registrations_from_one_address_are_limited(club, monkeypatch):
    monkeypatch.setattr(registration, "GUESTS_AN_HOUR", 1)
    monkeypatch.setattr(
        "salad_league.core.web.rate_limits.time", type("Clock", (), {"time": lambda: 0})
    )
    night = build.tournament(club)
    registration.register_guest(night, "Dill", address="hall")
    with pytest.raises(TooFast):
        registration.register_guest(night, "Cress", address="hall")
    assert registration.register_guest(night, "Cress", address="home")[0].status == "registered"


def test_a_guests_open_link_learns_their_table(club, client):
    night = build.tournament(club, registration="anyone")
    guest, secret = registration.register_guest(night, "Guest", address="")
    page = client.get(url("guest-entry", night, secret))
    assert 'data-regions="#tabs,#cancelled,#entry"' in page.text

    def news():
        seen = {"seen": page.context["version"]}
        return client.get(page.request["PATH_INFO"], seen, headers={"HX-Request": "true"})

    assert news().status_code == 204
    for entry in [guest, *(entries.enter(night, p, by=None) for p in build.players(club, 3))]:
        entries.check_in(entry, by=None)
    draft = build.draft(night)
    assert "Guest is checked in" in news().text  # a draft is the desk's secret
    build.rounds.publish_round(draft, by=None)
    assert "in round 1 you are at <b>table 1</b>" in news().text


def test_signing_in_gives_no_say_over_a_guest_whom_the_desk_has_seen(club, client):
    night, stranger = build.tournament(club, registration="anyone"), build.user()
    guest, secret = registration.register_guest(night, "Guest", address="")
    own = registration.register(night, stranger)
    for entry in (guest, own):
        entries.check_in(entry, by=None)
    client.force_login(stranger)
    client.get(url("guest-entry", night, secret))
    assert (
        "Tell the desk"
        in client.post(url("entry-cancel", night, guest.public_id), follow=True).text
    )
    client.post(url("entry-cancel", night, own.public_id))
    assert [entry.status for entry in night.entries.all()] == ["checked_in", "withdrawn"]


def test_a_cancelled_night_promotes_nobody_until_it_is_on_again(club):
    night = build.tournament(club, 1, capacity=1)
    waiting = entries.enter(night, build.players(club, 1)[0], by=None)
    tournaments.update_tournament(nights.cancel_night(night, by=None), capacity=2, by=None)
    assert night.entries.get(pk=waiting.pk).status == "waiting"
    nights.reinstate_night(night, by=None)
    assert night.entries.get(pk=waiting.pk).status == "registered"
