from datetime import datetime
from html import unescape

from django.urls import reverse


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
