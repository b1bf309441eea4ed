from datetime import timedelta

import pytest
from django.utils import timezone

from salad_league.clubs.services.players import add_player
from salad_league.core.errors import Conflict
from tests.support import build
from tests.support.questions import ANSWERS, QUESTIONS
from tournaments.entries.services.registration import register
from tournaments.lifecycle.services import update_tournament
from tournaments.models import Answer, Tournament
from tournaments.players.services.claims import grant_player
from tournaments.players.services.merging import merge_players, undo_merge
from tournaments.privacy.queries import own_data
from tournaments.privacy.services.anonymising import anonymise_player
from tournaments.questions.queries import entrant_of, entrants_of
from tournaments.questions.services import answer
from tournaments.tasks import forget_old_answers

DIET, MEAL, RISK = QUESTIONS


def left_after(days):
    Tournament.objects.update(starts_at=timezone.now() - timedelta(days=days))
    forget_old_answers()
    return list(Answer.objects.order_by("pk").values_list("label", "answered_at"))


def test_after_30_days_only_a_required_tick_is_left_whatever_became_of_it(night, players):
    entry = register(night, players[0], ANSWERS)
    ticked = entry.answers.get(key="risk").answered_at
    answer(entry, ANSWERS | {"meal": "Beans"}, "player", by=None)
    update_tournament(night, questions=[], by=None)
    assert len(left_after(29)) == 3
    assert left_after(31) == [(RISK["label"], ticked)]
    with pytest.raises(Conflict, match="30 days"):
        answer(entry, {}, "desk", by=None)


def test_a_tick_is_kept_once_its_question_is_required(night, players):
    optional = [RISK | {"required": False}, RISK | {"key": "bus", "required": False}]
    update_tournament(night, questions=optional, by=None)
    register(night, players[0], {"risk": True, "bus": True})
    update_tournament(night, questions=[RISK, optional[1]], by=None)
    left_after(31)
    assert Answer.objects.get().key == "risk"


def test_an_answer_whose_choice_is_removed_stays_and_is_asked_again(night, players):
    register(night, players[0], ANSWERS)
    update_tournament(night, questions=[MEAL | {"choices": ["Beans", "Soup"]}], by=None)
    [entrant] = entrants_of(night)
    assert not entrant.has_answered
    assert Answer.objects.get(key="meal").value == "Fish"


def test_a_merge_drops_no_answer_and_its_undo_parts_them(night, players):
    kept = register(night, players[0], ANSWERS)
    register(night, players[1], ANSWERS | {"diet": "", "meal": "Beans"})
    before = list(Answer.objects.order_by("pk").values())
    merge = merge_players(*players[:2], by=None)
    merged = {row.key: row.given for row in entrant_of(kept).answers.values()}
    assert merged == ANSWERS | {"meal": "Beans"}
    assert "Beans" not in str(merge.journal)
    undo_merge(merge, by=None)
    assert list(Answer.objects.order_by("pk").values()) == before


def test_a_player_can_download_their_answers_and_anonymising_deletes_them(club, night, players):
    user = build.user()
    olive = grant_player(add_player(club, "Olive Romaine", by=None), user, by=None)
    lift = MEAL | {"label": "A lift with Olive Romaine?", "choices": ["Fish", "Olive Romaine"]}
    update_tournament(night, questions=[DIET, lift, RISK], by=None)
    register(night, olive, ANSWERS)
    other = register(night, players[0], ANSWERS | {"diet": "As Olive", "meal": "Olive Romaine"})
    assert own_data(user)["players"][0]["answers"][0]["answer"] == "Walnuts"
    anonymise_player(olive, by=None)
    night.refresh_from_db()
    assert not Answer.objects.exclude(entry=other).exists()
    assert "Olive" not in str([night.questions, *Answer.objects.values()])
    assert entrants_of(night)[1].has_answered
