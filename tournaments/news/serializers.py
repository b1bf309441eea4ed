from rest_framework import serializers

from salad_league.clubs.serializers import PlayerRow
from salad_league.core.api.fields import Boolean, Text
from salad_league.core.api.serializers import Input, ModelInput, PublicOutput
from tournaments.models import Post


class PostSerializer(PublicOutput):
    subject = serializers.CharField()
    text = serializers.CharField()
    season = serializers.CharField(source="season.public_id", allow_null=True)
    group = serializers.CharField(source="group.public_id", allow_null=True)
    created_at = serializers.DateTimeField()


class NewPostSerializer(PostSerializer):
    letters = serializers.IntegerField(help_text="How many addresses it was queued for.")


class PostInput(ModelInput):
    mail = Boolean(default=False, help_text="Also write to those who get mail.")
    season = Text(required=False, help_text="Tell this season's regulars, and not the roster.")
    group = Text(required=False, help_text="Tell this group, and not the roster.")

    class Meta:
        model = Post
        fields = ["subject", "text", "mail", "season", "group", "with_lapsed"]


class PhoneRowSerializer(PlayerRow):
    phone = serializers.CharField(source="reader.phone")
    phoned = serializers.BooleanField()


class PhonedInput(Input):
    phoned = Boolean()
