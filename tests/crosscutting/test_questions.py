"""A button that destroys something asks first, in a browser that runs no script too."""

import re
from html import unescape

from django.test import Client
from django.urls import reverse

from tests import ROOT
from tests.support import build
from tournaments.models import Tournament

TEMPLATES = ROOT / "templates"
# Pages that are themselves the question.
ASKED_ALREADY = {"question.html"}


def fields_of(html):
    return {
        name: unescape(value) for name, value in re.findall(r'name="([^"]*)" value="([^"]*)"', html)
    }


def test_delete_leads_to_its_question_and_only_yes_deletes(club, desk):
    night = build.tournament(club)
    settings, address = (
        reverse(name, args=[club.slug, night.public_id])
        for name in ("tournament-settings", "tournament-delete")
    )
    form = desk.get(settings).text.partition(address)[2].partition("</form>")[0]
    page = desk.post(address, fields_of(form), headers={"Referer": settings})
    assert Tournament.objects.exists()
    assert "Delete this tournament and its entries?" in page.text
    assert f'href="{settings}">No, go back' in page.text
    desk.post(address, fields_of(page.text.partition("<main")[2].partition("</main>")[0]))
    assert not Tournament.objects.exists()


def test_the_question_carries_what_was_typed_and_the_buttons_own_field(db, client):
    sent = {"ask:press=reset": "<b>Sure?</b>", "note": ['"a"', "b"]}
    page = client.post(reverse("pad"), sent, headers={"Referer": "https://elsewhere.example/"})
    assert page.context["fields"] == [("note", '"a"'), ("note", "b"), ("press", "reset")]
    assert "&lt;b&gt;Sure?" in page.text
    assert "elsewhere.example" not in page.text


def test_another_site_cannot_put_a_question(db):
    assert Client(enforce_csrf_checks=True).post(reverse("pad"), {"ask": "?"}).status_code == 403


def test_every_dangerous_button_asks_and_none_leaves_it_to_a_script():
    silent = []
    for template in TEMPLATES.rglob("*.html"):
        name, text = str(template.relative_to(TEMPLATES)), template.read_text("utf-8")
        buttons = re.findall(r'<button[^>]*class="[^"]*\bdanger\b[^>]*>', text)
        unasked = name not in ASKED_ALREADY and any('name="ask' not in each for each in buttons)
        if unasked or re.search("data-confirm|hx-confirm", text):
            silent.append(name)
    assert silent == []
