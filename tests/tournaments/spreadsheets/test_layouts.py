"""A club's own sheet is read rightly or asked about, by command and on the page."""

import io
import json
from datetime import date, datetime

import pytest
from django.core.management import CommandError
from openpyxl import load_workbook

from games.common.queries import result_of
from games.models import RatedGame
from games.ratings.queries import club_ratings
from tests.support.api import Api
from tests.support.spreadsheets import cells, workbook
from tests.support.sweeps import sweep_once
from tests.tournaments.spreadsheets.test_results_file import findings_of, read

FIRST = {"Fennel": 180, "Chive": 395, "Sorrel": 545}
SECOND = {"Fennel": 600, "Chive": 215, "Sorrel": 305}
HANDS = {
    "No tricks": (30, 60, 40),
    "No hearts": (0, 70, 60),
    "No queens": (25, 50, 25),
    "No king of spades": (0, 0, 100),
    "No last trick": (0, 100, 0),
    "Salad": (125, 115, 320),
}
SEATS = """Date,North,North score,East,East score,South,South score
2023-11-07,Fennel,180,Chive,395,Sorrel,545
2023-11-14,Sorrel,305,Fennel,600,Chive,215
"""
WIDE = "Date,Fennel,Chive,Sorrel\n2023-11-07,180,395,545\n2023-11-14,600,215,305\n"
SPANISH = """Quién,Cuándo,Mesa,Bazas,Puntos
Fennel,21/11/2023,2,6,180
Chive,21/11/2023,2,6,395
Sorrel,21/11/2023,2,6,545
"""


def paper(heading="Hand", names=HANDS, total=",Total,180,395,545", day="2023-11-07"):
    rows = (f"{day},{n},{a},{b},{c}" for n, (a, b, c) in zip(names, HANDS.values(), strict=True))
    return "\n".join([f"Date,{heading},Fennel,Chive,Sorrel", *rows, total, ""])


def headed(header, text):
    return "\n".join([header, *text.splitlines()[1:]])


def without_column(text, index):
    return "\n".join(",".join(row[:index] + row[index + 1 :]) for row in cells(text))


def held(club):
    games = club.games.order_by("number")
    return [dict(zip(map(str, g.seats.all()), result_of(g).totals, strict=True)) for g in games]


def scores(content, **choices):
    return [game[2] for game in read(content, **choices)]


HAND_ROWS = "Game,Date,Hand,Player,Score\n" + "".join(
    f"7,2023-11-07,{number},{name},{points[seat]}\n"
    for seat, name in enumerate(FIRST)
    for number, points in enumerate(HANDS.values(), 1)
)
MARGIN = WIDE.replace("Sorrel\n", "Sorrel,,\n").replace("305\n", "305,,ask Chive\n")
SHEETS = {
    "seat pairs": (SEATS, [FIRST, SECOND]),
    "paper sheet": (paper(), [FIRST]),
    "hand rows": (HAND_ROWS, [FIRST]),
    "margin note": (MARGIN, [FIRST, SECOND]),
}


@pytest.mark.parametrize("sheet", SHEETS)
def test_the_command_reads_the_sheet_as_it_stands(club, command, sheet):
    content, games = SHEETS[sheet]
    assert "Fennel 180, Chive 395, Sorrel 545" in command(content)
    assert held(club) == games


@pytest.mark.parametrize("sheet", SHEETS)
def test_the_page_shows_the_first_games_and_stores_them(club, upload, sheet):
    content, games = SHEETS[sheet]
    page = upload(content)
    assert "Fennel&nbsp;<b>180</b>, Chive&nbsp;<b>395</b>" in page.text
    page.confirm()
    assert held(club) == games


@pytest.mark.parametrize("sheet", SHEETS)
def test_a_resaved_sheet_reads_alike(sheet):
    content, games = SHEETS[sheet]
    backwards = [row[::-1] for row in cells(content)] if sheet != "margin note" else cells(content)
    for resaved in (
        workbook(Scores=cells(content)),
        ("Autumn\n\n" + content.replace(",", ";")).encode("utf-16"),
        content.replace("\n", "\n-,-,-\n", 1),
        "\n".join(map("\t".join, backwards)),
    ):
        assert scores(resaved) == games


