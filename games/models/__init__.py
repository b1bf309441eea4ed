from games.models.game import Game, Seat
from games.models.ratings import Ladder, RatedGame, Rating, RatingChange, RatingPreview
from games.models.rules import HouseRules, Ruleset
from games.models.sheet import Dispute, GameEvent, Result

__all__ = [
    "Dispute",
    "Game",
    "GameEvent",
    "HouseRules",
    "Ladder",
    "RatedGame",
    "Rating",
    "RatingChange",
    "RatingPreview",
    "Result",
    "Ruleset",
    "Seat",
]
