"""The versions that the live stream watches, by public id."""

from games.models import Game


def game_versions(keys: list[str]) -> dict[str, int | str]:
    """An online game's also changes with every card."""
    games = Game.objects.filter(public_id__in=keys)
    rows = games.values_list("public_id", "version", "online__version")
    return {key: own if cards is None else f"{own}.{cards}" for key, own, cards in rows}
