import pytest
from django.test import Client

from salad_league.core.web.admin import admin_url
from tests.support import build


class Office(Client):
    """An operator's browser, which works the admin's forms and lists."""

    def add(self, model, **typed):
        return self._submit(admin_url(model, "add"), typed)

    def change(self, row, **typed):
        return self._submit(admin_url(type(row), "change", row.pk), typed)

    def remove(self, row):
        url = admin_url(type(row), "delete", row.pk)
        return self.post(url, {"post": "yes"}, follow=True)

    def act(self, action, *rows):
        chosen = {"action": action, "_selected_action": [row.pk for row in rows]}
        return self.post(admin_url(type(rows[0]), "changelist"), chosen, follow=True)

    def _submit(self, url, typed):
        """Posts what the page holds, with `typed` over it."""
        shown = {}
        for field in self.get(url).context["adminform"].form:
            if hasattr(widget := field.field.widget, "decompress"):
                parts = enumerate(widget.decompress(field.value()))
                shown |= {f"{field.name}_{index}": part or "" for index, part in parts}
            elif field.value() is not None:
                shown[field.name] = field.value()
        return self.post(url, shown | typed, follow=True)


@pytest.fixture
def operator(db):
    return build.user("Operator", is_superuser=True)


@pytest.fixture
def office(operator):
    client = Office()
    client.force_login(operator)
    return client


@pytest.fixture
def logged(operator):
    """What the audit log says that the operator did in a club."""

    def actions(club):
        entries = club.audit_entries.filter(actor=operator).order_by("pk")
        return list(entries.values_list("action", flat=True))

    return actions
