import pytest

from games.models import Game
from salad_league.clubs.models import Club
from salad_league.core.lookups import find
from tests import build
from tournaments.models import Tournament

pytestmark = pytest.mark.django_db


def typed_fields(row):
    return {name: (type(value), value) for name, value in vars(row).items() if name != "_state"}


def test_a_row_is_found_as_a_queryset_finds_it(club):
    build.tournament(club)
    build.game(club)
    for model in (Club, Tournament, Game):
        expected = model.objects.get()
        found = find(model, id=expected.pk)
        assert typed_fields(found) == typed_fields(expected)
        assert vars(found._state) == vars(expected._state)


def test_every_column_must_match(club):
    assert find(Club, id=club.pk, slug=f"{club.slug}' OR ''='") is None
