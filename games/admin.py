"""Registers the admin pages of each feature, since Django looks only for this module."""

import games.house_rules.admin
import games.online.admin
import games.other_games.admin
import games.ratings.admin
import games.scoring.admin  # noqa: F401
