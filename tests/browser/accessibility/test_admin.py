"""The admin: every part of a model's list or form, and one of each other kind of page."""

from html.parser import HTMLParser

import pytest
from django.contrib import admin
from django.urls import reverse

from salad_league.core.web.admin import admin_url
from tests.browser.test_night import fits_the_screen
from tests.crosscutting.test_admin import MODELS, fill
from tests.support import build

# It lists every model, the same on each page, and takes longer to check than most pages do.
EMPTY_THE_SIDEBAR = """addEventListener("DOMContentLoaded", () =>
  document.getElementById("nav-sidebar")?.replaceChildren());"""


class Parts(HTMLParser):
    """What a page is built from: its elements, less the names of the model and its fields."""

    def __init__(self, page):
        super().__init__()
        self.found, self.open = set(), None
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        named = dict(attrs)
        own = ("field-", "column-", "model-", "app-")
        classes = {name for name in (named.get("class") or "").split() if not name.startswith(own)}
        self.open = (tag, named.get("type"), frozenset(classes), frozenset(named))
        self.found.add(self.open)

    def handle_data(self, data):
        self.open = None if data.strip() else self.open

    def handle_endtag(self, tag):
        if self.open and self.open[0] == tag:
            self.found.add((*self.open, "empty"))


@pytest.mark.slow
def test_the_admin(browse, inspector, club, monkeypatch):
    monkeypatch.setattr(admin.ModelAdmin, "list_per_page", 3)  # the rows are alike, and slow
    fill(club)
    operator = build.user("Operator", is_superuser=True)
    page = browse(operator)
    inspector.visit(browse(), reverse("admin:login"), "admin login")
    inspector.visit(page, reverse("admin:index"), "admin index")
    inspector.visit(page, reverse("admin:app_list", args=["clubs"]), "admin app")
    inspector.visit(page, reverse("admin:password_change"), "admin password")
    inspector.visit(page, admin_url(type(club), "changelist"), "admin sidebar")
    page.add_init_script(EMPTY_THE_SIDEBAR)
    urls = [admin_url(model, "changelist") for model in MODELS]
    urls += [admin_url(model, "change", model.objects.earliest("pk").pk) for model in MODELS]
    pages = {}
    for url in urls:
        pages[url] = Parts(page.goto(url).text()).found
        assert fits_the_screen(page), url  # each model's own columns may be too wide
    unseen = set().union(*pages.values())
    while unseen:  # Django draws them all from the same parts, so a few pages show every one
        url = max(urls, key=lambda url: len(pages[url] & unseen))
        inspector.visit(page, url, url)
        unseen -= pages[url]

    night = build.tournament(club)
    for view in ("history", "delete"):
        inspector.visit(page, admin_url(type(night), view, night.pk), f"admin {view}")
    page.goto(admin_url(type(night), "add"))
    page.get_by_role("button", name="Save", exact=True).click()
    page.locator(".errornote").wait_for()
    inspector.check(page, "admin form with errors")

    page.goto(admin_url(type(operator), "changelist"))
    page.locator(".action-select").first.check()
    page.locator("[name=action]").select_option("issue_login_links")
    page.locator("[name=index]").click()
    page.get_by_text("Back to the users").wait_for()
    inspector.check(page, "admin login links")
