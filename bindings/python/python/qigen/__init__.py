"""Exact and fast rules for chess, xiangqi, shogi and any variant of your own.

`Board` plays a game, with the names that python-chess has. `qigen.pyffish` stands in for pyffish.
"""

import os
from collections.abc import Callable, Iterator
from typing import Final

from ._errors import Error, IllegalMoveError, LimitError, PositionError, RecordError, RulesError, RulesWarning
from ._native import Board, LegalMoves, Move, RecordedGame, RecordedGames, Rules, __version__, variants
from ._values import Change, Diagnostic, Diff, Outcome, Piece, Witness

__all__ = [
    "BLACK",
    "WHITE",
    "Board",
    "Change",
    "Diagnostic",
    "Diff",
    "Error",
    "IllegalMoveError",
    "LegalMoves",
    "LimitError",
    "Move",
    "Outcome",
    "Piece",
    "PositionError",
    "RecordError",
    "RecordedGame",
    "Rules",
    "RulesError",
    "RulesWarning",
    "Witness",
    "__version__",
    "diff",
    "explain",
    "parse_records",
    "perft",
    "read_records",
    "snapshot",
    "variants",
]

WHITE: Final = True
"""The first side, whatever the game calls it: upper case and `w` in a FEN."""
BLACK: Final = False
"""The second side."""

_AnyRules = Rules | str | os.PathLike[str]
_ErrorHandler = Callable[[RecordError], object]


def diff(a: _AnyRules, b: _AnyRules) -> Diff:
    """What `b` changes in `a`, with a position that shows it."""
    return Rules._meant_by(a).diff(b)


def explain(rules: _AnyRules, *, markdown: bool = False) -> str:
    """The whole rules in plain English."""
    return Rules._meant_by(rules).explain(markdown=markdown)


def snapshot(rules: _AnyRules, *, format: int = 1) -> str:
    """A text that changes only when the rules do. Format 2 is for a person to review."""
    return Rules._meant_by(rules).snapshot(format=format)


def perft(rules: _AnyRules, depth: int, fen: str | None = None) -> int:
    """The number of sequences of `depth` legal moves."""
    return Board(rules, fen).perft(depth)


def read_records(
    path: str | os.PathLike[str],
    rules: _AnyRules | None = None,
    *,
    encoding: str | None = None,
    on_error: _ErrorHandler | None = None,
) -> Iterator[RecordedGame]:
    """The games of a file in PGN, XQF, KIF or another format, each replayed move by move.

    With `rules`, every game is played under those. The encoding is detected unless it is given.
    A bad game raises `RecordError`. With `on_error`, that is called instead, and the next game is read.
    """
    return _route_errors(RecordedGames.from_path(path, rules, encoding), on_error)


def parse_records(
    data: str | bytes | bytearray,
    rules: _AnyRules | None = None,
    *,
    encoding: str | None = None,
    on_error: _ErrorHandler | None = None,
) -> Iterator[RecordedGame]:
    """The games in the content of a file, as `read_records` gives those of a path."""
    if isinstance(data, str):
        data, encoding = data.encode(), "utf-8"
    return _route_errors(RecordedGames.from_bytes(bytes(memoryview(data)), rules, encoding), on_error)


def _route_errors(games: Iterator[RecordedGame], on_error: _ErrorHandler | None) -> Iterator[RecordedGame]:
    """Yields the good games. A bad one's error goes to `on_error`, or is raised if there is none."""
    while True:
        try:
            game = next(games, None)
        except RecordError as error:
            if on_error is None:
                raise
            on_error(error)
            continue
        if game is None:
            return
        yield game
