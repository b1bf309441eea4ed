"""News stands on the club's page, and reaches everyone by mail or by phone."""

from datetime import timedelta

import pytest
from django.utils import timezone

from salad_league.clubs.mail.services.contacts import change_own_contact
from salad_league.clubs.services.clubs import set_trusted
from salad_league.core.errors import Conflict, Invalid
from tests.support import build
from tests.support.browsing import press, shown
from tests.support.leagues import group
from tests.support.mail_rows import reachable
from tests.support.week import league
from tournaments.models import Post
from tournaments.news import queries, services
from tournaments.notifications.services import messages
from tournaments.privacy.services.anonymising import anonymise_player


def test_a_post_is_mailed_and_the_rest_are_ticked_off_by_phone(club, api, smtp):
    reachable(club, "Ann")
    bo = reachable(club, "Bo", email="", phone="613 555 0102")
    change_own_contact(reachable(club, "Cy"), wants_mail=False, by=None)
    post = api.post("news/", {"subject": "No cards tonight", "text": "Snow & ice", "mail": True})
    [mail] = smtp.collect()
    assert (mail["To"], mail["Subject"]) == ("ann@example.org", "[Hall] No cards tonight")
    assert mail.text.startswith("Snow & ice")

    path = f"news/{post['id']}/to-phone/"
    for _ in range(2):
        api.ok("PUT", f"{path}{bo.public_id}/", {"phoned": True})
    listed = [(row["name"], row["phone"], row["phoned"]) for row in api.rows(path)]
    assert listed == [("Bo", "613 555 0102", True), ("Cy", "", False)]


def test_with_no_mail_everyone_is_phoned_and_the_text_stays_text(club, desk, client):
    reachable(club, "Ann", phone="613 555 0101")
    assert "/news/" not in client.get(club.get_absolute_url()).text
    form = desk.get(f"{club.get_absolute_url()}news/new/")
    calls = press(form, "Post it", subject="<b>Snow</b>")
    assert "1 to phone" in shown(calls)
    assert "There is nobody left to phone." in shown(press(calls, "Told Ann"))
    assert "&lt;b&gt;Snow&lt;/b&gt;" in client.get(club.get_absolute_url()).text

    club.posts.update(created_at=timezone.now() - timedelta(days=15))
    assert "Snow" not in client.get(club.get_absolute_url()).text
    assert "Snow" in client.get(f"{club.get_absolute_url()}news/").text


def test_leavers_and_those_with_no_game_for_a_year_are_left_out(club):
    lapsed, active = build.players(club, 4), build.players(club, 4)
    long_ago = club.today() - timedelta(days=400)
    build.game(club, lapsed, build.totals(), played_on=long_ago)
    build.game(club, active, build.totals())
    anonymise_player(active.pop(), by=None)
    newcomer, never_came = build.players(club, 2)
    club.players.filter(pk=never_came.pk).update(created_at=timezone.now() - timedelta(days=400))

    def told(**audience):
        post = services.publish(club, "Snow", by=None, **audience)
        return {reader.player for reader in queries.audience_of(post)}

    assert told() == {*active, newcomer}
    assert told(with_lapsed=True) == {*active, *lapsed, newcomer, never_came}
    assert told(season=league(club, lapsed[:1], [newcomer])[0]) == {lapsed[0]}


def test_a_post_that_is_taken_down_is_not_sent(club, api, smtp):
    reachable(club, "Ann")
    post = api.post("news/", {"subject": "Wrong night", "mail": True})
    api.ok("DELETE", f"news/{post['id']}/")
    assert (smtp.collect(), api.rows("news/")) == ([], [])


def test_news_counts_towards_the_clubs_limit_on_mail(club, api, smtp, monkeypatch):
    monkeypatch.setattr(messages, "MAX_MESSAGES_A_DAY", 1)
    reachable(club, "Ann")
    api.post("news/", {"subject": "One", "mail": True})
    api.refused(409, "POST", "news/", {"subject": "Two", "mail": True})
    assert [row["subject"] for row in api.rows("news/")] == ["One"]


@pytest.mark.parametrize(
    "body", [{"subject": ""}, {"subject": "A\nBcc: b@example.org"}, {"subject": "A", "season": "x"}]
)
def test_a_bad_post_changes_nothing(club, api, body):
    api.refused(400, "POST", "news/", body)
    assert not club.posts.exists()


def test_those_past_a_new_clubs_allowance_are_listed_to_phone_at_once(club, smtp):
    set_trusted(club, False, by=None)
    everyone = {reachable(club, f"Player{number}") for number in range(25)}
    post = services.publish(club, "Snow", mail=True, by=None)
    at_once = {row.player for row in queries.to_phone(post)}
    written_to = {mail["To"] for mail in smtp.collect()}
    assert len(at_once) == 5
    assert {player.contact.email for player in everyone - at_once} == written_to
    assert {row.player for row in queries.to_phone(post)} == at_once


def test_a_post_goes_to_one_audience_with_someone_in_it(club):
    people = build.players(club, 1)
    with pytest.raises(Invalid, match="has no regulars"):
        services.publish(club, "Snow", season=league(club, spares=people)[0], by=None)
    both = {"season": league(club, people)[0], "group": group(club, "Seniors", people)}
    with pytest.raises(Invalid, match="not both"):
        services.publish(club, "Snow", **both, by=None)
    assert not club.posts.exists()


def test_a_club_posts_only_so_often_in_a_day(club):
    for _ in range(services.MAX_POSTS_A_DAY):
        services.publish(club, "Snow", by=None)
    with pytest.raises(Conflict, match="times in 24 hours"):
        services.publish(club, "More snow", by=None)
    club.posts.update(created_at=timezone.now() - timedelta(hours=25))
    assert services.publish(club, "More snow", by=None).pk


def test_a_call_that_was_ticked_by_mistake_is_unticked(club, api):
    bo = reachable(club, "Bo", email="", phone="613 555 0102")
    path = f"news/{services.publish(club, 'Snow', by=None).public_id}/to-phone/"
    for phoned in (True, False):
        api.ok("PUT", f"{path}{bo.public_id}/", {"phoned": phoned})
    assert [row["phoned"] for row in api.rows(path)] == [False]


def test_the_admin_posts_and_takes_down(club, office, logged):
    office.add(Post, club=club.pk, subject="Snow", text="No cards tonight.")
    office.remove(club.posts.get(subject="Snow"))
    assert (club.posts.count(), logged(club)[0], len(logged(club))) == (0, "news.posted", 2)
