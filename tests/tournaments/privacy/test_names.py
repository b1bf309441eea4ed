import pytest

from tournaments.players.lookalikes import MAX_PER_KEY, lookalikes
from tournaments.privacy.redaction import Redactor, parts_of


@pytest.mark.parametrize(
    ("one", "other", "likeness"),
    [
        ("Zoë Łukasz", "zoe  LUKASZ", "same"),
        ("Mary-Ann O'Cress", "Maryann O Cress", "same"),
        ("李明", "李 明", "same"),
        ("Olive Branch", "Branch, Olive", "swapped"),
        ("Olive Branch", "O. Branch", "initials"),
        ("Olive Branch", "Olive B", "initials"),
        ("Olive Branch", "Olive M. Branch", "initials"),
        ("Olive May Branch", "Olive M. Branch", "initials"),
        ("Olive Branch", "Olive Brnach", "slip"),
        ("Olive Branch", "Olve Branch", "slip"),
        ("Olive Branch", "Olive Branchh", "slip"),
        ("Olive Branch", "Alive Branch", "slip"),
        ("Olive Branch", "Otto Branch", None),
        ("Olive Branch", "Olive Brnachh", None),
        ("Olive Branch", "O. B.", None),
        ("Olive M. Branch", "Olive K. Branch", None),
        ("Olive B.", "Olive C.", None),
        ("Guest 11", "Guest 12", None),
        ("Ann", "Ian", None),
        ("?", "!", None),
    ],
)
def test_how_two_names_are_alike(one, other, likeness):
    assert lookalikes({1: one, 2: other}).get((1, 2)) == likeness
    assert lookalikes({2: one, 1: other}).get((1, 2)) == likeness


def test_a_crowd_of_namesakes_makes_few_pairs_and_leaves_nobody_out():
    pairs = lookalikes(dict.fromkeys(range(500), "Olive Branch"))
    assert len(pairs) <= 500 * MAX_PER_KEY
    assert {key for pair in pairs for key in pair} == set(range(500))


@pytest.mark.parametrize(
    ("name", "text", "left"),
    [
        ("Zoë Weiß", "ZOE WEISS revoked; ask Zoe\u0308.", "# revoked; ask #."),
        ("Ann Cress", "Ann's hand, not Anna's, as planned", "#'s hand, not Anna's, as planned"),
        ("Bo van Dill", "Bo came by van with Dill", "# came by van with #"),
        ("Pat O'Kale", "o\u2019kale was late", "# was late"),
        ("李明", "是李明的错", "是#的错"),
        ("A. (B+)", "A hand", "A hand"),
    ],
)
def test_a_name_is_taken_out_of_a_text(name, text, left):
    assert Redactor({name, *parts_of(name)}, "#").text(text) == left


def test_an_earlier_blank_is_left_as_it_is():
    assert Redactor(["Name", ""], "[name removed]").text("[name removed], Name") == (
        "[name removed], [name removed]"
    )
