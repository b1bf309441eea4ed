"""Work that fails is recorded, tried ever less often, and shown to those who can act."""

import re
from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.db import OperationalError
from django.urls import reverse
from django.utils import timezone

from games.models import OnlineGame
from games.online.services import play
from games.online.services.start import Bot, start_online_game
from salad_league.accounts.services import create_token
from salad_league.clubs.jobs import failures
from salad_league.clubs.jobs.models import Setback
from salad_league.core.ids import new_secret
from salad_league.core.jobs import workers
from salad_league.core.web.admin import admin_url
from tests.support import build
from tests.support.sweeps import sweep_once
from tournaments import tasks
from tournaments.models import Round
from tournaments.rounds.services import drafts
from tournaments.rounds.services.advance import request_plan


@pytest.fixture
def stuck(club, monkeypatch):
    """A round whose draw raises, until `monkeypatch.undo()`."""
    failure = ValueError(f"No seats for {new_secret()}")
    monkeypatch.setattr("tournaments.rounds.services.draws.draw_round", Mock(side_effect=failure))
    return drafts.request_round(build.tournament(club, 4), by=None)


def fail(times=1):
    for _ in range(times):
        Setback.objects.update(retry_at=timezone.now())
        with pytest.raises(workers.RowsFailed):
            tasks.seat_waiting_rounds()


def test_each_failure_doubles_the_wait_up_to_five_minutes(stuck, monkeypatch):
    now, waits = timezone.now(), []
    monkeypatch.setattr(timezone, "now", lambda: now)
    for _ in range(11):
        fail()
        waits.append((Setback.objects.get().retry_at - now).total_seconds())
    assert waits == [0, 2, 4, 8, 16, 32, 64, 128, 256, 300, 300]
    tasks.seat_waiting_rounds()  # not yet due, so it does not raise
    setback = Setback.objects.get()
    assert (setback.attempts, setback.error) == (11, "ValueError: No seats for [hidden]")


def test_one_failing_row_holds_up_no_other(db):
    done = []

    def work(row):
        done.append(1 / row)

    with pytest.raises(workers.RowsFailed):
        workers.for_each([1, 0, 2], work)
    assert done == [1, 0.5]
    assert Setback.objects.get().subject == "0"


def test_the_record_goes_with_the_round(stuck):
    fail(3)
    drafts.discard_round(stuck, by=None)
    tasks.seat_waiting_rounds()
    assert not Setback.objects.exists()


def test_an_open_desk_and_the_api_hear_of_a_draw_that_keeps_failing(stuck, desk, organiser):
    ids = [stuck.tournament.club.slug, stuck.tournament.public_id]
    bearer = {"Authorization": f"Bearer {create_token(organiser, 'Test')[1]}"}

    def api_says():
        return desk.get(reverse("api-desk", args=ids), headers=bearer).json()["draw_failing"]

    fail(2)
    page = desk.get(reverse("desk", args=ids))
    assert "Drawing the seats" in page.text
    assert not api_says()
    fail()
    seen = {"seen": page.context["version"]}
    news = desk.get(reverse("desk", args=ids), seen, headers={"HX-Request": "true"})
    assert "The seats could not be drawn" in news.text
    assert api_says()


def test_an_operator_sees_the_failure_and_has_it_tried_again(stuck, office, monkeypatch):
    fail(9)
    page = office.get(admin_url(Setback, "changelist"))
    assert "No seats for [hidden]" in page.text
    assert "keeps failing. The admin lists it" in page.text
    assert admin_url(Round, "change", stuck.pk) in page.text
    monkeypatch.undo()
    office.act("retry_now", Setback.objects.get())
    tasks.seat_waiting_rounds()
    assert Round.objects.get().status == Round.Status.DRAFT
    assert not Setback.objects.exists()


def test_the_admin_counts_what_is_waiting_and_links_to_it(club, office):
    drafts.request_round(build.tournament(club, 4), by=None)
    request_plan(build.tournament(club, 4), by=None)
    build.game(club, result=build.totals())

    def waiting():
        backlogs = office.get(admin_url(Setback, "changelist")).context["backlogs"]
        assert [link for *_, link in backlogs if link and office.get(link).status_code != 200] == []
        return {label: count for label, count, _link in backlogs if count}

    assert waiting() == {
        "Rounds being seated": 1,
        "Plans being seated": 1,
        "Clubs whose ratings are out of date": 1,
    }
    sweep_once()
    assert waiting() == {}


def test_a_bot_that_cannot_move_is_on_record(club, monkeypatch):
    start_online_game(club, build.CLASSIC, [*build.players(club, 1), Bot(), Bot()], by=None)
    OnlineGame.objects.update(due_at=timezone.now())
    monkeypatch.setattr(play, "next_cards", Mock(side_effect=ValueError("No card")))
    play.move_due()
    assert Setback.objects.get().error == "ValueError: No card"


def test_a_sweep_that_fails_as_a_whole_is_on_record_until_it_succeeds(db, monkeypatch):
    name, full = "salad_league.tasks.back_up_daily", OSError("The disk is full")
    monkeypatch.setattr(
        "salad_league.core.backups.copies.back_up_daily", Mock(side_effect=[full, None])
    )
    assert workers.run_sweep(name, 600, may_have_failed=False)
    assert str(Setback.objects.get()) == name
    assert not workers.run_sweep(name, 600, may_have_failed=True)
    assert not Setback.objects.exists()


def test_old_records_are_forgotten(db):
    for job, days in [("recent", 0), ("old", 2)]:
        Setback.objects.create(job=job, retry_at=timezone.now() - timedelta(days=days))
    failures.forget_old_setbacks()
    assert Setback.objects.get().job == "recent"


def health(client):
    answer = client.get("/healthz")
    return answer.status_code, *re.findall(r"^[^:\n]+", answer.text, re.MULTILINE)


def test_health_says_what_is_degraded_and_stays_ready(client, stuck):
    assert health(client) == (200, "degraded", "worker")
    workers.beat()
    assert health(client) == (200, "ok")
    fail(3)
    assert health(client) == (200, "degraded", "work")


def test_the_site_is_ready_without_redis(client, db, redis_down):
    assert health(client) == (200, "degraded", "redis")


def test_without_its_database_it_is_alive_but_not_ready(client, monkeypatch):
    monkeypatch.setattr(failures, "any_persistent", Mock(side_effect=OperationalError))
    assert health(client) == (503, "database unreachable")
    assert client.get("/livez").status_code == 200
