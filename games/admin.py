"""Games and ratings are history here. A result is corrected on the site, with a reason."""

from games.house_rules import admin as house_rules
from games.online import admin as online
from games.ratings import admin as ratings
from games.scoring import admin as disputes
from games.scoring import admin as games

__all__ = ["disputes", "games", "house_rules", "online", "ratings"]
