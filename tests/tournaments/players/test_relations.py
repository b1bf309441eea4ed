"""A new relation to a player, an entry or a user has to be thought about."""

from salad_league.accounts.models import User
from salad_league.clubs.models import Player
from tournaments.models import Entry
from tournaments.players.relations import POLICIES, relations_to
from tournaments.privacy import queries as privacy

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
    "tournaments.Mailing.reply_to",
    "tournaments.Claim.player",  # other people's claims; their own are under the account
}


def labels(*targets):
    return {relation.label for target in targets for relation in relations_to(target)}


def test_merging_and_anonymising_account_for_every_relation_to_a_player_or_an_entry():
    assert labels(Player, Entry) == set(POLICIES), "list it in tournaments/players/relations.py"


def test_the_download_accounts_for_every_relation_to_a_person():
    known = {*privacy.SECTIONS, *WRITTEN_BY_CODE, *LEFT_OUT}
    assert labels(User, Player, Entry) == known, (
        "list it in tournaments/privacy/queries.py, or above"
    )
