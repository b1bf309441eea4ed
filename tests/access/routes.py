"""Who may use each route. Written out, and never read from the views that it checks."""

from tests.access.api_routes import API
from tests.access.audiences import (
    ACCOUNT,
    ANYONE,
    DOOR,
    ITS_HOLDER,
    MEMBER,
    ORGANISER,
    OWNER,
    SEATED,
    SIGNED_IN,
    VISITOR,
)


def page(audience, post=None):
    return {"get": audience, "post": post or audience}


def button(audience):
    return {"post": audience}


PAGES = {
    "home": page(ANYONE),
    "rules": page(ANYONE),
    "ruleset": page(ANYONE),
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
    "ratings-all": page(VISITOR),
    "rating-change": page(VISITOR),
    "rating-system": page(ORGANISER),
    "rating-preview": button(ORGANISER),
    "game-rated": button(ORGANISER),
    "opponents": page(VISITOR),
    "house-rules": page(VISITOR),
    "house-rules-new": page(ORGANISER),
    "house-rules-edit": page(ORGANISER),
    "house-rules-preview": button(ORGANISER),
    "house-rules-delete": button(ORGANISER),
    "games": page(VISITOR),
    "game": page(VISITOR),
    "game-new": page(ORGANISER),
    "game-sheet": page(ORGANISER),
    "game-totals": page(ORGANISER),
    "game-void": page(ORGANISER),
    "game-points": page(ORGANISER),
    "game-revoke": page(ORGANISER),
    "game-swap": page(ORGANISER),
    "dispute-settle": page(ORGANISER),
    "game-confirm": button(SEATED),
    "game-dispute": page(SEATED),
    "player-claim": button(ORGANISER),
    "player-delete": button(ORGANISER),
    "links-revoke": button(ORGANISER),
    "player-link": page(ITS_HOLDER),
    "my-games": page(ACCOUNT),
    "link-forget": button(ANYONE),
    "table-code": page(ANYONE),
    "table": page(ITS_HOLDER),
    "table-sync": page(ITS_HOLDER),
    "pad": page(ANYONE),
    "round-type": page(ORGANISER),
    "paper": page(DOOR),
    "paper-door": page(DOOR),
    "paper-seating": page(VISITOR),
    "paper-standings": page(VISITOR),
    "paper-sheets": page(ORGANISER),
    "paper-sheet": page(ORGANISER),
    "paper-cards": page(ORGANISER),
    "paper-blank": page(ANYONE),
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
    "round-swap": button(ORGANISER),
    "round-take-back": button(ORGANISER),
    "round-choose": page(ORGANISER),
    "round-cut": page(ORGANISER),
    "round-tables": page(ORGANISER),
    "room": page(ORGANISER),
    "wish-remove": button(ORGANISER),
    "paper-plan": page(ORGANISER),
    "paper-check-in": page(DOOR),
    "self-check-in": page(ITS_HOLDER),
    "round-discard": button(ORGANISER),
    "round-close": button(ORGANISER),
    "round-clock": button(ORGANISER),
    "projector": page(VISITOR),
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

ROUTES = PAGES | API

# allauth's pages act on whoever is signed in, and take no club or id.
ALLAUTH = """login logout inactive signup reauthenticate request_reauthentication_code
confirm_reauthentication_code email email_verification_sent change_password set_password
reset_password confirm_login_code confirm_email reset_password_from_key_done
reset_password_from_key reset_password_done"""
UNWALKED = {f"account_{name}" for name in ALLAUTH.split()}
