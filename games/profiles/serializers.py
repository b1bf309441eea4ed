from rest_framework import serializers

from salad_league.clubs.serializers import PlayerRow


class ProfileSerializer(PlayerRow):
    games = serializers.IntegerField(
        source="record.games", help_text="Confirmed, rated or not, except as a stand-in."
    )
    wins = serializers.IntegerField(source="record.wins", help_text="Shared ones too.")
    rating = serializers.FloatField(source="rating.rating", allow_null=True)
    rank = serializers.IntegerField(allow_null=True, help_text="Among the active, if they are one.")
    best_rating = serializers.FloatField(source="best.rating", allow_null=True)
    best_rating_on = serializers.DateField(source="best.day", allow_null=True)
