"""What changes while a worker writes a mailing. Each race also runs without its lock."""

from functools import partial

import pytest
from django.utils import timezone

from salad_league.clubs.mail.models import Letter
from salad_league.clubs.models import Club
from tests.crosscutting.races.overlap import overlap, remove_locks
from tests.support.mail_rows import reachable
from tournaments.models import Mailing
from tournaments.news import services as news
from tournaments.notifications.services import mailings
from tournaments.privacy.services.anonymising import anonymise_player

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.postgres]


@pytest.fixture(params=[0, 1], ids=["locked", "control"])
def left(request, monkeypatch):
    """How many letters are left that should not be: one, once the locks are taken away."""
    if request.param:
        remove_locks(monkeypatch, Club, Mailing)
    return request.param


@pytest.fixture
def write_to_bo(club, settings, monkeypatch):
    settings.MAIL_CONFIGURED = True
    monkeypatch.setattr(mailings, "PLAYERS_A_STEP", 1)
    reachable(club, "Ann"), reachable(club, "Bo")
    news.publish(club, "Snow", mail=True, by=None)
    return partial(mailings.take_turn, Mailing.objects.get(), news.write_to)


def test_no_letter_of_a_post_that_was_taken_down_is_left(club, write_to_bo, left):
    assert overlap(partial(news.take_down, club.posts.get(), by=None), write_to_bo) == [None, None]
    assert Letter.objects.filter(expires_at__gt=timezone.now()).count() == left


def test_no_letter_to_someone_who_was_anonymised_is_left(club, write_to_bo, left):
    leave = partial(anonymise_player, club.players.get(name="Bo"), by=None)
    assert overlap(leave, write_to_bo) == [None, None]
    assert Letter.objects.filter(to="bo@example.org").count() == left
