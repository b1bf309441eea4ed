"""A post that is taken down while a worker writes its letters."""

from functools import partial

import pytest
from django.utils import timezone

from salad_league.clubs.mail.models import Letter
from tests.crosscutting.races.overlap import overlap, remove_locks
from tests.support.mail_rows import reachable
from tournaments.models import Mailing
from tournaments.news import services as news
from tournaments.notifications.services import mailings

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.postgres]


@pytest.mark.parametrize("is_locked", [True, False], ids=["locked", "control"])
def test_no_letter_of_a_post_that_was_taken_down_is_left(club, settings, monkeypatch, is_locked):
    settings.MAIL_CONFIGURED = True
    monkeypatch.setattr(mailings, "PLAYERS_A_STEP", 1)
    reachable(club, "Ann"), reachable(club, "Bo")
    post = news.publish(club, "Snow", mail=True, by=None)
    if not is_locked:
        remove_locks(monkeypatch, Mailing)
    write = partial(mailings.take_turn, Mailing.objects.get(), news.write_to)
    outcomes = overlap(partial(news.take_down, post, by=None), write)
    left = Letter.objects.filter(expires_at__gt=timezone.now()).count()
    assert (outcomes, left) == ([None, None], 0 if is_locked else 1)
