"""Errors meant for people: each is shown as one sentence, never as a traceback."""


class HandsUpError(Exception):
    """Names the thing, the cause and the next step."""


class Refused(HandsUpError):
    """An action or request that was turned down. Nothing changed."""


class NotAllowed(Refused):
    """The sender's role may not do this."""


class Stale(Refused):
    """The sender acted on a view that someone else has since changed."""


class NotStored(HandsUpError):
    """The journal could not be written, so the action did not happen."""
