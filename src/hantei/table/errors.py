"""A table's own refusals. Any other `HanteiError` from a table means that the request has a mistake."""

from hantei.errors import HanteiError


class Forbidden(HanteiError):
    """This member may not do that."""


class NotFound(HanteiError):
    """There is no such member, character, card or entry, as far as this member may know."""


class Conflict(HanteiError):
    """The table has moved on, or is not ready: the dice are already rolled, or the charge is spent."""


class BadAction(HanteiError):
    """The action has a mistake in it."""


class BadEvent(HanteiError):
    """An event does not follow from those before it."""
