"""Defines what the routes of money take and give. Every amount is in whole cents."""

from rest_framework import serializers

from salad_league.clubs.api.filters import PlayerId, RowId
from salad_league.clubs.serializers import PlayerRow
from salad_league.core.api.fields import Choice, Integer, Text
from salad_league.core.api.paging import PageQuery
from salad_league.core.api.serializers import Input, Output, PublicOutput
from tournaments.models import LedgerRow
from tournaments.models.money import MAX_AMOUNT
from tournaments.money.prizes import BOOBY, PLACE
from tournaments.money.queries import Statement

PRIZE_KINDS = [PLACE, BOOBY]


class TermsInput(Input):
    """The money settings of a night."""

    fee = Integer(min_value=0, max_value=MAX_AMOUNT, required=False, help_text="In cents.")
    house_cut = Integer(min_value=0, max_value=MAX_AMOUNT, required=False, help_text="In cents.")
    booby = Integer(min_value=0, max_value=MAX_AMOUNT, required=False, help_text="In cents.")
    round_to = Integer(min_value=1, max_value=MAX_AMOUNT, required=False, help_text="In cents.")
    payouts = serializers.ListField(
        child=Integer(),
        max_length=100,
        required=False,
        help_text="Percentages that add up to 100, the winner's first. Empty for no prizes.",
    )


class LedgerFilters(PageQuery):
    kind = Choice(LedgerRow.Kind.choices, required=False)
    player = PlayerId()
    tournament = RowId(lambda club: club.tournaments.all(), source="tournament__public_id")
    season = RowId(lambda club: club.seasons.all(), help_text="Its own rows, and its nights'.")


class FreeEntryInput(Input):
    """An amount, what it was for, and exactly one of `tournament` and `season`."""

    one_of = ("tournament", "season")

    amount = Integer(help_text="In cents. Negative if it was paid out.")
    note = Text()
    tournament = Text(required=False)
    season = Text(required=False)


class LedgerRowSerializer(PublicOutput):
    kind = serializers.ChoiceField(LedgerRow.Kind.choices)
    amount = serializers.IntegerField(help_text="Negative if it went out, as a refund does.")
    player = serializers.CharField(source="player.public_id", allow_null=True)
    tournament = serializers.CharField(source="tournament.public_id", allow_null=True)
    season = serializers.CharField(
        source="season.public_id", allow_null=True, help_text="Null in a tournament's row."
    )
    note = serializers.CharField()
    created_at = serializers.DateTimeField()


class PayPrizesInput(Input):
    player = Text(required=False, help_text="Only this player. Without it, everyone.")


class AmountSerializer(PlayerRow):
    amount = serializers.IntegerField()


class PrizeSerializer(AmountSerializer):
    kind = serializers.ChoiceField(PRIZE_KINDS)
    rank = serializers.IntegerField()


class PaymentSerializer(PlayerRow):
    won = serializers.IntegerField()
    paid = serializers.IntegerField()
    difference = serializers.IntegerField(help_text="Negative if they were paid too much.")


class CashBoxSerializer(Output):
    taken = serializers.IntegerField(source="box.split.taken", help_text="Fees, less refunds.")
    house = serializers.IntegerField(source="box.split.house")
    prizes = PrizeSerializer(source="box.split.prizes", many=True)
    remainder = serializers.IntegerField(source="box.split.remainder")
    balance = serializers.IntegerField(source="box.balance", help_text="What is in the box now.")
    unsettled = PaymentSerializer(source="box.unsettled", many=True)
    owed = AmountSerializer(many=True, help_text="Those who came, and have not paid.")


class DuesSerializer(AmountSerializer):
    paid = serializers.BooleanField()


class StatementLineSerializer(Output):
    item = serializers.CharField(source="label")
    day = serializers.DateField(allow_null=True)
    fees = serializers.IntegerField()
    dues = serializers.IntegerField()
    prizes = serializers.IntegerField()
    other = serializers.IntegerField()
    balance = serializers.IntegerField()


class StatementSerializer(Output):
    lines = StatementLineSerializer(many=True)
    total = StatementLineSerializer()
    unsettled = serializers.SerializerMethodField(
        help_text="The nights that are over, with prizes or refunds still to pay."
    )

    def get_unsettled(self, statement: Statement) -> list[str]:
        return [night.public_id for night in statement.unsettled]
