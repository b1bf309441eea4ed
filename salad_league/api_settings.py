"""Configures the REST API. See docs/development/api.md."""

REST_FRAMEWORK: dict[str, object] = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["salad_league.clubs.api.authentication.TokenOrLink"],
    # An `Endpoint` declares who may call it. Any other view is shut to all but operators.
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAdminUser"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_SCHEMA_CLASS": "salad_league.core.api.schema.OperationSchema",
    "EXCEPTION_HANDLER": "salad_league.core.api.errors.handle",
    "URL_FORMAT_OVERRIDE": None,
}

_INTRODUCTION = """\
Tournaments, scores and ratings for clubs that play Canadian Salad.

Anyone may read what a public club shows. For the rest, make a token on your account page and
send it as `Authorization: Bearer TOKEN`. The token of a player's private link is sent the same way.

- Bodies are JSON objects. An unknown field is refused.
- A list is `{"results": [...], "next": URL or null}`.
- An error is `{"error": {"code": ..., "message": ...}}`.
- Counts, points and totals are in seat order.
- A write with an `Idempotency-Key` is safe to send again.
"""

_TAGS = {
    "Account": "The user behind a token, and their tokens.",
    "Clubs": "A club's settings and its audit log.",
    "Members": "Roles, and the invitations that grant them.",
    "Players": "Who plays at a club. A player needs no account.",
    "Tournaments": "Settings, standings and penalties.",
    "Entries": "The door: who is in, who waits and who has left.",
    "Registration": "What players do for themselves.",
    "Questions": "Entrants' answers to the questions that a tournament asks at registration.",
    "Mail and calendars": "Contact details, messages to entrants, and private calendar addresses.",
    "Regulars and spares": "Who is entered in each of a season's nights, and who fills in.",
    "News": "Posts for the club's page, their letters, and whom to phone.",
    "Rounds": "A round is seated, published, played and closed.",
    "Home leagues": "Rounds whose tables each meet on a day of their own.",
    "Cut": "Knockout tables and a final for the best.",
    "Room": "Named tables, tables out of use, and members' private wishes.",
    "Seasons": "A run of nights with one table; its final, revisions, champions and records.",
    "Groups and handicaps": "Categories, divisions, teams, and points that even out a game.",
    "Money": "The ledger, the cash box, dues and the statement. Amounts are in whole cents.",
    "Games": "One table's sheet and its result.",
    "Online play": "Games that the server deals, and what can be seen of them afterwards.",
    "Disputes": "What could not go on a sheet, kept until someone decides.",
    "Score pads": "A sheet for anyone, with no account; and any table's sheet, by its code.",
    "Ratings": "Updated in the background after each result.",
    "Spreadsheets": "Rosters and past results in; rosters, results and tables out.",
    "Other games": "Games besides Canadian Salad, scored by totals, with ratings of their own.",
    "Rules": "The presets and decks on offer.",
}

SPECTACULAR_SETTINGS: dict[str, object] = {
    "TITLE": "Salad League API",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "DESCRIPTION": _INTRODUCTION,
    "TAGS": [{"name": name, "description": text} for name, text in _TAGS.items()],
    "APPEND_COMPONENTS": {"securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}},
    "ENUM_NAME_OVERRIDES": {
        "AwardKind": "tournaments.awards.queries.Kind",
        "BotLevel": "games.models.Seat.Level",
        "ClockState": "tournaments.rounds.serializers.CLOCK_STATES",
        "ClaimStatus": "tournaments.models.Claim.Status",
        "DeskStep": "tournaments.desk.serializers.STEPS",
        "DisputeKind": "games.models.Dispute.Kind",
        "DisputeStatus": "games.models.Dispute.Status",
        "DrawnFormat": "tournaments.rounds.serializers.DRAWN",
        "EntryStatus": "tournaments.models.Entry.Status",
        "EventKind": "games.models.GameEvent.Kind",
        "ExportKind": "tournaments.models.Export.Kind",
        "GameMode": "games.models.Game.Mode",
        "GameStatus": "games.models.Game.Status",
        "ImportKind": "tournaments.models.Import.Kind",
        "ImportStatus": "tournaments.models.Import.Status",
        "LedgerKind": "tournaments.models.LedgerRow.Kind",
        "NewGameMode": "games.scoring.serializers.MODES",
        "OutcomeKind": "tournaments.standings.serializers.OUTCOME_KINDS",
        "PresetKey": "games.common.serializers.PRESETS",
        "PrizeKind": "tournaments.money.serializers.PRIZE_KINDS",
        "QuestionKind": "tournaments.models.questions.Kind",
        "ResultStatus": "games.models.Result.Status",
        "RoundFormat": "tournaments.models.Format",
        "RoundStatus": "tournaments.models.Round.Status",
        "TournamentFormat": "tournaments.models.tournament.OPEN_FORMATS",
        "TournamentStatus": "tournaments.models.Tournament.Status",
    },
    "PATH_CONVERTER_OVERRIDES": {
        "key": {"type": "string", "pattern": "^[0-9A-Za-z_-]{1,64}$"},
        "number": {"type": "integer", "minimum": 1, "maximum": 9999},
    },
    "SORT_OPERATIONS": False,  # as the routes are listed, which is the order of use
    "SORT_OPERATION_PARAMETERS": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
}
