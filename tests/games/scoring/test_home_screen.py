"""What a phone fetches to put a sheet on its home screen, and to keep it."""

import re
import struct

import pytest
from django.contrib.staticfiles import finders

from salad_league.core.web.static_files import static_version


def size_of(client, address):
    answer = client.get(address)
    assert answer["Content-Type"] == "image/png"
    return "{}x{}".format(*struct.unpack(">II", answer.getvalue()[16:24]))


@pytest.mark.django_db
def test_the_icons_are_as_large_as_they_are_said_to_be(client):
    icons = client.get("/pad/manifest.json").json()["icons"]
    assert [size_of(client, icon["src"]) for icon in icons] == ["192x192", "512x512"]
    assert [icon["sizes"] for icon in icons] == ["192x192", "512x512"]
    (apple,) = re.findall(r'apple-touch-icon" href="([^"]+)', client.get("/pad/").text)
    assert size_of(client, apple) == "180x180"


@pytest.mark.django_db
def test_a_page_from_another_release_gets_none_of_this_ones_scripts(client):
    assert client.get(f"/static/{static_version()}/sheet/main.js").status_code == 200
    assert client.get("/static/0123456789/sheet/main.js").status_code == 404


def test_runserver_finds_a_versioned_file_too():
    assert finders.find(f"{static_version()}/salad.css") == finders.find("salad.css") is not None
    assert finders.find("0123456789/salad.css") is None
