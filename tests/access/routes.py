"""Who may use each route. Written by hand, and never read from the views that it checks."""

# VISITOR is whoever can see the club; ACCOUNT is one of them, signed in.
ANYONE, SIGNED_IN = "anyone", "signed in"
VISITOR, ACCOUNT = "visitor", "account"
MEMBER, DOOR, ORGANISER, OWNER = "member", "door", "organiser", "owner"
# The thing belongs to someone who is not among those who try.
ITS_HOLDER = "its holder"


def page(audience, post=None):
    return {"get": audience, "post": post or audience}


def button(audience):
    return {"post": audience}


PAGES = {
    "home": page(ANYONE),
    "rules": page(ANYONE),
    "setup": page(ITS_HOLDER),
    "login-link": page(ITS_HOLDER),
    "invitation": page(ITS_HOLDER),
    "account": page(SIGNED_IN),
    "tokens": page(SIGNED_IN),
    "token-revoke": button(ITS_HOLDER),
    "club-new": page(SIGNED_IN),
    "club": page(VISITOR),
    "club-settings": page(OWNER),
    "people": page(ORGANISER),
    "member-role": button(OWNER),
    "member-remove": button(OWNER),
    "invitation-revoke": button(ORGANISER),
    "players": page(MEMBER, post=DOOR),
    "player": page(VISITOR),
    "player-edit": page(ORGANISER),
    "ratings": page(VISITOR),
    "games": page(VISITOR),
    "game": page(VISITOR),
    "game-new": page(ORGANISER),
    "game-sheet": page(ORGANISER),
    "game-totals": page(ORGANISER),
    "game-void": page(ORGANISER),
    "tournament-new": page(ORGANISER),
    "tournament": page(VISITOR),
    "standings": page(VISITOR),
    "round": page(VISITOR),
    "register": page(VISITOR),
    "guest-entry": page(ITS_HOLDER),
    "entry-cancel": button(ITS_HOLDER),
    "desk": page(DOOR),
    "door": button(DOOR),
    "door-add": page(DOOR),
    "round-seat": button(ORGANISER),
    "round-publish": button(ORGANISER),
    "round-reseat": button(ORGANISER),
    "round-discard": button(ORGANISER),
    "round-close": button(ORGANISER),
    "tournament-finish": button(ORGANISER),
    "tournament-reopen": button(ORGANISER),
    "tournament-settings": page(ORGANISER),
    "tournament-delete": button(ORGANISER),
    "penalties": page(ORGANISER),
    "penalty-remove": button(ORGANISER),
    "api-root": page(ANYONE),
    "api-docs": {"get": ANYONE},
    "api-schema": {},  # public, and slow to draw up twelve times
    "api-unknown": {},  # always 404
}

API = {
    "api-me": {"get": SIGNED_IN, "patch": SIGNED_IN},
    "api-tokens": {"get": SIGNED_IN, "post": SIGNED_IN},
    "api-token": {"delete": ITS_HOLDER},
    "api-rules": {"get": ANYONE},
    "api-clubs": {"get": ANYONE, "post": SIGNED_IN},
    "api-invitation-accept": {"post": SIGNED_IN},
    "api-club": {"get": VISITOR, "patch": OWNER},
    "api-club-me": {"get": ACCOUNT},
    "api-audit": {"get": ORGANISER},
    "api-members": {"get": ORGANISER},
    "api-member": {"patch": OWNER, "delete": OWNER},
    "api-invitations": {"get": ORGANISER, "post": ORGANISER},
    "api-invitation": {"delete": ORGANISER},
    "api-players": {"get": MEMBER, "post": DOOR},
    "api-player": {"get": VISITOR, "patch": ORGANISER},
    "api-player-ratings": {"get": VISITOR},
    "api-ratings": {"get": VISITOR},
    "api-ratings-rebuild": {"post": ORGANISER},
    "api-games": {"get": VISITOR, "post": ORGANISER},
    "api-game": {"get": VISITOR},
    "api-hand": {"put": ORGANISER},
    "api-results": {"get": VISITOR, "post": ORGANISER},
    "api-game-void": {"post": ORGANISER},
    "api-events": {"get": VISITOR},
    "api-tournaments": {"get": VISITOR, "post": ORGANISER},
    "api-tournament": {"get": VISITOR, "patch": ORGANISER, "delete": ORGANISER},
    "api-tournament-finish": {"post": ORGANISER},
    "api-tournament-reopen": {"post": ORGANISER},
    "api-standings": {"get": VISITOR},
    "api-penalties": {"get": ORGANISER, "post": ORGANISER},
    "api-penalty": {"delete": ORGANISER},
    "api-entries": {"get": VISITOR, "post": DOOR},
    "api-entry": {"get": VISITOR},
    "api-entry-check-in": {"post": DOOR},
    "api-entry-undo-check-in": {"post": DOOR},
    "api-entry-withdraw": {"post": DOOR},
    "api-registration": {"get": ITS_HOLDER, "post": ACCOUNT, "delete": ITS_HOLDER},
    "api-guests": {"post": VISITOR},
    "api-guest-cancel": {"post": VISITOR},
    "api-rounds": {"get": VISITOR, "post": ORGANISER},
    "api-round": {"get": VISITOR, "delete": ORGANISER},
    "api-round-reseat": {"post": ORGANISER},
    "api-round-publish": {"post": ORGANISER},
    "api-round-close": {"post": ORGANISER},
}

ROUTES = PAGES | API

# allauth's pages act on whoever is signed in, and take no club or id.
ALLAUTH = """login logout inactive signup reauthenticate request_reauthentication_code
confirm_reauthentication_code email email_verification_sent change_password set_password
reset_password confirm_login_code confirm_email reset_password_from_key_done
reset_password_from_key reset_password_done"""
UNWALKED = {f"account_{name}" for name in ALLAUTH.split()}