@pytest.mark.parametrize(
    "header",
    [
        "Date,N,N pts,E,E pts,S,S pts",
        "Date,North,Score,East,Score,South,Score",
        "Date,Seat 1,Score 1,Seat 2,Score 2,Seat 3,Score 3",
        "Date,north_name,north_points,east_name,east_points,south_name,south_points",
        "Date,Player A,Score A,Player B,Score B,Player C,Score C",
        "Date,Nord,Points (Nord),Est,Points (Est),Sud,Points (Sud)",
        "Date,Winner,Winner's score,Second,Second score,Third,Third score",
    ],
)
def test_seats_are_paired_with_their_scores_whatever_they_are_called(header):
    assert scores(headed(header, SEATS)) == [FIRST, SECOND]


def test_seats_are_paired_by_name_and_not_by_order():
    text = "Date,North,East,South,South score,North score,East score\n"
    assert scores(text + "2023-11-07,Fennel,Chive,Sorrel,545,180,395") == [FIRST]


@pytest.mark.parametrize(
    ("content", "games"),
    [
        (paper(total=""), 1),
        (paper(total="2023-11-07,Totals:,180,395,545"), 1),
        (paper(total=",,180,395,545"), 1),
        (paper("Deal", "123456"), 1),
        (paper("Round"), 1),
        (paper("Contrato"), 1),
        (paper(""), 1),
        (paper().replace(",0,", ",,"), 1),
        (paper().replace("2023-11-07,No h", ",No h").replace("2023-11-07,S", ",S"), 1),
        (paper() + paper(), 2),
        (paper(total="") + paper(day="2023-11-14", total=",Total,360,790,1090"), 2),
        (
            "Game,Date,Name," + ",".join(HANDS) + "\n"
            + "".join(
                f"1,2023-11-07,{name},{','.join(str(hand[n]) for hand in HANDS.values())}\n"
                for n, name in enumerate(FIRST)
            ),
            1,
        ),
    ],
    ids=range(12),
)  # fmt: skip
def test_hands_are_added_up(content, games):
    assert scores(content) == [FIRST] * games


RUNNING = """Date,Hand,Fennel,Chive,Sorrel
2023-11-07,1,30,60,40
2023-11-07,2,30,130,100
2023-11-07,3,55,180,125
2023-11-07,4,180,395,545
"""
BY_DATE = "Date,Player,Score\n" + "".join(f"2023-11-07,{n},{s}\n" for n, s in FIRST.items())


@pytest.mark.parametrize(
    ("content", "options", "games"),
    [
        (without_column(paper(), 1), "--rows hands", [FIRST]),
        (paper("Round", "123456"), "--rows hands", [FIRST]),
        (HAND_ROWS.replace("Hand", "Round"), "--rows hands", [FIRST]),
        (RUNNING, "--rows running", [FIRST]),
        (paper(total=",Total,190,395,545"), "--totals added", [FIRST]),
        (paper(total=",Total,190,395,545"), "--totals written", [FIRST | {"Fennel": 190}]),
        (BY_DATE, "--games by-date", [FIRST]),
    ],
    ids=range(7),
)
def test_rows_that_could_mean_two_things_are_asked_about(club, command, content, options, games):
    with pytest.raises(CommandError, match=options):
        command(content)
    command(content, *options.split())
    assert held(club) == games


@pytest.mark.parametrize(
    ("heading", "values"),
    [
        ("Mesa", (2, 1)),
        ("Año", (2023, 2023)),
        ("Pot", (20, 20)),
        ("Weather", ("wet", "dry")),
        ("Chive rank", (20, 10)),
        ("West", (100, 250)),
        ("Hand", (100, 250)),
    ],
)
def test_a_column_that_may_be_no_players_is_asked_about(heading, values):
    header, *rows = WIDE.splitlines()
    text = "\n".join([f"{header},{heading}", *map("{},{}".format, rows, values)])
    assert heading in [question.name for question in findings_of(text).unanswered]
    assert scores(text, columns={heading: "ignore"}) == [FIRST, SECOND]


def test_a_total_of_several_games_is_not_taken_for_one(command):
    rows = (f"2023-11-07,1,{n},{FIRST[n]},{SECOND[n]},{FIRST[n] + SECOND[n]}" for n in FIRST)
    with pytest.raises(CommandError, match="“Total” may add up several games"):
        command("\n".join(["Date,Table,Name,Game 1,Game 2,Total", *rows]))


