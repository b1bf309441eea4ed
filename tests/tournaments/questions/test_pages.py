import re

import pytest
from django.test import Client
from django.urls import reverse

from salad_league.clubs.models import Role
from salad_league.clubs.services.players import add_player
from tests.support import build
from tests.support.browsing import press
from tests.support.mail_rows import coming
from tests.support.questions import ANSWERS, QUESTIONS, ask
from tests.tournaments.seasons import build as league
from tournaments.entries.services.entries import enter, withdraw
from tournaments.lifecycle.services import update_tournament
from tournaments.players.services.claims import grant_player
from tournaments.questions.queries import entrant_of
from tournaments.questions.services import answer

TYPED = {"answer-diet": "Walnuts", "answer-meal": "Fish", "answer-risk": "on"}


def url(name, night, *more):
    return reverse(name, args=[night.club.slug, night.public_id, *more])


def filled(page, **more):
    return TYPED | {"asked": re.search(r'name="asked" value="(\w+)"', page.text)[1]} | more


def register(client, night, **more):
    form = filled(client.get(url("tournament", night)), **{"name": "Olive"} | more)
    return client.post(url("register", night), form, follow=True)


def stored(night):
    rows = entrant_of(night.entries.get()).answers.values()
    return {row.key: row.given for row in rows}


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


@pytest.fixture
def olive(club):
    return grant_player(add_player(club, "Olive", by=None), build.user(), by=None)


def test_an_organiser_adds_and_removes_questions(desk, club):
    night = coming(club)
    page = url("questions", night)
    new = {"form-TOTAL_FORMS": 1, "form-INITIAL_FORMS": 0, "form-0-label": "Supper"}
    refused = desk.post(page, new | {"form-0-kind": "choice"})
    assert "List 1 to 20 choices" in refused.text
    assert "Supper</textarea>" in refused.text
    desk.post(page, new | {"form-0-kind": "choice", "form-0-choices": "Fish\r\n\r\n Beans"})
    night.refresh_from_db()
    assert night.questions == [QUESTIONS[1] | {"key": "q1", "required": False}]
    gone = {"form-TOTAL_FORMS": 2, "form-INITIAL_FORMS": 1, "form-0-remove": "on"}
    desk.post(page, gone | {"form-0-key": "q1", "form-1-kind": "text"})
    night.refresh_from_db()
    assert night.questions == []


def test_a_night_with_no_questions_shows_no_trace(desk, club, olive):
    night = coming(club)
    enter(night, olive, by=None)
    for client, name in ((desk, "desk"), (signed_in(olive.user), "tournament")):
        assert "answers/" not in client.get(url(name, night)).text
    assert 'name="asked"' not in Client().get(url("tournament", night)).text


def test_a_refused_guest_keeps_what_was_typed(client, night):
    refused = register(client, night, **{"answer-meal": ""})
    assert 'value="Walnuts"' in refused.text
    assert 'value="Olive"' in refused.text
    assert not night.entries.exists()
    link = client.post(url("register", night), filled(refused, name="Olive"), follow=True)
    assert stored(night) == ANSWERS
    page = url("entry-answers", night, night.entries.get().public_id)
    assert page in link.text
    assert 'value="Walnuts"' in client.get(page).text


def test_one_tap_leads_to_the_questions(night, olive):
    client = signed_in(olive.user)
    page = client.post(url("register", night))
    assert "Supper" in page.text
    assert "Nothing was saved" not in page.text
    assert not night.entries.exists()
    client.post(url("register", night), filled(page))
    assert stored(night) == ANSWERS


def test_nobody_agrees_to_wording_that_they_were_not_shown(client, night):
    form = filled(client.get(url("tournament", night)), name="Olive")
    reworded = [*QUESTIONS[:2], QUESTIONS[2] | {"label": "I will wash up"}]
    update_tournament(night, questions=reworded, by=None)
    assert "The questions have changed" in client.post(url("register", night), form).text
    assert not night.entries.exists()


def test_someone_entered_by_the_desk_is_prompted(desk, club, night, olive):
    page = url("entry-answers", night, enter(night, olive, by=None).public_id)
    client, prompt = signed_in(olive.user), "Please answer"
    assert prompt in client.get(url("tournament", night)).text
    assert prompt in client.get(club.get_absolute_url()).text
    assert "1 has not answered" in desk.get(url("desk", night)).text
    client.post(page, filled(client.get(page)))
    assert prompt not in client.get(url("tournament", night)).text
    assert "not answered" not in desk.get(url("desk", night)).text
    for other in (Client(), signed_in(build.member(club, Role.DOOR))):
        assert other.get(page).status_code == 404


def test_a_later_registration_of_a_name_shows_nothing_of_an_earlier_one(night):
    first, second = Client(), Client()
    register(first, night)
    entry = withdraw(night.entries.get(), by=None)
    register(second, night, who=entry.player.public_id, **{"answer-diet": ""})
    page = url("entry-answers", night, entry.public_id)
    assert "Walnuts" not in second.get(page).text
    assert first.get(page).status_code == 404
    assert stored(night) == ANSWERS | {"diet": ""}
    assert entry.answers.filter(is_waiver=True).count() == 2


def test_a_guests_link_neither_shows_nor_blanks_what_the_desk_wrote(client, night):
    register(client, night)
    entry = night.entries.get()
    answer(entry, ANSWERS | {"diet": "Insulin"}, "desk", by=None)
    page = client.get(url("entry-answers", night, entry.public_id))
    assert "Insulin" not in page.text
    client.post(page.request["PATH_INFO"], filled(page, **{"answer-diet": ""}))
    assert stored(night)["diet"] == "Insulin"


def test_the_tally_counts_those_who_hold_a_place(desk, club):
    night = coming(club, capacity=3)
    entries = [enter(night, player, by=None) for player in build.players(club, 5)]
    page = desk.get(url("answers", ask(night)))
    diet, meal, risk = page.context["tallies"]
    assert diet.texts == [(entries[0], "Walnuts"), (entries[2], "Walnuts")]
    assert meal.counts == [("Fish", 2), ("Beans", 0)]
    assert risk.counts == [("Ticked", 2), ("Not ticked", 0)]
    assert page.context["unanswered"] == entries[1::2]
    assert "Walnuts" in desk.get(url("download-entrants", night, "csv")).getvalue().decode()


def test_a_question_is_written_once_for_a_seasons_later_nights(desk, club):
    _season, nights = league.season(club, 3)
    press(desk.get(url("questions", nights[1])), "Save", **{"form-0-label": "Any allergy?"})
    assert [len(night.questions) for night in club.tournaments.order_by("starts_at")] == [0, 1, 1]
    assert not desk.get(url("questions", nights[0])).context["onwards"]
