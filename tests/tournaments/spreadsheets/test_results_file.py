"""Files as people save them give what a clean one gives, or say what is unclear."""

from datetime import date, datetime

import pytest

from salad_league.core.errors import Invalid
from tests.support.spreadsheets import GAMES, LONG, cells, workbook
from tournaments.spreadsheets.reading.findings import Choices, Findings
from tournaments.spreadsheets.reading.results import examine_results

PAIRS = """Game,Date,Player 1,Score 1,Player 2,Score 2,Player 3,Score 3,Player 4,Score 4
1,2024-03-14,Zoë Frisée,1120,Basil Endive,0,Hazel Crouton,-20,,
2,2024-04-03,Zoë Frisée,120,Basil Endive,500,Hazel Crouton,100,Kale Green,600
"""
WIDE = """Game,Date,Zoë Frisée,Basil Endive,Hazel Crouton,Kale Green,Total,Snacks
1,2024-03-14,1120,0,-20,,1100,crisps
2,2024-04-03,120,500,100,600,1320,
Total,,1240,500,80,600,2420,
"""
TABS = LONG.replace(",", "\t")
TYPED = [
    [float(game), datetime.fromisoformat(day), name, int(score) + 1e-10]
    for game, day, name, score in cells(LONG)[1:]
]


def read(content, **choices):
    data = content.encode() if isinstance(content, str) else content
    games = examine_results(data, Choices(**choices), findings := Findings())
    findings.require_clear()
    return [(g.label, g.played_on, {s.name: s.score for s in g.scores}) for g in games]


def findings_of(text, **choices):
    examine_results(text.encode(), Choices(**choices), findings := Findings())
    return findings


def headed(header, text=LONG):
    return "\n".join([header, *text.splitlines()[1:]])


def rows(*games):
    """Each game is its label, and a letter for each player."""
    lines = (
        f"{label},2024-03-14,{who},{n}" for label, table in games for n, who in enumerate(table)
    )
    return "\n".join(["game,date,player,score", *lines])


FORMS = {
    **{
        name: LONG.encode(name)
        for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
    },
    "tabs and CR": TABS.replace("\n", "\r"),
    "semicolons and CRLF": "sep=;\r\n" + LONG.replace(",", ";").replace("\n", "\r\n"),
    "title": "Hall results, 2024\nDate,printed today\n\n" + LONG,
    "blank rows and columns": "".join(
        f",{line.replace(',', ',,')},\n,,\n" for line in LONG.splitlines()
    ),
    "another order": "\n".join(",".join(row[::-1]) for row in cells(LONG)),
    "other names": headed("GAME #,Date played (y-m-d),Player_Name,Pts."),
    "French": headed("Partie,Date,Joueur,Pointage"),
    "first and last": headed("game,date,First name,Surname,score", LONG.replace(" ", ",")),
    "spaces": LONG.replace(",", " ,\xa0").replace("l E", "l   E"),
    "accents apart": LONG.replace("ë", "e\u0308"),
    "header twice": LONG.replace("-20\n", "-20\ngame,date,player,score\n"),
    "an absent player": LONG + "1,2024-03-14,Kale Green,\n",
    "a game twice": LONG + "\n".join(LONG.splitlines()[1:4]),
    "a row for each game": PAIRS,
    "short headings": headed("game,date,P1,S1,P2,S2,P3,S3,P4,S4", PAIRS),
    "repeated headings": headed("game,date" + ",Name,Points" * 4, PAIRS),
    "a name with no score": PAIRS.replace("-20,,", "-20,Kale Green,"),
    "a column for each player": WIDE,
    "xlsx of text": workbook(Results=cells(WIDE)),
    "xlsx of values": workbook(Notes=[["Hello"]], Results=[["Title"], [], cells(LONG)[0], *TYPED]),
    "xlsx from an old Mac": workbook(
        datetime.fromisoformat("1904-01-01"), Results=[cells(LONG)[0], *TYPED]
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_reads_as_the_clean_file(form):
    assert read(FORMS[form]) == GAMES


@pytest.mark.parametrize(
    "text", ["1120.0", "1120,00", "1,120", "1 120", "1\u202f120", "1,120.00", "+1120", "1.12E+03"]
)
def test_numbers(text):
    assert read(TABS.replace("1120", text).replace("-20", "(20)")) == GAMES


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("14/03/2024", "03/04/2024"),
        ("3/14/24", "4/3/24"),
        ("14.3.24", "3.4.24"),
        ("2024/3/14 7:30 PM", "2024-04-03T19:30:00-04:00"),
        ("20240314", "3-Apr-24"),
        ("Thursday, March 14th, 2024", "3 avril 2024"),
        ("45365", "45385.8"),
    ],
)
def test_dates(first, second):
    assert read(TABS.replace("2024-03-14", first).replace("2024-04-03", second)) == GAMES


