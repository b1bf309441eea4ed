"""A new relation to a player, an entry or a user has to be thought about."""

from salad_league.accounts.models import User
from salad_league.clubs.models import Player
from tournaments.exchange import own_data
from tournaments.exchange.relations import POLICIES, relations_to
from tournaments.models import Entry

WRITTEN_BY_CODE = {
    "clubs.Player.user",
    "games.Seat.player",
    "tournaments.Wish.apart_from",
    "tournaments.Wish.player",
}
LEFT_OUT = {
    "accounts.User_groups.user",  # unused: roles belong to clubs
    "accounts.User_user_permissions.user",
    "clubs.Letter.reply_to",  # other people's mail
    "tournaments.Claim.player",  # other people's claims; their own are under the account
}


def labels(*targets):
    return {relation.label for target in targets for relation in relations_to(target)}


def test_merging_and_anonymising_account_for_every_relation_to_a_player_or_an_entry():
    assert labels(Player, Entry) == set(POLICIES), "list it in tournaments/exchange/relations.py"


def test_the_download_accounts_for_every_relation_to_a_person():
    known = {*own_data.SECTIONS, *WRITTEN_BY_CODE, *LEFT_OUT}
    assert labels(User, Player, Entry) == known, (
        "list it in tournaments/exchange/own_data.py, or above"
    )
