from tournaments.models.rounds import Place, Round, Table
from tournaments.models.tournament import Entry, Penalty, Tournament

__all__ = ["Entry", "Penalty", "Place", "Round", "Table", "Tournament"]
