from tests.support import build
from tests.support.browsing import url
from tests.support.nights import game_at
from tournaments.room import services as room


def test_a_tables_name_is_on_its_paper_and_phone_sheets(club, desk, client):
    night = build.tournament(club, 8)
    round_ = build.published(night)
    room.set_table(night, 2, name="By the piano", by=None)
    plain, named = game_at(round_, 1), game_at(round_, 2)
    assert desk.get(url("paper-sheets", night, 1)).text.count("By the piano") == 1
    assert "table 2 · By the piano</h1>" in client.get(named.table_path).text
    assert "table 1</h1>" in client.get(plain.table_path).text
