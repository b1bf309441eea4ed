"""Works out what a column's heading says that it holds."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from salad_league.core.i18n import gettext_noop
from salad_league.core.text import name_key

ROLES = {
    "ignore": gettext_noop("Left out"),
    "game": gettext_noop("Game"),
    "event": gettext_noop("Tournament"),
    "round": gettext_noop("Round"),
    "table": gettext_noop("Table"),
    "hand": gettext_noop("Which hand"),
    "date": gettext_noop("Date"),
    "time": gettext_noop("Time of day"),
    "player": gettext_noop("Player's name"),
    "first": gettext_noop("First name"),
    "last": gettext_noop("Last name"),
    "nickname": gettext_noop("Known as"),
    "score": gettext_noop("Score"),
    "scores": gettext_noop("This player's scores"),
    "part": gettext_noop("One hand's points, to add up"),
    "email": gettext_noop("Email address"),
    "phone": gettext_noop("Phone number"),
}
LABEL_ROLES = ("event", "round", "table", "game")
NAME_ROLES = ("player", "first", "last", "nickname")
RESULT_ROLES = (
    "ignore",
    *LABEL_ROLES,
    "hand",
    "date",
    "time",
    *NAME_ROLES,
    "score",
    "scores",
    "part",
)
ROSTER_ROLES = ("ignore", *NAME_ROLES, "email", "phone")

# In English and French, without accents or spaces. A role's first name beats its others.
_NAMES = {
    "game": "game match label partie jeu gamelabel gamename",
    "event": "tournament event tournoi soiree",
    "round": "round rd ronde tour",
    "table": "table tbl",
    "hand": "hand deal contract main donne contrat",
    "time": "time start starttime started timeofday heure debut",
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
    "phone": "phone phonenumber telephone tel mobile cell cellphone cellulaire portable",
    "ignore": "notes note comment comments remarks winner loser place rank position seat dealer "
    "location venue host where sum check checksum average avg par season week year month "
    "rules deck standin playerid memberid gagnant lieu remarques somme rang siege "
    "donneur saison remplacant gametotal rowtotal tabletotal grandtotal subtotal hands deals "
    "count handsplayed numberofhands numberofplayers totaux moyenne mains donnes",
}
_ROLE_OF = {name: role for role, names in _NAMES.items() for name in names.split()}
_NUMBERING = ("", "no", "nr", "num", "number", "id")
# Words that may stand beside “phone” or “email”. “Emergency” is not one: that is someone else's.
_WHICH_CONTACT = re.compile(
    r"home|work|office|day(time)?|evening|primary|main|personal|contact|other|alt(ernate)?|"
    r"number|no|nr|num|address|e|[0-9]|maison|domicile|travail|bureau|numero|adresse|de"
)
_HAND = re.compile(
    r"(?:(?:hand |main )?[0-9]{1,2}\W* )?(?:(?:no|pas de|sans|the|la) )?"
    r"(?:tricks|hearts|queens|(?:king|k) ?(?:of )?(?:spades|♠)|last (?:2 |two )?tricks?|salade?|"
    r"levees|plis|coeurs|dames|roi de pique|derniere? (?:levee|pli))"
)
_SERIES = re.compile(r"(game|g|round|rd|r|week|wk|night|partie|ronde|semaine|soiree)\W*[0-9]{1,2}")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_PAIRED = ("player", "score")
_MAX_LENGTH = 200
_TOLD = 2  # the weight of a role that someone gave


@dataclass(frozen=True)
class Heading:
    index: int
    text: str
    role: str = ""  # unknown
    seat: str = ""  # the 2 of “Score 2”, or the north of “North score”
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

    def told(self, role: str) -> "Heading":
        return replace(self, role=role, weight=_TOLD)


def read_headings(cells: Sequence[str], told: Mapping[str, str]) -> list[Heading]:
    """Gives each heading a role. `told` has roles by folded heading, and has the last word."""
    found = []
    for index, cell in enumerate(cells):
        if text := " ".join(cell[:_MAX_LENGTH].split()):
            heading = Heading(index, text, *_meaning(text))
            role = told.get(name_key(text))
            found.append(heading.told(role) if role else heading)
    if (roles := {h.role for h in found}) & {"first", "last"} == {"first"} and "player" in roles:
        # “Nom” is the whole name, but beside “Prénom” it is the last.
        return [replace(h, role="last") if name_key(h.text) == "nom" else h for h in found]
    return found


def words_of(text: str) -> list[str]:
    """Splits a heading into folded words and numbers: “NorthScore” and “north_score” are alike."""
    return re.findall(r"[^\W\d_]+|\d+", name_key(re.sub("(?<=[a-z])(?=[A-Z])", " ", text)))


def role_of_word(word: str) -> str:
    return _ROLE_OF.get(word, "")


def numbers_a_game(heading: Heading) -> bool:
    """Tells whether it is one of a series, such as “Game 2” or “Week 7”."""
    return not heading.role and bool(_SERIES.fullmatch(name_key(heading.text)))


def names_a_hand(text: str) -> bool:
    return bool(_HAND.fullmatch(name_key(text[:_MAX_LENGTH])))


def _meaning(text: str) -> tuple[str, str, int]:
    """Gives a heading's role, seat and weight."""
    key = name_key(text)
    # Delimiters stay, so that a line cut at the wrong one is no header.
    word = re.sub(r"[^\w,;|]|_|utc$|gmt$", "", _ASIDE.sub("", key))
    if role := _ROLE_OF.get(word):
        if role == "player" and "#" in key:  # a membership number
            return "ignore", "", 0
        seat = "".join(words_of(" ".join(_ASIDE.findall(text)))) if role in _PAIRED else ""
        return role, seat, int(word == _NAMES[role].split()[0] and word == key.replace(" ", ""))
    for suffix in _NUMBERING:
        if (role := _ROLE_OF.get(word.removesuffix(suffix), "")) in (*LABEL_ROLES, "hand"):
            return role, "", 0
    if word in _NUMBERING and (word or key == "#"):
        return "game", "", -1  # a bare “No.” counts rows as often as games
    if seated := re.fullmatch(r"([a-z]*)([0-9]{1,2})([a-z]*)", word):
        said = seated[3] or seated[1]  # “Player 1 score” is a score
        role = {"p": "player", "s": "score"}.get(said) or _ROLE_OF.get(said, "")
        if role in _PAIRED:
            return role, str(int(seated[2])), 0
        if role == "hand":
            return "part", "", 0
    if names_a_hand(key):
        return "part", "", 0
    rest = {role_of_word(each) for each in words_of(text) if not _WHICH_CONTACT.fullmatch(each)}
    return (rest.pop(), "", 0) if rest in ({"phone"}, {"email"}) else ("", "", 0)
