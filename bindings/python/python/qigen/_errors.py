"""The exceptions. All are a `ValueError`, since an argument is at fault."""

from collections.abc import Sequence

from ._values import Diagnostic


class Error(ValueError):
    """The base of qigen's exceptions."""


class RulesError(Error):
    """There are no such rules, or they have errors."""

    def __init__(self, message: str, diagnostics: Sequence[Diagnostic] = ()) -> None:
        super().__init__(message)
        self.diagnostics = list(diagnostics)
        """Each finding, with its place."""


class PositionError(Error):
    """A FEN, a setup or an edit was refused."""


class IllegalMoveError(Error):
    """A move cannot be read, or is not legal."""


class RecordError(Error):
    """A game record cannot be replayed."""


class LimitError(Error):
    """The rules make the call too much work."""


class RulesWarning(UserWarning):
    """A section of a configuration was not loaded."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        super().__init__(diagnostic)
        self.diagnostic = diagnostic
