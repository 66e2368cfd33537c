"""The program's failures. Each has the message that the command line prints."""


class Error(Exception):
    """The program failed, or could not be started."""


class BadInput(Error, ValueError):
    """The scenario or an argument was refused: exit code 2."""


class CannotFinish(Error):
    """The simulated job cannot finish: exit code 3."""
