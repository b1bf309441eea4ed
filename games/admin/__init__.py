"""Games and ratings are history here. A result is corrected on the site, with a reason."""

from games.admin import games, ratings

__all__ = ["games", "ratings"]
