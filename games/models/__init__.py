from games.models.game import Game, GameEvent, Result, Ruleset, Seat
from games.models.ratings import Ladder, RatedGame, Rating, RatingChange

__all__ = [
    "Game",
    "GameEvent",
    "Ladder",
    "RatedGame",
    "Rating",
    "RatingChange",
    "Result",
    "Ruleset",
    "Seat",
]
