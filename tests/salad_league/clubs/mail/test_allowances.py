"""Nobody can use the site to mail strangers at will, and what is held back is not lost."""

from datetime import timedelta

from django.db.models import F
from django.urls import reverse

from salad_league.clubs.mail.models import Letter, MailCount
from salad_league.clubs.models import Club
from salad_league.core.web.admin import admin_url
from tests.salad_league.clubs.mail.test_outbox import time_passes
from tests.support import build
from tests.support.api import Api
from tests.support.mail_rows import coming, enter, reachable


def write_to(club, how_many):
    night = coming(club)
    for number in range(how_many):
        enter(night, reachable(club, f"{club.slug}{number}"))
    return night


def started_by_anyone(slug):
    Api(build.user()).post("/api/v1/clubs/", {"name": slug, "slug": slug})
    return Club.objects.get(slug=slug)


def test_a_new_clubs_letters_are_few_until_an_operator_trusts_it(db, smtp, client):
    night = write_to(club := started_by_anyone("new"), 23)
    assert len(smtp.collect()) == 20
    client.force_login(club.memberships.get().user)
    page = client.get(reverse("reach-entrants", args=[club.slug, night.public_id]))
    assert len(page.context["to_phone"]) == 3
    assert "20 letters a day" in page.text

    client.force_login(build.user(is_superuser=True))
    form = {"name": "New", "confirmation": "desk", "time_zone": "UTC", "language": "en"}
    form |= {"memberships-TOTAL_FORMS": 0, "memberships-INITIAL_FORMS": 0, "is_trusted": "on"}
    client.post(admin_url(Club, "change", club.pk), form | {"currency": "CAD"})
    time_passes()
    assert len(smtp.collect()) == 3


def test_deleting_what_was_sent_buys_no_more(db, smtp):
    write_to(club := started_by_anyone("new"), 20)
    smtp.collect()
    Letter.objects.all().delete()
    enter(coming(club), reachable(club, "Ann"))
    assert smtp.collect() == []


def test_the_site_has_a_daily_cap_and_the_rest_goes_the_next_day(smtp, club, client, settings):
    settings.MAIL_PER_DAY = 3
    write_to(club, 6)
    assert len(smtp.collect()) == 3
    assert "work:" in client.get("/healthz").text
    MailCount.objects.update(day=F("day") - timedelta(days=1))
    time_passes()
    assert len(smtp.collect()) == 3


def test_new_clubs_together_leave_half_for_the_others(smtp, club, settings):
    settings.MAIL_PER_DAY = 6
    for slug in ("one", "two"):
        write_to(started_by_anyone(slug), 4)
    assert len(smtp.collect()) == 3
    write_to(club, 3)
    assert len(smtp.collect()) == 3
