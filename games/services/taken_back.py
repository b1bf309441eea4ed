"""Remembers the games of a round that was taken back, for the phones that still show them."""

from collections.abc import Sequence

from games.models import Game, TakenBackGame


def remember_taken_back(games: Sequence[Game]) -> None:
    """Call it in the transaction that deletes them."""
    TakenBackGame.objects.bulk_create(
        TakenBackGame(
            club_id=game.club_id,
            game_key=game.public_id,
            code=game.code,
            tournament_key=game.tournament_key,
        )
        for game in games
        if game.club_id and game.tournament_key
    )
