from django import template

from salad_league.core.live.topics import Topic, stream_path

register = template.Library()


@register.simple_tag
def live_stream(kind: str, key: str) -> str:
    """Returns a topic's stream address. Use it only on a page whose visitor may see the topic."""
    return stream_path(Topic(kind, key))
