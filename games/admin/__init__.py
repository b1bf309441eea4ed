"""Games and ratings are history here. A result is corrected on the site, with a reason."""

from games.admin import games, house_rules, online, ratings
from games.admin import games as disputes

__all__ = ["disputes", "games", "house_rules", "online", "ratings"]
