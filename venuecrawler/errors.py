"""Why a crawl ends early."""


class Halt(Exception):
    """The crawl cannot go on now, and can be resumed. The message says what to do."""
