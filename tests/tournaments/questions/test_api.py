import csv
import io

import pytest
from django.test import Client
from openpyxl import load_workbook

from salad_league.accounts.models import KeptAnswer
from salad_league.clubs.models import Role
from tests.support import build
from tests.support.api import Api, path_of
from tests.support.questions import ANSWERS, QUESTIONS
from tournaments.entries.services.entries import enter
from tournaments.models import Answer
from tournaments.seasons.services.seasons import create_season

DIET, MEAL, RISK = QUESTIONS


def guest(client, night, name="Olive", **answers):
    return client.post(f"{path_of(night)}guests/", {"name": name, "answers": ANSWERS | answers})


def values(entrant):
    return {each["key"]: each["value"] for each in entrant["answers"]}


def download(api, night, format):
    path = f"{api.base}{path_of(night)}downloads/entrants/?format={format}"
    return Client().get(path, headers={"Authorization": f"Bearer {api.token}"}).getvalue()


def table(api, night):
    return list(csv.reader(io.StringIO(download(api, night, "csv").decode("utf-8-sig"))))


def test_questions_are_a_field_that_copies_and_runs_carry_over(api, club):
    made = api.post("tournaments/", {"name": "Open", "rules": "classic", "questions": QUESTIONS})
    assert made["questions"] == QUESTIONS
    assert api.post(f"tournaments/{made['id']}/copy/")["questions"] == QUESTIONS
    season = create_season(club, "Winter", build.CLASSIC, by=None)
    run = {"like": made["id"], "nights": 2, "starts_at": "2031-01-06T19:00:00Z"}
    api.post(f"seasons/{season.public_id}/nights/", run)
    assert [night.questions for night in season.nights.all()] == [QUESTIONS] * 2
    assert api.ok("PATCH", f"tournaments/{made['id']}/", {"questions": []})["questions"] == []


@pytest.mark.parametrize(
    "questions",
    [
        [DIET, DIET],
        [DIET | {"key": f"q{number}"} for number in range(11)],
        [{"key": "diet"}],
        [DIET | {"key": "two words"}],
        [DIET | {"label": "x" * 501}],
        [DIET | {"kind": "number"}],
        [DIET | {"choices": ["Fish"]}],
        [DIET | {"hint": "?"}],
        [MEAL | {"choices": []}],
        [MEAL | {"choices": ["Fish", "Fish"]}],
        [RISK | {"required": "yes"}],
        {},
        None,
    ],
)
def test_bad_questions_are_refused_by_name(api, night, questions):
    before = api.get(path_of(night))
    error = api.refused(400, "PATCH", path_of(night), {"name": "New", "questions": questions})
    assert error["field"].startswith("questions")
    assert api.get(path_of(night)) == before


@pytest.mark.parametrize(
    ("key", "value"),
    [
        *(("meal", bad) for bad in ("Steak", "", None, 1)),
        *(("risk", bad) for bad in (False, "yes", None)),
        *(("diet", bad) for bad in ("x" * 501, ["nuts"], "a\0b")),
        ("shoes", "9"),
    ],
)
def test_a_bad_answer_is_refused_by_name_and_enters_nobody(stranger, club, night, key, value):
    body = {"name": "Olive", "answers": ANSWERS | {key: value}}
    error = stranger.refused(400, "POST", f"{path_of(night)}guests/", body)
    assert error["field"] == f"answers.{key}"
    assert (club.players.count(), Answer.objects.count()) == (0, 0)


def test_an_account_and_a_private_link_must_answer(outsider, night, players):
    path = f"{path_of(night)}registration/"
    for client in (outsider, Api.as_player(players[0])):
        assert client.refused(400, "POST", path)["field"] == "answers.meal"
        entry = client.post(path, {"answers": ANSWERS})
        own = f"{path_of(night)}entries/{entry['id']}/answers/"
        assert values(client.get(own)) == ANSWERS
        client.ok("PUT", own, {"answers": ANSWERS | {"meal": "Beans"}})
        assert values(client.get(own)) == ANSWERS | {"meal": "Beans"}


def test_answers_reach_nobody_else_and_nothing_that_is_kept(api, outsider, club, night, players):
    body = {"name": "Olive", "answers": ANSWERS}
    made = outsider.post(f"{path_of(night)}guests/", body, key="one")
    own = f"{path_of(night)}entries/{made['id']}/answers/"
    api.ok("PUT", own, {"answers": ANSWERS}, key="two")
    for client in (Api(build.member(club, Role.DOOR)), Api.as_player(players[0]), outsider):
        for path in ("questions/answers/", "downloads/entrants/?format=csv"):
            assert client.send("GET", path_of(night) + path).status_code in (401, 403)
        assert client.send("GET", own).status_code in (401, 403)
    kept = [*KeptAnswer.objects.values(), *club.audit_entries.values()]
    assert "Walnuts" not in str([kept, api.rows(f"{path_of(night)}door/")])


def test_the_desk_enters_people_unanswered_and_may_answer_in_part(api, night):
    entry = api.post(f"{path_of(night)}entries/", {"name": "Basil"})
    own = f"{path_of(night)}entries/{entry['id']}/answers/"
    api.ok("PUT", own, {"answers": {"meal": "Beans"}})
    [row] = api.rows(f"{path_of(night)}questions/answers/")
    assert (row["has_answered"], values(row)["meal"]) == (False, "Beans")
    api.ok("PUT", own, {"answers": ANSWERS})
    assert api.get(own)["has_answered"]
    assert all(each["at_desk"] for each in api.get(own)["answers"])


def test_a_guest_changes_answers_until_they_cancel(api, stranger, night):
    secret = {"cancel_secret": guest(stranger, night)["cancel_secret"]}
    path, body = f"{path_of(night)}guests/answers/", secret | {"answers": ANSWERS | {"diet": ""}}
    stranger.post(path, body)
    assert values(api.rows(f"{path_of(night)}questions/answers/")[0]) == body["answers"]
    stranger.post(f"{path_of(night)}guests/cancel/", secret)
    assert stranger.refused(409, "POST", path, body)["code"] == "not_entered"


def test_the_download_holds_the_answers_as_text(api, stranger, night, players):
    guest(stranger, night, diet="=1+1")
    enter(night, players[0], by=None)
    header, olive, other = table(api, night)
    assert header[2:6] == ["Not answered", "Any allergies?", "Supper", RISK["label"]]
    assert olive[:6] == ["Olive", "Registered", "", "'=1+1", "Fish", "yes"]
    assert other[2:] == ["yes", "", "", "", ""]
    cell = load_workbook(io.BytesIO(download(api, night, "xlsx"))).active["D2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_a_reworded_question_is_asked_again_and_its_answers_keep_their_wording(
    api, stranger, night
):
    guest(stranger, night)
    api.ok("PATCH", path_of(night), {"questions": [DIET | {"label": "Favourite nut?"}]})
    row = dict(zip(*table(api, night), strict=True))
    assert (row["Not answered"], row["Favourite nut?"]) == ("yes", "")
    assert row["Any allergies? (earlier question)"] == "Walnuts"
    assert row[f"{RISK['label']} (when ticked)"]
