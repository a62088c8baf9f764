"""Why a crawl ends early."""

from enum import StrEnum

#: Starts the line that says why a crawl ended early.
PREFIX = "venuecrawler: "


class Cause(StrEnum):
    USER = "user"  # nothing helps until the user acts: a key, a quota, an argument
    CAP = "cap"
    DISK = "disk"
    PASSING = "passing"


class Halt(Exception):
    """The crawl cannot go on now, and can be resumed. The message says what to do."""

    def __init__(self, message: str, cause: Cause = Cause.USER) -> None:
        super().__init__(message)
        self.cause = cause
