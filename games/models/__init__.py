from games.models.game import Game, Seat
from games.models.online import DealSet, OnlineGame, Review, SeatKey
from games.models.other_games import OtherGame
from games.models.ratings import Ladder, RatedGame, Rating, RatingChange, RatingPreview
from games.models.rules import HouseRules, Ruleset
from games.models.sheet import Dispute, GameEvent, Result, TakenBackGame

__all__ = [
    "DealSet",
    "Dispute",
    "Game",
    "GameEvent",
    "HouseRules",
    "Ladder",
    "OnlineGame",
    "OtherGame",
    "RatedGame",
    "Rating",
    "RatingChange",
    "RatingPreview",
    "Result",
    "Review",
    "Ruleset",
    "Seat",
    "SeatKey",
    "TakenBackGame",
]
