"""The versions that the live stream watches, by public id."""

from games.models import Game


def game_versions(keys: list[str]) -> dict[str, int]:
    return dict(Game.objects.filter(public_id__in=keys).values_list("public_id", "version"))