def test_players_whose_names_are_also_words_raise_no_question():
    text = headed("Date,Kale West,Olive Day,Basil Hand", WIDE)
    assert list(scores(text)[0]) == ["Kale West", "Olive Day", "Basil Hand"]


def test_a_name_typed_two_ways_does_not_split_a_players_hands(command):
    with pytest.raises(CommandError, match="“Fenel” has just the hands that “Fennel” lacks"):
        command(HAND_ROWS.replace("Fennel", "Fenel", 1))


def test_a_margin_note_is_mentioned_and_a_cut_number_is_refused(command):
    for text in (MARGIN, WIDE.replace("305\n", "305,ask Chive\n")):
        assert "Line 3: a cell with no heading above it, such as “ask Chive”" in command(text)
    with pytest.raises(CommandError, match=r"Line 3: .* may be cut in two"):
        command(WIDE.replace("600", "1,600"))


def test_the_command_shows_unknown_columns_and_takes_their_roles(club, command):
    with pytest.raises(CommandError) as refusal:
        command(SPANISH)
    assert "A “Quién”: Fennel, Chive, Sorrel → ?" in str(refusal.value)
    assert "E “Puntos”: 180, 395, 545 → ?" in str(refusal.value)
    assert "--column" in str(refusal.value)
    with pytest.raises(CommandError, match="“Mesa” are unlike the other scores"):
        command(SPANISH, "--column=Quién=ignore")
    command(SPANISH, "--column=quien=player", "--column=Mesa=table", "--column=E=score")
    assert (held(club), club.games.get().played_on) == ([FIRST], date(2023, 11, 21))


def test_the_page_shows_unknown_columns_with_a_menu_each(club, upload):
    page = upload(SPANISH)
    assert "Fennel · Chive · Sorrel" in page.text
    assert 'name="confirm"' not in page.text
    page.answer({"Quién": "player", "Mesa": "table", "Puntos": "score"}).confirm()
    assert held(club) == [FIRST]


def test_the_api_shows_unknown_columns_and_takes_their_roles(club, organiser):
    api = Api(organiser)
    job = f"imports/{api.post('imports/', {'kind': 'results', 'text': SPANISH})['id']}/"
    sweep_once()
    seen = api.get(job)["preview"]
    assert seen["columns"][4]["samples"] == ["180", "395", "545"]
    assert [question["name"] for question in seen["questions"]] == [
        "Quién",
        "Mesa",
        "Bazas",
        "Puntos",
    ]
    api.ok("PATCH", job, {"columns": {"Quién": "player", "Mesa": "table", "Puntos": "score"}})
    sweep_once()
    [game] = api.get(job)["preview"]["first_games"]
    assert {row["name"]: row["score"] for row in game["scores"]} == FIRST


def test_a_sheet_with_no_header_loses_no_row(club, upload):
    page = upload(SEATS.partition("\n")[2])
    roles = dict(zip("BCDEFG", ["player", "score"] * 3, strict=True))
    form = page.look().context["form"]
    answers = {field.name: roles.get(field.label, "date") for field in form.columns}
    page.answer({}, **answers).confirm()
    assert held(club) == [FIRST, SECOND]


def changed(rows, change):
    book = load_workbook(io.BytesIO(workbook(Scores=rows)))
    change(book)
    book.save(data := io.BytesIO())
    return data.getvalue()


FOUR = [["Date", "Fennel", "Chive", "Sorrel", "Cress"], ["2023-11-07", 180, 300, None, 340]]
LONG = [
    ["Game", "Date", "Player", "Score"],
    *(
        [1, "2023-11-07", name, score]
        for name, score in zip(*(row[1:] for row in FOUR), strict=True)
    ),
]


@pytest.mark.parametrize(
    ("rows", "merged"), [(FOUR, ["C2:D2"]), (LONG, ["D3:D4", "A2:A5", "B2:B5"])]
)
def test_a_merged_tie_is_both_players_score(club, command, rows, merged):
    command(changed(rows, lambda book: [book.active.merge_cells(cells) for cells in merged]))
    assert held(club) == [{"Fennel": 180, "Chive": 300, "Sorrel": 300, "Cress": 340}]


