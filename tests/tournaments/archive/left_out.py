"""What no archive holds, and why. A test fails for a model or field that is in neither list."""

CREDENTIAL = "It opens something. The new site issues its own."
SITES = "It is the site's, and no club's."
DERIVED = "It is worked out again."

MODELS = {
    "account.EmailAddress": SITES,
    "account.EmailConfirmation": CREDENTIAL,
    "accounts.ApiToken": CREDENTIAL,
    "accounts.KeptAnswer": "It answers a token, which stays behind.",
    "accounts.OneTimeLink": CREDENTIAL,
    "admin.LogEntry": SITES,
    "auth.Group": SITES,
    "auth.Permission": SITES,
    "clubs.CalendarLink": CREDENTIAL,
    "clubs.Invitation": CREDENTIAL,
    "clubs.MailCount": SITES,
    "clubs.PlayerLink": CREDENTIAL,
    "clubs.Setback": SITES,
    "contenttypes.ContentType": SITES,
    "games.RatedGame": DERIVED,
    "games.Rating": DERIVED,
    "games.RatingChange": DERIVED,
    "games.RatingPreview": DERIVED,
    "games.Review": DERIVED,
    "games.SeatKey": CREDENTIAL,
    "games.TakenBackGame": "It answers the phones that hold the old site's codes.",
    "sessions.Session": CREDENTIAL,
    "tournaments.Upload": "It is a spreadsheet that has not been imported yet.",
}

_CACHING = "It tells this site's caches of a change."
_SENDING = "A restored letter is never sent."
_PLAYING = "Only a game that is still being played needs it."
FIELDS = {
    "accounts.User.date_joined": SITES,
    "accounts.User.groups": SITES,
    "accounts.User.is_active": SITES,
    "accounts.User.is_superuser": SITES,
    "accounts.User.language": SITES,
    "accounts.User.last_login": SITES,
    "accounts.User.next_url": CREDENTIAL,
    "accounts.User.password": CREDENTIAL,
    "accounts.User.user_permissions": SITES,
    "clubs.Club.is_trusted": "Each site's operator decides.",
    "clubs.Club.version": _CACHING,
    "clubs.Letter.account": "Only the site's own letters have one.",
    "clubs.Letter.attempts": _SENDING,
    "clubs.Letter.body": "It holds secret links.",
    "clubs.Letter.due_at": _SENDING,
    "clubs.Letter.error": _SENDING,
    "clubs.Letter.language": _SENDING,
    "clubs.Letter.reply_to": _SENDING,
    "clubs.Mailbox.secret": CREDENTIAL,
    "clubs.Membership.public_id": "A role is granted anew, by invitation.",
    "games.Game.code": CREDENTIAL,
    "games.Game.outcome_version": _CACHING,
    "games.GameEvent.device": "It names a phone, to the site that the phone knows.",
    "games.GameEvent.request_key": "It names a phone's request to the old site.",
    "games.Ladder.midway": DERIVED,
    "games.Ladder.stale_number": DERIVED,
    "games.Ladder.stale_on": DERIVED,
    "games.Ladder.stale_round": DERIVED,
    "games.Ladder.stale_time": DERIVED,
    "games.Ladder.version": _CACHING,
    "games.OnlineGame.due_at": _PLAYING,
    "games.OnlineGame.holders": _PLAYING,
    "games.OnlineGame.told_at_move": _PLAYING,
    "games.OnlineGame.waiting": _PLAYING,
    "games.OtherGame.fit_would_help": DERIVED,
    "games.OtherGame.judged_after": DERIVED,
    "games.Ruleset.digest": DERIVED,
    "tournaments.Answer.digest": CREDENTIAL,
    "tournaments.Entry.digest": CREDENTIAL,
    "tournaments.GuestContact.digest": CREDENTIAL,
    "tournaments.GuestContact.language": "It was a browser's. The club's takes its place.",
    "tournaments.Import.undo_failed": "It points to the old site's log.",
    "tournaments.Merge.journal": (
        "It holds credentials and serial ids, and undoing it writes to any row that it names."
    ),
    "tournaments.Tournament.door_code": CREDENTIAL,
    "tournaments.Tournament.recent_changes": "It is for letters that are about to be sent.",
}
