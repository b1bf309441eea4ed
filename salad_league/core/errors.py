"""Defines the ways in which the product refuses. Pages, API, admin and commands all show them."""


class Refusal(Exception):
    """Carries a stable `code` for programs, a `message` for people, and `details` of the cause."""

    status = 400

    def __init__(self, code: str, message: str, **details: str | int) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.details = details

    def as_data(self) -> dict[str, str | int]:
        return {"code": self.code, "message": self.message, **self.details}


class Invalid(Refusal):
    """The input is wrong in itself. A `field` detail names the input at fault."""


class Forbidden(Refusal):
    """Whoever asks may not do this."""

    status = 403


class NotFound(Refusal):
    status = 404


class Conflict(Refusal):
    """The input is sound, but things are not in a state that allows it."""

    status = 409


class TooFast(Refusal):
    status = 429


class Unavailable(Refusal):
    """The site cannot do it now. The same request may be sent again."""

    status = 503