ONCE = "\n".join(
    line if n in (0, 1, 4) else ",," + line.split(",", 2)[2]
    for n, line in enumerate(LONG.splitlines())
)


@pytest.mark.parametrize(
    ("content", "answer", "option"),
    [
        (LONG.replace("1120", "1.120"), {"decimal": "comma"}, "--decimal comma"),
        (LONG.replace(",0\n", ",-\n"), {"dashes": "zero"}, "--dashes zero"),
        (LONG + "1,2024-03-14,Kale Green,-", {"dashes": "absent"}, "--dashes absent"),
        (ONCE, {"blanks": "above"}, "--blanks above"),
        (
            headed("game,date,Who won,Oops"),
            {"columns": {"who won": "player", "Oops": "score"}},
            "--column",
        ),
        (headed("game,date,player,Points,Total"), {"columns": {"Total": "ignore"}}, "Total=ignore"),
        (workbook(Old=cells(LONG)[:4], New=cells(LONG)), {"sheet": "New"}, "--sheet New"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_what_is_ambiguous_is_refused_with_the_option_that_settles_it(content, answer, option):
    with pytest.raises(Invalid, match=option):
        read(content)
    assert read(content, **answer) == GAMES


def test_march_or_april_is_never_guessed():
    text = LONG.replace("2024-03-14", "03/04/2024")
    with pytest.raises(Invalid, match=r"(?s)Line 2 .*--dates dmy.*April.*--dates mdy.*March"):
        read(text)
    assert [read(text, dates=order)[0][1].month for order in ("dmy", "mdy")] == [4, 3]


def test_dates_in_both_orders_are_bad_rows_whichever_is_chosen():
    text = LONG.replace("2024-03-14", "14/03/2024").replace("2024-04-03", "04/23/2024")
    assert findings_of(text).unanswered
    assert [problem.line for problem in findings_of(text, dates="dmy").problems] == [5, 6, 7, 8]


def test_negative_points_are_an_option_and_are_pointed_out():
    text = "game,date,A,B,C\n1,2024-03-14,-10,0,−30"
    assert "--negative" in findings_of(text).notes[0]
    assert read(text, negative=True)[0][2] == {"A": 10, "B": 0, "C": 30}


def test_a_sheet_with_no_labels_and_no_dates():
    text = "Ann,Bo,Cy,Di\n1,2,3,\n,4,5,6\n7,8,9,\n"
    with pytest.raises(Invalid, match="--date YYYY-MM-DD"):
        read(text)
    assert [game[:2] for game in read(text, date="2024-03-14")] == [
        (label, date(2024, 3, 14)) for label in "112"
    ]


def test_dates_under_an_empty_corner():
    assert read(",Ann,Bo,Cy\n2024-03-14,1,2,3") == [
        ("1", GAMES[0][1], {"Ann": 1, "Bo": 2, "Cy": 3})
    ]


def test_every_bad_row_is_found_by_its_line_in_the_file():
    text = 'Title\n\n"game\n",' + LONG[5:].replace(",0\n", ",nil\n\n").replace("Kale Green", "")
    assert [problem.line for problem in findings_of(text).problems] == [6, 12]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (LONG.replace("Kale", '"Kale').encode() + LONG.encode(), "Line 8: a quotation mark"),
        (LONG.replace("Kale", "Maçon").encode("mac_roman"), "Line 8 is not written in Windows"),
        (LONG.replace("1120", "11.5").encode(), "Line 2: the score “11.5”"),
        (LONG.replace("Kale", "\x1b[1m").encode(), "Line 8: the name holds a control"),
        (headed("colour,date,player,score").encode(), "No column tells one game from another"),
        (
            workbook(A=[cells(LONG)[0], [1, "2024-03-14", "A", 1.125]]),
            "Line 2: the score “1.125000”",
        ),
        (b"\xd0\xcf\x11\xe0", "old Excel file"),
        (workbook(A=cells(LONG))[:900], "damaged"),
        (b"\n,,\n", "empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files_name_their_cause(data, cause):
    with pytest.raises(Invalid, match=cause):
        read(data)


@pytest.mark.parametrize(
    ("games", "tables"),
    [
        ([(1, "ABCD"), (2, "EFGH"), (1, "IJKL")], ["ABCD", "EFGH", "IJKL"]),
        ([(1, "ABCD"), (1, "EABC")], ["ABCD", "EABC"]),
        ([(1, "A"), (2, "A"), (1, "BC"), (2, "DE")], ["ABC", "ADE"]),
    ],
)
def test_a_label_and_a_date_with_other_players_are_another_game(games, tables):
    assert ["".join(scores) for _label, _day, scores in read(rows(*games))] == tables


@pytest.mark.parametrize(
    ("games", "cause"),
    [
        ([(1, "ABC"), (2, "ABC"), (1, "CBA")], "Line 8: .* the one on line 2, with other scores"),
        ([(1, "ABCDEA"), (2, "ABCDEF")], "Line 7: A is in game “1” twice"),
    ],
)
def test_games_that_cannot_be_told_apart_are_refused(games, cause):
    with pytest.raises(Invalid, match=cause):
        read(rows(*games))


def test_rounds_and_tables_make_a_label():
    text = "Round,Table,Date,A,B,C\n1,1,2024-03-14,1,2,3\n2,1,2024-03-14,3,2,1"
    assert [game[0] for game in read(text)] == ["round 1, table 1", "round 2, table 1"]


def test_a_label_joins_every_column_whatever_the_other_rows_hold():
    text = "Date,Table,Game,A,B,C\n2024-03-14,1,1,1,2,3"
    assert read(text)[0][0] == read(text + "\n2024-03-14,2,1,3,2,1")[0][0] == "table 1, game 1"


def test_the_manuals_layouts_are_one_game(pytestconfig):
    manual = (pytestconfig.rootpath / "docs/guide/spreadsheets.md").read_text(encoding="utf-8")
    first, *others = (read(block.partition("```")[0]) for block in manual.split("```csv\n")[1:])
    assert others == [first] * 3


BY_HAND = "Game,Date,Hand,Ann,Bo,Cy\n1,2024-03-14,1,30,60,40\n1,2024-03-14,2,0,70,60\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (LONG.replace("Kale Green", "#REF!"), "“#REF!” is a formula's error"),
        (LONG.replace("\n2,", f"\n{'2' * 300},"), "a game's label can have"),
        (f"{BY_HAND}1,2024-03-14,2,25,50,25", "hand “2” is in game “1” twice"),
        (f"{BY_HAND}1,2024-03-14,,25,50,25", "the hand is missing"),
    ],
    ids=["a formula's error", "a long label", "a hand twice", "no hand"],
)
def test_a_row_that_cannot_be_meant_says_why(text, cause):
    with pytest.raises(Invalid, match=cause):
        read(text, rows="hands" if text.startswith(BY_HAND) else "")


def test_a_sheet_that_the_workbook_lacks_is_named():
    with pytest.raises(Invalid, match="no sheet named “Spring”"):
        read(workbook(Winter=cells(LONG)), sheet="Spring")


def test_a_nickname_tells_namesakes_apart():
    rows = ["Ann Lee,Doc,1", "Ann Lee,Red,2", "Bo Ray,,3"]
    text = "\n".join(["Game,Date,Player,Nickname,Score", *(f"1,2024-03-14,{row}" for row in rows)])
    assert read(text)[0][2] == {"Ann Lee (Doc)": 1, "Ann Lee (Red)": 2, "Bo Ray": 3}
