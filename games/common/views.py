from django.shortcuts import get_object_or_404

from games.common import queries
from games.models import Game
from salad_league.clubs.access import Access


def find_game(access: Access, public_id: str) -> Game:
    return get_object_or_404(queries.club_games(access.club), public_id=public_id)
