"""The error that commands show as one line, with no traceback."""


class InputError(Exception):
    """A file, argument or setting cannot be used. The message names the cause and the fix."""
