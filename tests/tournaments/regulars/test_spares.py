"""Spares fill the last table, first come, first served."""

import re
from functools import partial

import pytest
from django.test import Client

from tests.crosscutting.races.overlap import overlap, remove_locks
from tests.support import build
from tests.support.api import Api, path_of
from tests.support.browsing import press, shown, url
from tests.support.mail_rows import reachable
from tests.support.week import league
from tournaments.models import Tournament
from tournaments.notifications.answer_links import answer_url
from tournaments.regulars.queries import attendance_of, spares_wanted
from tournaments.regulars.services import answers
from tournaments.rounds.services.as_played import type_in_round
from tournaments.seasons.services.nights import cancel_night


def links_in(mails):
    return {mail["To"][0]: re.search(r"/answer/\S+", mail.text)[0] for mail in mails}


def test_the_first_to_accept_get_the_places_and_the_rest_are_told(club, desk, smtp):
    spares = [reachable(club, name) for name in ("Ann", "Bo", "Cy", "Di")]
    _season, [night] = league(club, build.players(club, 6), spares)
    page = desk.get(url("call-round", night))
    assert page.context["form"]["wanted"].value() == 2
    for _ in range(2):
        press(page, "Call the spares")
    letters = smtp.collect()
    assert len(letters) == 4
    pages = {name: Client().get(link) for name, link in links_in(letters).items()}

    press(pages["d"], "I can't come")
    for name in "ca":
        assert "You are registered." in shown(press(pages[name], "I can come"))
    assert "no spare is needed any more" in shown(press(pages["b"], "I can come"))
    assert night.entries.filter(status="registered").count() == 8
    told = [to for to, subject in smtp.subjects() if "No spare is needed" in subject]
    assert told == ["bo"]


def test_spares_who_share_an_address_get_a_link_each(club, smtp):
    couple = [reachable(club, name, email="home@example.org") for name in ("Ann", "Bo")]
    _season, [night] = league(club, spares=couple)
    answers.call_spares(night, 2, mail=True, by=None)
    assert len({re.search(r"/answer/\S+", mail.text)[0] for mail in smtp.collect()}) == 2


def test_a_cancelled_night_asks_for_no_spares(club, smtp):
    _season, [night] = league(club, spares=[reachable(club, "Ann")])
    answers.call_spares(night, 1, mail=True, by=None)
    cancel_night(night, by=None)
    assert smtp.collect() == []


def test_with_no_mail_those_asked_least_lately_are_phoned_first(club, desk):
    ann, bo, cy = spares = [reachable(club, n, phone="613 555 0101") for n in ("Ann", "Bo", "Cy")]
    _season, [first, second] = league(club, spares=spares, nights=2)
    assert "tel:6135550101" in desk.get(url("call-round", first)).text
    desk.post(url("answer-at-desk", first), {"no": bo.public_id})
    desk.post(url("answer-at-desk", first), {"yes": ann.public_id})
    assert first.entries.get().player == ann
    assert [spare.player for spare in attendance_of(second).spares] == [cy, bo, ann]


def test_a_place_that_is_given_up_opens_to_the_spares_again(club, api):
    regular, ann, bo = build.players(club, 3)
    _season, [night] = league(club, [regular], [ann, bo], capacity=2)
    path = f"tournaments/{night.public_id}/"
    Api.as_player(ann).refused(409, "PUT", f"{path}answer/", {"coming": True})
    api.refused(400, "PUT", f"{path}spares/", {"wanted": 2})
    assert api.ok("PUT", f"{path}spares/", {"wanted": 1})["wanted"] == 1
    for _ in range(2):
        Api.as_player(ann).ok("PUT", f"{path}answer/", {"coming": True})
    Api.as_player(bo).refused(409, "PUT", f"{path}answer/", {"coming": True})
    api.ok("PUT", f"{path}answers/{regular.public_id}/", {"coming": False})
    Api.as_player(bo).ok("PUT", f"{path}answer/", {"coming": True})
    call = api.get(f"{path}spares/")
    assert (call["taken"], call["wanted"]) == (2, 0)
    assert [row["id"] for row in call["regulars_away"]] == [regular.public_id]


@pytest.mark.postgres
@pytest.mark.parametrize(
    ("locked", "second"), [(True, "no_spare_wanted"), (False, "crashed on entries_in_order")]
)
def test_two_who_accept_the_last_place_at_once_get_one(
    transactional_db, club, monkeypatch, locked, second
):
    spares = build.players(club, 2)
    _season, [night] = league(club, spares=spares)
    answers.call_spares(night, 1, mail=False, by=None)
    if not locked:
        remove_locks(monkeypatch, Tournament)
    calls = [partial(answers.answer, Tournament.objects.get(), p, True, by=None) for p in spares]
    assert overlap(*calls) == [None, second]
    assert night.entries.count() == 1


def test_the_spares_are_told_when_a_regular_takes_the_place_after_all(club, smtp):
    [regular] = build.players(club, 1)
    _season, [night] = league(club, [regular], [reachable(club, "Sam")])
    answers.answer(night, regular, False, by=None)
    answers.call_spares(night, 1, mail=True, by=None)
    smtp.collect()
    answers.answer(night, regular, True, by=None)
    assert smtp.subjects() == [("sam", "[Hall] No spare is needed: Night")]


def test_a_spare_answers_through_the_api_with_the_link_in_a_letter(club, api, stranger):
    [ann] = build.players(club, 1)
    season, [night] = league(club)
    call = "PUT", f"{path_of(night)}spares/", {"wanted": 1}
    assert api.refused(409, *call)["code"] == "no_spares"
    api.ok("PUT", f"seasons/{season.public_id}/spares/{ann.public_id}/")
    api.ok(*call)
    path, secret = "/api/v1/mail/answer/", answer_url(night, ann).split("/")[-2]
    stranger.refused(404, "POST", path, {"secret": secret[:-1], "coming": True})
    stranger.post(path, {"secret": secret, "coming": True})
    assert night.entries.get().player == ann


def test_closing_the_call_tells_those_who_were_asked(club, smtp):
    _season, [night] = league(club, spares=[reachable(club, "Ann")])
    answers.call_spares(night, 1, mail=True, by=None)
    smtp.collect()
    answers.call_spares(night, 0, mail=True, by=None)
    [(to, subject)] = smtp.subjects()
    assert (to, "No spare is needed" in subject, spares_wanted(night)) == ("ann", True, 0)


def test_only_a_listed_player_answers_and_only_before_play(club, api):
    unlisted, *regulars = build.players(club, 5)
    _season, [night] = league(club, regulars)
    answer = "PUT", f"{path_of(night)}answer/", {"coming": False}
    assert api.refused(409, *answer)["code"] == "no_player"
    assert Api.as_player(unlisted).refused(409, *answer)["code"] == "not_listed"
    type_in_round(night, [regulars], by=None)
    assert Api.as_player(regulars[0]).refused(409, *answer)["code"] == "already_playing"
