"""Sends a page's form as a browser would: with what it holds, by one of its buttons."""

from datetime import datetime
from html import unescape
from html.parser import HTMLParser

from django.test import Client
from django.urls import reverse


class _Forms(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms, self.folded, self.form = [], 0, None
        self.select = self.area = self.button = None

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "details":
            self.folded += "open" not in given
        elif tag == "form":
            self.form = {"action": given.get("action"), "fields": {}, "buttons": [], "in_view": []}
            self.forms.append(self.form)
        if self.form is not None:
            self.read_control(tag, given)

    def read_control(self, tag, given):
        name, value = given.get("name"), given.get("value") or ""
        fields = self.form["fields"]
        if name and not self.folded:
            self.form["in_view"].append(name)
        if tag == "input" and name:
            if given.get("type") not in ("checkbox", "radio"):
                fields[name] = value
            elif "checked" in given:
                fields[name] = given.get("value", "on")
        elif tag == "select":
            self.select = name
        elif tag == "option" and self.select and ("selected" in given or self.select not in fields):
            fields[self.select] = value
        elif tag == "textarea":
            self.area, fields[name] = name, ""
        elif tag == "button":
            self.button = given | {"text": ""}
            self.form["buttons"].append(self.button)

    def handle_data(self, data):
        if self.button:
            self.button["text"] += data
        elif self.area:
            self.form["fields"][self.area] += data.strip()

    def handle_endtag(self, tag):
        if tag == "details":
            self.folded = max(self.folded - 1, 0)
        elif tag == "form":
            self.form = None
        elif tag in ("select", "textarea", "button"):
            self.select = self.area = self.button = None


def forms_of(page):
    parser = _Forms()
    parser.feed(page.text)
    return parser.forms


def _send(page, form, button, typed):
    name, value = button.get("name", ""), button.get("value") or ""
    if name.partition(":")[0] == "ask":  # answered with yes
        name, _equals, value = name.partition(":")[2].partition("=")
    address = button.get("formaction") or form["action"] or page.request["PATH_INFO"]
    fields = form["fields"] | typed | ({name: value} if name else {})
    return page.client.post(address, fields, follow=True)


def press(page, label, **typed):
    """Presses the first button whose text begins with `label`."""
    for form in forms_of(page):
        for button in form["buttons"]:
            if " ".join(button["text"].split()).startswith(label):
                return _send(page, form, button, typed)
    raise AssertionError(f"No button {label!r} in:\n{shown(page)}")


def press_enter(page, field, text):
    """Enter presses the first button of the field's form."""
    form = next(form for form in forms_of(page) if field in form["fields"])
    return _send(page, form, form["buttons"][0], {field: text})


def shown(page):
    return " ".join(unescape(page.text).split())


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def url(name, subject, *more):
    return reverse(name, args=[subject.club.slug, subject.public_id, *more])


def unescaped(page):
    return unescape(page.text)


def submit(client, address, **typed):
    """Posts what the page's form holds, with `typed` over it."""
    held = {field.name: field.value() for field in client.get(address).context["form"]}
    posted = {
        name: value.strftime("%Y-%m-%dT%H:%M") if isinstance(value, datetime) else value
        for name, value in held.items()
        if value is not None
    }
    return client.post(address, posted | typed, follow=True)
