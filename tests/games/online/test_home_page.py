from django.test import Client
from django.urls import reverse

from games.models import Game
from games.scoring.services.log import Edit
from games.scoring.services.scores import void_game


def test_it_offers_a_guest_their_own_game_until_that_is_over(db, client):
    link = f'href="{client.post(reverse("online-now")).url}"'
    assert link in client.get("/").text
    assert link not in Client().get("/").text
    void_game(Game.objects.get(), Edit(None, "Given up"))
    assert "Carry on playing" not in client.get("/").text
