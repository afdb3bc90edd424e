"""The service's refusals."""

from hantei.errors import HanteiError


class BadRequest(HanteiError):
    """A request does not have the form that the API describes."""


class BadToken(HanteiError):
    """A token is missing, or is not one of this table's."""


class Forbidden(HanteiError):
    """The invite, the key, the origin or the role does not allow this."""


class NotFound(HanteiError):
    """There is no such table, or no such thing at it."""


class KeyReused(HanteiError):
    """An idempotency key came again with a different request."""


class TooLarge(HanteiError):
    """A request's body is past its limit."""


class TooFast(HanteiError):
    """A client or a table is past its rate."""


class Busy(HanteiError):
    """The server has no room for this now. The same request may work later."""


class ArchiveError(HanteiError):
    """An archive cannot be read."""
