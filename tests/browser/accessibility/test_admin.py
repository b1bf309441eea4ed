"""The admin: each model's list and form, and one of each other kind of page."""

import pytest
from django.contrib import admin
from django.urls import reverse

from salad_league.core.web.admin import admin_url
from tests.crosscutting.test_admin import MODELS, fill
from tests.support import build

# It lists every model, the same on each page, and takes longer to check than most pages do.
EMPTY_THE_SIDEBAR = """addEventListener("DOMContentLoaded", () =>
  document.getElementById("nav-sidebar")?.replaceChildren());"""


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
    inspector.looks = inspector.looks[:2]  # both widths and both schemes, in half the time
    for model in MODELS:
        name, first = model._meta.label, model.objects.earliest("pk").pk
        inspector.visit(page, admin_url(model, "changelist"), f"admin list {name}")
        inspector.visit(page, admin_url(model, "change", first), f"admin form {name}")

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
