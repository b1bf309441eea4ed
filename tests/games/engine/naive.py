"""The game written a second time, as plainly as possible and with nothing from the engine."""

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "T", "J", "Q", "K", "A"]
SCHEMES = ["standard", "low-cards", "low-cards-double", "whole-suits", "black-first"]

CLASSIC = {"tricks": 10, "hearts": 10, "queens": 25, "king_of_spades": 100, "last_trick": 100}
SHORT = {"red": 5, "tricks": 10, "faces": 10, "aces": 30, "one_eyed": 40, "last_trick": 75}
FULL = {
    "red": 5,
    "even": 5,
    "tricks": 10,
    "hearts": 10,
    "faces": 10,
    "sevens": 30,
    "aces": 30,
    "queens": 30,
    "one_eyed": 40,
    "king_of_spades": 75,
    "last_trick": 75,
}
VALUES = {"classic": CLASSIC, "full": FULL, "medium1": FULL, "medium2": SHORT, "short": SHORT}

CLUBS = [rank + "C" for rank in RANKS]
DIAMONDS = [rank + "D" for rank in RANKS]
DECKS = {
    ("standard", 3): (1, ["2C"]),
    ("standard", 4): (1, []),
    ("standard", 5): (1, ["2C", "2D"]),
    ("standard", 6): (1, ["2C", "3C", "2D", "3D"]),
    ("standard", 7): (2, CLUBS),
    ("standard", 8): (2, []),
    ("standard", 9): (2, ["2C", "2C", "2D", "2D", "2S"]),
    ("standard", 10): (2, ["2C", "2C", "2D", "2D"]),
    ("standard", 11): (3, ["2C", "2C"]),
    ("standard", 12): (3, []),
    ("low-cards", 6): (1, ["2C", "2D", "2H", "2S"]),
    ("low-cards", 7): (2, ["2C", "2D", "2S"] * 2),
    ("low-cards-double", 5): (2, ["2C", "2D"] * 2),
    ("low-cards-double", 6): (2, ["2C", "2D", "2H", "2S"] * 2),
    ("whole-suits", 3): (1, CLUBS),
    ("whole-suits", 6): (2, CLUBS + DIAMONDS),
    ("black-first", 3): (1, ["3C"]),
    ("black-first", 5): (1, ["3C", "3S"]),
    ("black-first", 6): (1, ["3C", "3S", "5C", "5S"]),
    ("black-first", 7): (2, ["3C", "3C", "3S", "3S", "5C", "5S"]),
}


def deck(scheme, players):
    packs, removed = DECKS.get((scheme, players), DECKS["standard", players])
    cards = [rank + suit for rank in RANKS for suit in "SHDC"] * packs
    for card in removed:
        cards.remove(card)
    return cards


def hands(preset):
    """The category keys of each hand."""
    keys = list(VALUES[preset])
    singly = [[key] for key in keys]
    return singly if preset in ("medium1", "short") else [*singly, keys]


def legal(held, table):
    if table and any(card[1] == table[0][1] for card in held):
        return {card for card in held if card[1] == table[0][1]}
    return set(held)


def winner(leader, table):
    best = 0
    for place, card in enumerate(table):
        if card[1] == table[0][1] and RANKS.index(card[0]) >= RANKS.index(table[best][0]):
            best = place
    return (leader + best) % len(table)


def counts(keys, tricks):
    """`tricks` is a list of (winner, cards)."""
    result = {key: [0] * len(tricks[0][1]) for key in keys}
    for number, (seat, cards) in enumerate(tricks, 1):
        found = {
            "red": len([card for card in cards if card[1] in "HD"]),
            "even": len([card for card in cards if card[0] in "2468TQ"]),
            "tricks": 1,
            "hearts": len([card for card in cards if card[1] == "H"]),
            "faces": len([card for card in cards if card[0] in "JQK"]),
            "sevens": len([card for card in cards if card[0] == "7"]),
            "aces": len([card for card in cards if card[0] == "A"]),
            "queens": len([card for card in cards if card[0] == "Q"]),
            "one_eyed": cards.count("JH") + cards.count("JS") + cards.count("KD"),
            "king_of_spades": cards.count("KS"),
            "last_trick": 1 if number == len(tricks) else 0,
        }
        for key in keys:
            result[key][seat] += found[key]
    return result


def is_sweep(preset, row):
    return preset != "classic" and sum(row) >= 2 and max(row) == sum(row)


def points(preset, dampened, taken):
    result = []
    for seat in range(len(next(iter(taken.values())))):
        score = 0
        for key, row in taken.items():
            if not is_sweep(preset, row):
                score += row[seat] * VALUES[preset][key]
            elif row[seat] == 0:
                score += 100
        result.append(score / 5 if dampened and len(taken) > 1 else score)
    return result
