"""Cards as people write and say them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine.card_text import read_cards, write_cards
from games.engine.card_words import describe_cards
from games.engine.cards import PACK, RANKS, SUITS, cards_of, in_order
from games.engine.errors import RuleError
from tests.games.engine.samples import examples

cards = st.sampled_from(PACK)
blocks = st.builds(cards_of, st.sets(st.sampled_from(RANKS)), st.sets(st.sampled_from(SUITS)))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", ""),
        ("2C 2D", "2C 2D"),
        ("10♥, 2♣", "2C TH"),
        (" th;2c2c ", "2C 2C TH"),
        ("Q ♠\ufe0f K♡", "KH QS"),
        ("9–J♦", "9D TD JD"),
        ("4 - 2c", "2C 3C 4C"),
    ],
)
def test_cards_are_read_as_people_type_them(text, expected):
    assert read_cards(text) == tuple(expected.split())


@pytest.mark.parametrize(
    ("text", "word"), [("2C, 1h 3D", "1h"), ("2C 10", "10"), ("twos", "twos"), ("2c11c", "2c11c")]
)
def test_what_is_no_card_is_quoted(text, word):
    with pytest.raises(RuleError, match=f"“{word}” is not a card"):
        read_cards(text)


@given(st.lists(cards), blocks, blocks)
def test_written_cards_read_back(loose, one, other):
    held = [*loose, *one, *other]
    assert read_cards(write_cards(held)) == in_order(held)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no cards"),
        ("KS", "the king of spades"),
        ("2-AH", "every heart"),
        ("2-AH 2-AD", "every red card"),
        ("2-AH 2-AS", "every heart and spade"),
        ("J-QC J-QD J-QH J-QS", "the jacks and queens"),
        ("2-5C 2-5D 2-5H 2-5S", "the twos to fives"),
        ("JC JS", "the black jacks"),
        ("JH JS KD", "the king of diamonds, the jack of hearts and the jack of spades"),
        ("2-AH QS", "every heart, plus the queen of spades"),
        ("2-AH QC QD QS", "every heart, plus the queens"),
        ("2-9C AC", "the two to nine and ace of clubs"),
        ("2-AC 2-AD 2-AH 2-KS", "every card except the ace of spades"),
        ("2-AC 2-AD 2-AH 2-AS", "every card"),
    ],
)
def test_sets_in_words(text, words):
    assert describe_cards(read_cards(text)) == words


@examples(30)
@given(st.sets(cards), blocks, blocks)
def test_every_card_makes_a_difference_to_the_words(loose, one, other):
    held = {*loose, *one, *other}
    near = [held, *(held ^ {card} for card in PACK)]
    assert len(set(map(describe_cards, near))) == len(near)
