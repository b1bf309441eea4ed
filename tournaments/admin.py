"""Registers the admin pages of each feature, since Django looks only for this module."""

import tournaments.awards.admin
import tournaments.entries.admin
import tournaments.exports.admin
import tournaments.groups.admin
import tournaments.handicaps.admin
import tournaments.lifecycle.admin
import tournaments.money.admin
import tournaments.news.admin
import tournaments.notifications.admin
import tournaments.players.admin
import tournaments.regulars.admin
import tournaments.room.admin
import tournaments.rounds.admin
import tournaments.seasons.admin
import tournaments.spreadsheets.admin
import tournaments.standings.admin  # noqa: F401
