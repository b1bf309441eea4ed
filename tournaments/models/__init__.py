from tournaments.models.awards import Award
from tournaments.models.exports import Export
from tournaments.models.forks import Fork
from tournaments.models.imports import Alias, Import, Upload
from tournaments.models.leagues import FrozenGroup, FrozenMember, Handicap
from tournaments.models.mail import GuestContact, Mailing, Message
from tournaments.models.money import LedgerRow
from tournaments.models.news import PhoneCall, Post
from tournaments.models.people import Claim, Merge
from tournaments.models.questions import Answer
from tournaments.models.regulars import Regular, SpareAnswer, SpareCall
from tournaments.models.room import RoomTable, Wish
from tournaments.models.rounds import AdvancePlan, CardCut, Place, Round, Table
from tournaments.models.seasons import Season, SeasonLine, SeasonRevision
from tournaments.models.tournament import Entry, Format, Penalty, Tournament

__all__ = [
    "AdvancePlan",
    "Alias",
    "Answer",
    "Award",
    "CardCut",
    "Claim",
    "Entry",
    "Export",
    "Fork",
    "Format",
    "FrozenGroup",
    "FrozenMember",
    "GuestContact",
    "Handicap",
    "Import",
    "LedgerRow",
    "Mailing",
    "Merge",
    "Message",
    "Penalty",
    "PhoneCall",
    "Place",
    "Post",
    "Regular",
    "RoomTable",
    "Round",
    "Season",
    "SeasonLine",
    "SeasonRevision",
    "SpareAnswer",
    "SpareCall",
    "Table",
    "Tournament",
    "Upload",
    "Wish",
]
