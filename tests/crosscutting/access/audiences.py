"""Who may use a route."""

# VISITOR is whoever can see the club; ACCOUNT is one of them, signed in.
ANYONE, SIGNED_IN = "anyone", "signed in"
VISITOR, ACCOUNT = "visitor", "account"
MEMBER, DOOR, ORGANISER, OWNER = "member", "door", "organiser", "owner"
SEATED = "seated"  # an organiser, or a player in that game
ANY_TOKEN = "any token"  # an account, or a private link, that can see the club
# The thing belongs to someone who is not among those who try.
ITS_HOLDER = "its holder"
OPERATOR = "operator"  # who runs the site, and is not among those who try
PUBLIC = "public"  # anyone if the club is public, and otherwise not even its members
