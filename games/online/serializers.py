from rest_framework import serializers

from games.common.serializers import PRESETS, clock_field
from games.engine.presets import DECK_NAMES
from games.engine.rules import MIN_PLAYERS
from games.models import Game, Seat
from games.models.online import MAX_ONLINE_PLAYERS
from salad_league.core.api.fields import Boolean, Choice, Integer, Secret, Text
from salad_league.core.api.serializers import Input, Output


def _cards(help_text: str) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), help_text=help_text)


def _figures(help_text: str) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), help_text=help_text)


class PlayInput(Input):
    card = Text(max_length=20, help_text="Rank then suit: `2C`, `TD`, `KS`.")
    move = Integer(
        required=False, help_text="The view's `move`. With it, sending again plays nothing more."
    )


class GuestGameInput(Input):
    rules = Choice(PRESETS, default="classic")
    deck = Choice(list(DECK_NAMES), default="standard")
    dampened = Boolean(default=False)
    players = Integer(default=4, min_value=MIN_PLAYERS, max_value=MAX_ONLINE_PLAYERS)
    level = Choice(Seat.Level.choices, default="medium", help_text="Of the bots.")
    clock = clock_field()
    name = Text(required=False, max_length=Seat.name.field.max_length)
    invite = Boolean(default=False, help_text="Wait for friends to take the bots' seats.")


class GuestGameSerializer(Output):
    url = serializers.CharField(help_text="For friends to join or watch.")
    seat_url = Secret()


class HandOnInput(Input):
    secret = Text(
        default="",
        max_length=100,
        help_text="The last part of your own `seat_url`, unless you sat down with your account.",
    )
    seat = Integer(min_value=0, help_text="The one to hand on, from 0.")
    to = Choice(["link", "bot"])


class HandedOnSerializer(Output):
    seat_url = Secret()


class TurnSerializer(Output):
    status = serializers.ChoiceField(Game.Status.choices)
    seat = serializers.IntegerField(help_text="Yours, from 0.")
    turn = serializers.IntegerField(allow_null=True, help_text="Null once the game is over.")
    hand = serializers.IntegerField(help_text="From 1.")
    move = serializers.IntegerField(help_text="How many cards have been played in the game.")
    deadline = serializers.DateTimeField(allow_null=True, help_text="Of a person's turn.")
    away = serializers.BooleanField(help_text="Your clock is short until you play or come back.")


class TrickSerializer(Output):
    leader = serializers.IntegerField()
    cards = _cards("The leader's first.")
    winner = serializers.IntegerField()


class SeatViewSerializer(TurnSerializer):
    cards = _cards("Those that you hold.")
    legal = _cards("Those that you may play: none out of turn.")
    dealer = serializers.IntegerField()
    leader = serializers.IntegerField()
    table = _cards("The trick under way, the leader's card first.")
    tricks = TrickSerializer(many=True, help_text="This hand's finished tricks.")
    hand_overs = serializers.ListField(
        child=serializers.CharField(), help_text="A sentence for each seat that was handed on."
    )
    points = _figures("In this hand so far.")
    totals = _figures("Of the finished hands.")


class HintSerializer(Output):
    card = serializers.CharField()


class RecordedHandSerializer(Output):
    deal = serializers.ListField(child=_cards("One seat's."))
    plays = _cards("In the order played.")


class GameRecordSerializer(Output):
    rules = serializers.JSONField(help_text="A preset's key, or house rules in full.")
    deck = serializers.CharField()
    dampened = serializers.BooleanField()
    players = serializers.IntegerField()
    dealer = serializers.IntegerField()
    hands = RecordedHandSerializer(many=True)


class MistakeSerializer(Output):
    hand = serializers.IntegerField()
    trick = serializers.IntegerField()
    played = serializers.CharField()
    better = serializers.CharField()
    cost = serializers.FloatField(help_text="The points that `better` saves, on average.")
    error = serializers.FloatField(help_text="The standard error of `cost`.")


class ReviewSerializer(Output):
    ready = serializers.BooleanField()
    mistakes = MistakeSerializer(many=True, allow_null=True, help_text="The dearest first.")
