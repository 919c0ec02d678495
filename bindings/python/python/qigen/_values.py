"""The plain values that calls return."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Diagnostic:
    """One finding about a rule file or an ini section. Lines and columns count from 1."""

    severity: Literal["error", "warning", "note"]
    code: str
    message: str
    help: str
    file: str
    line: int
    column: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}: {self.message}"


@dataclass(frozen=True)
class Outcome:
    """How a game has ended.

    `final` is False for a claim, past which the players may play on. `automatic` tells whether the rule file lets it
    stand although no player claims it.
    """

    reason: str
    """The ending's name in the rule file, such as `checkmate` or `perpetual-check`."""
    winner: bool | None
    """`WHITE`, `BLACK`, or None if neither has the whole point."""
    final: bool
    automatic: bool
    explanation: str
    """The grounds in English. The wording may change."""
    _result: str = field(repr=False)

    def result(self) -> str:
        """As PGN writes it: `1-0`, `0-1`, `1/2-1/2`, a split such as `3/4-1/4`, or `*` if the arbiter must decide."""
        return self._result

    def __str__(self) -> str:
        return f"{self._result} ({self.reason})"


@dataclass(frozen=True)
class Piece:
    """A piece of one side."""

    name: str
    """Its kind's name in the rule file, such as `cannon`."""
    color: bool
    _symbol: str = field(repr=False)
    _glyph: str = field(repr=False)

    def symbol(self) -> str:
        """How a FEN writes it."""
        return self._symbol

    def unicode_symbol(self) -> str:
        """How a diagram shows it."""
        return self._glyph

    def __str__(self) -> str:
        return self._symbol


@dataclass(frozen=True)
class Change:
    """One named thing that the second game adds, removes or changes."""

    verb: Literal["added", "removed", "changed"]
    sort: str
    name: str


@dataclass(frozen=True)
class Witness:
    """A short game after which two games' answers differ. Without a FEN, each begins in its own start position."""

    fen: str | None
    moves: tuple[str, ...]


@dataclass(frozen=True)
class Diff:
    """What differs between two games. As a text, it is what `qigen diff` prints."""

    changes: tuple[Change, ...]
    witness: Witness | None
    _text: str = field(repr=False)

    @property
    def same(self) -> bool:
        """Whether the rules mean the same."""
        return not self.changes

    def __str__(self) -> str:
        return self._text
