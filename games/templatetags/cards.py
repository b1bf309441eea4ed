from collections import Counter
from collections.abc import Iterable

from django import template
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from games.engine.cards import in_order

register = template.Library()

SUITS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
RANKS = 13


@register.filter
def cards(named: Iterable[str]) -> SafeString:
    """Cards as players know them: 10♥. A suit that is there whole is shown as 2–A♣."""
    left, faces = Counter(in_order(named)), []
    for suit in SUITS:
        while len(run := [card for card in left if card[1] == suit]) == RANKS:
            left -= Counter(run)
            faces.append(("2–A", suit))
    faces += [(card[0].replace("T", "10"), card[1]) for card in left.elements()]
    return format_html_join(
        " ",
        '<span class="card-face suit-{}">{}{}</span>',
        ((suit.lower(), rank, SUITS[suit]) for rank, suit in faces),
    )
