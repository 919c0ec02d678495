"""Stands in for pyffish: `from qigen import pyffish as sf`.

It has the same functions and constants, and gives the same text. The package's README lists what differs on purpose.
"""

import os
import warnings
from pathlib import Path
from typing import Final

from ._errors import Error, RulesWarning
from ._native import Fairy
from ._values import Diagnostic

VALUE_MATE: Final = 32000
VALUE_DRAW: Final = 0

NOTATION_DEFAULT: Final = 0
NOTATION_SAN: Final = 1
NOTATION_LAN: Final = 2
NOTATION_SHOGI_HOSKING: Final = 3
NOTATION_SHOGI_HODGES: Final = 4
NOTATION_SHOGI_HODGES_NUMBER: Final = 5
NOTATION_JANGGI: Final = 6
NOTATION_XIANGQI_WXF: Final = 7
NOTATION_THAI_SAN: Final = 8
NOTATION_THAI_LAN: Final = 9

FEN_OK: Final = 1
FEN_INVALID_PROMOTED_PIECE: Final = -12

# Fairy-Stockfish's value for an option that is not set.
_UNSET: Final = "<empty>"

error = Error

_fairy = Fairy()

captures_to_hand = _fairy.captures_to_hand
game_result = _fairy.game_result
get_fen = _fairy.get_fen
get_fog_fen = _fairy.get_fog_fen
get_san = _fairy.get_san
get_san_moves = _fairy.get_san_moves
gives_check = _fairy.gives_check
has_insufficient_material = _fairy.has_insufficient_material
is_capture = _fairy.is_capture
is_immediate_game_end = _fairy.is_immediate_game_end
is_optional_game_end = _fairy.is_optional_game_end
legal_moves = _fairy.legal_moves
piece_to_partner = _fairy.piece_to_partner
start_fen = _fairy.start_fen
two_boards = _fairy.two_boards
unload_variant = _fairy.unload_variant
validate_fen = _fairy.validate_fen
variants = _fairy.variants


def version() -> tuple[int, int, int]:
    """The release of pyffish whose answers these are."""
    return (0, 0, 90)


def info() -> str:
    """A line that names this program and its version."""
    return Fairy.info()


def set_option(name: str, value: object) -> None:
    """`VariantPath` loads the configuration files that it names. The other options of the engine have no effect."""
    Fairy.check_option(name)
    if name.lower() != "variantpath" or value == _UNSET:
        return
    for path in filter(None, str(value).split(os.pathsep)):
        try:
            # Only comments can hold anything but ASCII.
            text = Path(path).read_text(encoding="utf-8-sig", errors="replace")
        except OSError as failure:
            _warn([_unreadable_file(path, failure)])
        else:
            _warn(_fairy.load_config(path, text))


def load_variant_config(config: str) -> None:
    """Adds the sections of a configuration. Each fault is a `RulesWarning`, and keeps only its own section out."""
    _warn(_fairy.load_config("config", config))


def load_rules(text: str, *, file: str = "text.rules") -> str:
    """Adds the text of a qigen rule file, and returns its variant's name. Pyffish has no such function."""
    return _fairy.load_rules(file, text)


def _unreadable_file(path: str, failure: OSError) -> Diagnostic:
    message = f"cannot read the file: {failure.strerror}"
    return Diagnostic(severity="error", code="unreadable", message=message, help="", file=path, line=1, column=1)


def _warn(diagnostics: list[Diagnostic]) -> None:
    """Only a public function may call this, since each warning is put down to that function's caller."""
    for diagnostic in diagnostics:
        warnings.warn(RulesWarning(diagnostic), stacklevel=3)
