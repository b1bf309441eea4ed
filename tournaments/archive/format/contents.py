"""Lists what an archive holds, in the order of its lines. A line refers only to earlier ones.

The names here are the format. A renamed field keeps its key (`key=field`), and a new one needs a
default, so that every archive ever made is still read. A test lists the rest, with reasons.
"""

from django.db.models import Q

from games import models as games
from salad_league.accounts.models import User
from salad_league.clubs import models as clubs
from salad_league.clubs.mail import models as mail
from tournaments import models as events
from tournaments.archive.format.shape import Shape

CLUB = Shape(
    "club",
    clubs.Club,
    "slug name description town meets how_to_join"
    " is_public is_listed is_indexed confirmation time_zone language currency created_at",
    "pk",
    single=True,
)
RATING_SETTINGS = Shape(
    "rating_settings", games.Ladder, "system k scale gap last_number", single=True
)
RULES = Shape("rules", games.Ruleset, "rules=data", "", numbered=True)
HOUSE_RULES = Shape("house_rules", games.HouseRules, "id=public_id rules=ruleset changed_at")
OTHER_GAME = Shape(
    "other_game", games.OtherGame, "id=public_id name high_wins total retired system k scale gap"
)

# People

ACCOUNT = Shape("account", User, "id=public_id name email?", "")
MEMBER = Shape("member", clubs.Membership, "account=user role")
PLAYER = Shape(
    "player",
    clubs.Player,
    "id=public_id name nickname account=user created_at anonymised_at",
    parts=(
        Shape(
            "contact",
            mail.Contact,
            "email phone wants_mail shared_with_table",
            "player",
            single=True,
        ),
        Shape("former_ids", clubs.FormerId, "id=public_id", "player"),
        Shape("handicaps", events.Handicap, "other_game points", "player"),
    ),
)
GROUP = Shape(
    "group",
    clubs.Group,
    "id=public_id name",
    parts=(Shape("members", clubs.GroupMember, "player", "group"),),
)
WISH = Shape("wish", events.Wish, "id=public_id player table_number apart_from", "player__club")
CLAIM = Shape("claim", events.Claim, "id=public_id player account=user note status created_at")
MERGE = Shape(
    "merge",
    events.Merge,
    "id=public_id keep duplicate_id duplicate_name duplicate_bare_name merged_by "
    "created_at undone_at",
)
MAILBOX = Shape(
    "mailbox",
    mail.Mailbox,
    "id=public_id address_sha256=digest stopped confirmed",
    parts=(
        Shape(
            "letters",
            mail.Letter,
            "id=public_id player kind topic to subject status created_at expires_at",
            "mailbox",
        ),
    ),
)

# Games

DEALS = Shape("deals", games.DealSet, "hands=deals shared", "", numbered=True)
GAME = Shape(
    "game",
    games.Game,
    "id=public_id rules=ruleset mode status version played_on start_time number rated label "
    "play_by own_day tournament=tournament_key round=round_number table=table_number "
    "other_game import_key created_at",
    parts=(
        Shape("seats", games.Seat, "position player name bot ranked", "game"),
        Shape(
            "events",
            games.GameEvent,
            "sequence kind data reason at_table actor player own_game created_at",
            "game",
        ),
        Shape(
            "results",
            games.Result,
            "revision status totals source overruled reason entered_by created_at",
            "game",
        ),
        Shape(
            "disputes",
            games.Dispute,
            "id=public_id kind status hand writing points note player created_at",
            "game",
        ),
        Shape(
            "online",
            games.OnlineGame,
            "deals=deal_set plays version clock touched timed_out missed moved_at",
            "game",
            single=True,
        ),
    ),
)

# Seasons and tournaments

_LEAGUE = "divisions teams team_counts handicapped net_prizes"


def _frozen_groups(under: str) -> Shape:
    members = Shape("members", events.FrozenMember, "player", "group")
    return Shape(
        "groups", events.FrozenGroup, "group=group_public_id name", under, parts=(members,)
    )


