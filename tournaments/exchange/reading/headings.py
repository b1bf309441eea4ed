"""What a column's heading says that it holds."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from salad_league.core.i18n import gettext_noop
from salad_league.core.text import name_key

ROLES = {
    "ignore": gettext_noop("Left out"),
    "game": gettext_noop("Game"),
    "event": gettext_noop("Tournament"),
    "round": gettext_noop("Round"),
    "table": gettext_noop("Table"),
    "date": gettext_noop("Date"),
    "player": gettext_noop("Player's name"),
    "first": gettext_noop("First name"),
    "last": gettext_noop("Last name"),
    "nickname": gettext_noop("Known as"),
    "score": gettext_noop("Score"),
    "scores": gettext_noop("This player's scores"),
    "email": gettext_noop("Email address"),
    "phone": gettext_noop("Phone number"),
}
LABEL_ROLES = ("event", "round", "table", "game")
NAME_ROLES = ("player", "first", "last", "nickname")
RESULT_ROLES = (*LABEL_ROLES, "date", *NAME_ROLES, "score", "scores")
ROSTER_ROLES = (*NAME_ROLES, "email", "phone")

# In English and French, without accents or spaces. A role's first name beats its others.
_NAMES = {
    "game": "game match label partie jeu gamelabel gamename",
    "event": "tournament event tournoi soiree",
    "round": "round rd ronde tour",
    "table": "table tbl",
    "date": "date day when played playedon dateplayed gamedate playdate matchdate datetime "
    "timestamp jour dateofgame",
    "player": "player name players names playername playersname fullname member members "
    "membername who person participant entrant joueur joueuse joueurs nom nomcomplet membre "
    "membres",
    "first": "firstname first givenname given forename christianname fname prenom",
    "last": "lastname last surname familyname lname nomdefamille",
    "nickname": "knownas nickname aka alias surnom",
    "score": "score scores points pts total totals result totalscore totalpoints finalscore "
    "final penalty penalties penaltypoints pointage resultat",
    "email": "email emailaddress mail courriel adressecourriel",
    "phone": "phone phonenumber telephone tel mobile cell cellphone",
    "ignore": "notes note comment comments remarks winner loser place rank position seat dealer "
    "location venue host where time sum check checksum average avg par season week year month "
    "rules deck standin playerid memberid gagnant lieu remarques somme rang siege "
    "donneur saison remplacant gametotal rowtotal tabletotal grandtotal subtotal hands deals "
    "count handsplayed numberofhands numberofplayers totaux moyenne mains donnes",
}
_ROLE_OF = {name: role for role, names in _NAMES.items() for name in names.split()}
_NUMBERING = ("", "no", "nr", "num", "number", "id")
_LONGEST = 200
_TOLD = 2  # the weight of a role that someone gave


@dataclass(frozen=True)
class Heading:
    index: int
    text: str
    role: str = ""  # unknown
    seat: str = ""  # the 2 of “Score 2”
    weight: int = 0  # between two that claim one role

    @property
    def is_told(self) -> bool:
        return self.weight == _TOLD

    @property
    def letter(self) -> str:
        letters, number = "", self.index + 1
        while number:
            number, last = divmod(number - 1, 26)
            letters = chr(ord("A") + last) + letters
        return letters


def read_headings(cells: Sequence[str], told: Mapping[str, str]) -> list[Heading]:
    """`told` gives roles by heading, and has the last word."""
    given = {name_key(text): role for text, role in told.items()}
    found = []
    for index, cell in enumerate(cells):
        if text := " ".join(cell[:_LONGEST].split()):
            role, seat, weight = _meaning(name_key(text))
            if name_key(text) in given:
                role, weight = given[name_key(text)], _TOLD
            found.append(Heading(index, text, role, seat, weight))
    return found


def _meaning(key: str) -> tuple[str, str, int]:
    # Delimiters stay, so that a line cut at the wrong one is no header.
    word = re.sub(r"[^\w,;|]|_", "", re.sub(r"\([^()]*\)|\[[^\[\]]*\]", "", key))
    if role := _ROLE_OF.get(word):
        if role == "player" and "#" in key:  # a membership number
            return "ignore", "", 0
        return role, "", int(word == _NAMES[role].split()[0] and word == key.replace(" ", ""))
    for suffix in _NUMBERING:
        if (role := _ROLE_OF.get(word.removesuffix(suffix), "")) in LABEL_ROLES:
            return role, "", 0
    if word in _NUMBERING and (word or key == "#"):
        return "game", "", -1  # a bare “No.” counts rows as often as games
    if seated := re.fullmatch(r"([a-z]*)([0-9]{1,2})([a-z]*)", word):
        said = seated[3] or seated[1]  # “Player 1 score” is a score
        role = {"p": "player", "s": "score"}.get(said) or _ROLE_OF.get(said, "")
        if role in ("player", "score"):
            return role, str(int(seated[2])), 0
    return "", "", 0
