"""The service's refusals, beside those of `hantei.table.errors`."""

from hantei.errors import HanteiError


class BadRequest(HanteiError):
    """A request does not have the form that the API describes."""


class BadToken(HanteiError):
    """A token is missing, or is not one of this table's."""


class TooLarge(HanteiError):
    """A request's body is past its limit."""


class TooFast(HanteiError):
    """A client or a table is past its rate."""


class Busy(HanteiError):
    """The server has no room for this now. The same request may work later."""


class ArchiveError(HanteiError):
    """An archive cannot be read."""
