"""Games and ratings are history here. A result is corrected on the site, with a reason."""

from games.admin import disputes, games, house_rules, online, ratings

__all__ = ["disputes", "games", "house_rules", "online", "ratings"]