def test_a_formula_with_no_value_is_named_unless_it_is_not_needed(club, command):
    rows = [[*FOUR[0], "Total"], ["2023-11-07", 180, 300, "=100+200", 340, "=SUM(B2:E2)"]]
    with pytest.raises(CommandError, match="Line 2: the formula in column D was saved without"):
        command(workbook(Scores=rows))
    rows[1][3] = 300
    command(workbook(Scores=[*rows, ["Total", "=B2", "=C2", "=D2", "=E2"]]))
    assert len(held(club)[0]) == 4


def test_hidden_sheets_are_mentioned(command, upload):
    def hide_one(book):
        book.create_sheet("Spring").sheet_state = "hidden"
        book["Spring"]["Z1048576"] = " "  # which would make it too large to read

    data = changed(cells(WIDE), hide_one)
    assert "Hidden sheets are not read: Spring." in upload(data).text
    assert "Hidden sheets are not read: Spring." in command(data)


@pytest.mark.parametrize(
    ("heading", "stamp"),
    [
        ("Date", "2023-11-08T00:45:00Z"),
        ("Date", "2023-11-08 00:45 UTC"),
        ("Date", "2023-11-08T01:45:00+01:00"),
        ("Date (UTC)", "2023-11-08 00:45"),
        ("Date,Time", "2023-11-07,7:45 pm"),
        ("Date,Heure", "2023-11-07,19 h 45"),
    ],
)
def test_a_stamp_is_read_by_the_clubs_clock(club, command, heading, stamp):
    command(f"{heading},Fennel,Chive,Sorrel\n{stamp},180,395,545")
    game = club.games.get()
    assert f"{game.played_on} {game.start_time}" == "2023-11-07 19:45:00"


@pytest.mark.parametrize(("answer", "day"), [("date", 8), ("time", 7)])
def test_midnight_in_utc_may_be_a_bare_date(club, command, answer, day):
    text = "Date,Fennel,Chive,Sorrel\n2023-11-08T00:00:00Z,180,395,545"
    with pytest.raises(CommandError, match=f"--midnight {answer}"):
        command(text)
    command(text, "--midnight", answer)
    assert club.games.get().played_on.day == day


ROWS = ["180,395,545", "600,215,305", "90,700,330"]
IN_ORDER = {
    "oldest first": ("Date", [(0, "2023-11-07 19:00"), (1, "2023-11-07 21:00"), (2, "2023-11-14")]),
    "newest first": ("Date", [(2, "2023-11-14"), (1, "2023-11-07"), (0, "2023-11-07")]),
    "by time": (
        "Date",
        [(1, "2023-11-07 8:00 PM"), (2, "2023-11-07 21:00"), (0, "2023-11-07 9:00")],
    ),
    "by round": ("Date,Round", [(1, "2023-11-07,2"), (2, "2023-11-07,Final"), (0, "2023-11-07,1")]),
    "rounds in a newest-first file": (
        "Date,Round",
        [(2, "2023-11-14,1"), (0, "2023-11-07,1"), (1, "2023-11-07,2")],
    ),
}


@pytest.mark.parametrize("order", [*IN_ORDER, "a workbook's times"])
def test_an_import_and_rate_both_follow_the_order_played(club, command, order):
    if order in IN_ORDER:
        heading, rows = IN_ORDER[order]
        lines = [f"{heading},Fennel,Chive,Sorrel", *(f"{when},{ROWS[n]}" for n, when in rows)]
        content = "\n".join(lines)
    else:
        day = datetime.fromisoformat("2023-11-07")
        rows = [[day.replace(hour=18 + n), *ROWS[n].split(",")] for n in (1, 2, 0)]
        content = workbook(Scores=[cells(WIDE)[0], *rows])
    command(content)
    steps = RatedGame.objects.order_by("games")
    assert [result_of(step.game).totals[0] for step in steps] == [180, 600, 90]
    report = json.loads(command(content, "--json", name="rate").splitlines()[-1])
    rated = {row["name"]: row["rating"] for row in report["ratings"]}
    assert rated == {str(rating.player): rating.rating for rating in club_ratings(club)}
