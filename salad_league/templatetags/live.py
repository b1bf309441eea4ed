from django import template

from salad_league.core.live.topics import Topic, stream_path

register = template.Library()


@register.simple_tag
def live_stream(kind: str, key: str) -> str:
    """Use it only on a page whose visitor may see what the topic is about."""
    return stream_path(Topic(kind, key))
