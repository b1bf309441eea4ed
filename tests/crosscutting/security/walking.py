"""Every address of the site, with real ids in it."""

from django.urls import reverse

from tests.crosscutting.access.test_every_route import walk

ALLAUTH_ARGUMENTS = {"key": "a-guess", "uidb36": "1", "provider_id": "id.example.org"}


def addresses(things):
    """Each route's name and address, but for the admin's."""
    known = ALLAUTH_ARGUMENTS | things
    for name, needed in walk():
        if name != "None" and not name.startswith("admin:"):
            yield name, reverse(name, kwargs={argument: known[argument] for argument in needed})


def text_of(answer):
    body = b"".join(answer.streaming_content) if answer.streaming else answer.content
    return body.decode(errors="replace")
