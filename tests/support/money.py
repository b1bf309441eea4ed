"""Builds nights and seasons that take money."""

from tournaments.lifecycle.services import update_tournament
from tournaments.money import services
from tournaments.seasons.services.seasons import update_season

TERMS = {"fee": 500, "house_cut": 400, "booby": 100, "payouts": [50, 30, 20]}


def charge(night, unpaid=0):
    """Gives a night a fee, which all but the last few pay, and a free entry."""
    update_tournament(night, by=None, **TERMS)
    for entry in list(night.entries.all())[: -unpaid or None]:
        services.set_paid(entry, True, by=None)
    services.add_free_entry(night, -250, "Coffee", by=None)
    return night


def collect_dues(season, players):
    update_season(season, by=None, dues=2000)
    for player in players:
        services.set_dues_paid(season, player, True, by=None)
    services.add_free_entry(season, -1500, "Trophy", by=None)


def rows(club):
    return list(club.ledger.values_list("kind", "amount", "player"))