SEASON = Shape(
    "season",
    events.Season,
    "id=public_id name rules=ruleset other_game method best_nights qualifying_games "
    f"position_points minimum_field dues is_closed {_LEAGUE} promoted",
    parts=(
        _frozen_groups("season"),
        Shape("awards", events.Award, "id=public_id title player", "season"),
        Shape("regulars", events.Regular, "player is_spare", "season"),
        Shape(
            "revisions",
            events.SeasonRevision,
            "number reason created_by created_at scoring nights teams",
            "season",
            parts=(
                Shape("lines", events.SeasonLine, "player rank is_champion figures", "revision"),
            ),
        ),
    ),
    batch=30,
)
_ENTRIES = Shape(
    "entries",
    events.Entry,
    "id=public_id player status position paid handicap",
    "tournament",
    parts=(
        Shape(
            "penalties", events.Penalty, "id=public_id points reason cut_round created_at", "entry"
        ),
        Shape("card_cuts", events.CardCut, "round=round_number card", "entry"),
        Shape("guest_contact", events.GuestContact, "email phone confirmed", "entry", single=True),
        Shape(
            "responses",
            events.Answer,
            "key label kind value is_waiver is_replaced at_desk answered_at",
            "entry",
        ),
    ),
)
_ROUNDS = Shape(
    "rounds",
    events.Round,
    "number status draw format mix cut_size advance repeats least_repeats follows_plan "
    "duplicate starts_at play_by clock_ends_at clock_seconds_left outlook",
    "tournament",
    parts=(
        Shape(
            "tables",
            events.Table,
            "number name game",
            "round",
            parts=(Shape("places", events.Place, "position entry", "table", inherits="round_id"),),
        ),
        Shape("byes", events.Place, "position entry", "round", only=Q(table=None)),
    ),
)
TOURNAMENT = Shape(
    "tournament",
    events.Tournament,
    "id=public_id season is_season_final name starts_at venue description status registration "
    "registration_opens_at registration_closes_at capacity rules=ruleset other_game "
    "planned_rounds table_sizes format swiss_reach top_cut table_count round_minutes measures "
    "missed_round_charge rated fee house_cut booby payouts round_to questions "
    f"seating_seed=seed version {_LEAGUE}",
    parts=(
        Shape("room", events.RoomTable, "number name in_use", "tournament"),
        _frozen_groups("tournament"),
        _ENTRIES,
        _ROUNDS,
        Shape(
            "plan",
            events.AdvancePlan,
            "is_ready draw first_round table_numbers rounds repeats",
            "tournament",
            single=True,
        ),
        Shape(
            "spare_call",
            events.SpareCall,
            "target number",
            "tournament",
            parts=(Shape("answers", events.SpareAnswer, "player coming asked_at", "call"),),
            single=True,
        ),
        Shape(
            "messages", events.Message, "id=public_id subject text letters created_at", "tournament"
        ),
    ),
    batch=150,
)
POST = Shape(
    "post",
    events.Post,
    "id=public_id subject text season group with_lapsed letters created_at",
    parts=(Shape("phoned", events.PhoneCall, "player", "post"),),
)
LEDGER = Shape(
    "ledger", events.LedgerRow, "id=public_id tournament season player kind amount note created_at"
)
IMPORT = Shape(
    "import",
    events.Import,
    "id=public_id kind status file_name version games first_number players player_ids filled "
    "created_by created_at stored_at",
    parts=(Shape("aliases", events.Alias, "player name", "job"),),
    only=~Q(status__in=events.Import.UNFINISHED),
)
AUDIT = Shape("audit", clubs.AuditEntry, "actor action subject data created_at")

LINES = (
    *(CLUB, RATING_SETTINGS, RULES, HOUSE_RULES, OTHER_GAME),
    *(ACCOUNT, MEMBER, PLAYER, GROUP, WISH, CLAIM, MERGE, MAILBOX),
    *(DEALS, GAME, SEASON, TOURNAMENT, POST, LEDGER, IMPORT, AUDIT),
)
SHAPES = [found for line in LINES for found in line.walk()]
# The models that other records name by id.
NAMED = {column.target for shape, _path in SHAPES for column in shape.columns if column.target}
