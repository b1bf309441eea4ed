"""Says what merging and anonymising do with each kind of row that points at a player or entry.

A test fails when a relation is missing here. Until it is listed, it moves and stays.
"""

from collections.abc import Iterator
from enum import Enum, auto
from typing import Any, NamedTuple

from django.db.models import Model


class OnMerge(Enum):
    MOVE = auto()  # to the one who is kept; where both have such a row, theirs wins
    BY_HAND = auto()  # merging has code for it
    REPLAY = auto()  # dropped, and worked out again from the results


class OnLeaving(Enum):
    STAY = auto()  # part of the record of play
    DELETE = auto()


class Policy(NamedTuple):
    merge: OnMerge = OnMerge.MOVE
    leaving: OnLeaving = OnLeaving.STAY


RECORD = Policy()
PERSONAL = Policy(leaving=OnLeaving.DELETE)
DERIVED = Policy(OnMerge.REPLAY)

POLICIES = {
    "clubs.Contact.player": PERSONAL,
    "clubs.FormerId.player": RECORD,
    "clubs.GroupMember.player": RECORD,  # a team's or a division's results rest on it
    "clubs.Invitation.player": PERSONAL,
    "clubs.Letter.player": PERSONAL,
    "clubs.PlayerLink.player": PERSONAL,
    "games.Dispute.player": RECORD,
    "games.GameEvent.player": RECORD,
    "games.Rating.player": DERIVED,
    "games.RatingChange.player": DERIVED,
    "games.Seat.player": Policy(OnMerge.BY_HAND),
    "tournaments.Alias.player": PERSONAL,
    "tournaments.Answer.entry": PERSONAL,
    "tournaments.Award.player": RECORD,
    "tournaments.CardCut.entry": RECORD,
    "tournaments.Claim.player": PERSONAL,
    "tournaments.Entry.player": Policy(OnMerge.BY_HAND),
    "tournaments.FrozenMember.player": RECORD,
    "tournaments.GuestContact.entry": PERSONAL,
    "tournaments.Handicap.player": PERSONAL,
    "tournaments.LedgerRow.player": RECORD,
    "tournaments.Merge.keep": RECORD,
    "tournaments.Penalty.entry": RECORD,
    "tournaments.PhoneCall.player": PERSONAL,
    "tournaments.Place.entry": Policy(OnMerge.BY_HAND),
    "tournaments.Regular.player": PERSONAL,
    "tournaments.SeasonLine.player": RECORD,
    "tournaments.SpareAnswer.player": PERSONAL,
    "tournaments.Wish.apart_from": Policy(OnMerge.BY_HAND, OnLeaving.DELETE),
    "tournaments.Wish.player": Policy(OnMerge.BY_HAND, OnLeaving.DELETE),
}


class Relation(NamedTuple):
    model: type[Model]
    field: str

    @property
    def label(self) -> str:
        return f"{self.model._meta.label}.{self.field}"

    @property
    def policy(self) -> Policy:
        return POLICIES.get(self.label, RECORD)


def relations_to(target: type[Model]) -> Iterator[Relation]:
    """Yields all relations, including hidden ones and the tables behind many-to-many fields."""
    field: Any
    for field in target._meta.get_fields(include_hidden=True):
        if field.auto_created and (field.one_to_many or field.one_to_one):
            yield Relation(field.related_model, field.field.name)
