from collections.abc import Iterable

from django import template
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from games.engine.card_text import SYMBOLS, faces
from games.engine.house import name_of

register = template.Library()
register.filter(name_of)


@register.filter
def cards(named: Iterable[str]) -> SafeString:
    """Draws cards as players know them: 10♥. A suit that is there whole is shown as 2–A♣."""
    return format_html_join(
        " ",
        '<span class="card-face suit-{}">{}{}</span>',
        ((suit.lower(), rank, SYMBOLS[suit]) for rank, suit in faces(named)),
    )
