"""Plays random games on `qigen.pyffish` and on pyffish, with the calls that a server makes, and prints each difference.

It exits with 1 if there is any. A game stops at a departure that the manual lists, and at its first difference.
"""

import argparse
import random
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pyffish
import qigen.pyffish

NOTATIONS = range(qigen.pyffish.NOTATION_DEFAULT, qigen.pyffish.NOTATION_THAI_LAN + 1)
# Pyffish takes milliseconds for each call, so most questions are put only now and then.
SHARE_OF_RARE_QUESTIONS = 0.15


class Difference(Exception):
    pass


@dataclass
class Game:
    variant: str
    start: str
    chess960: bool
    moves: list[str] = field(default_factory=list)

    def ask(self, function: str, *arguments: Any) -> Any:
        """The answer on which both agree."""
        ours, theirs = (getattr(module, function)(*arguments) for module in (qigen.pyffish, pyffish))
        if function.endswith("game_end") and not theirs[0]:
            theirs = (False, 0)  # Its value means nothing then.
        if function == "piece_to_partner" and theirs == " ":
            return ours  # It has no letter for a `~` piece in a game without hands.
        if ours != theirs:
            if isinstance(ours, list):
                ours, theirs = next(pair for pair in zip(ours, theirs, strict=True) if pair[0] != pair[1])
            raise Difference(f"{function}{arguments}\n  qigen:   {ours}\n  pyffish: {theirs}")
        return ours

    def ask_with_history(self, function: str, *arguments: Any) -> Any:
        return self.ask(function, self.variant, self.start, self.moves, self.chess960, *arguments)

    def legal_moves(self) -> list[str]:
        arguments = (self.variant, self.start, self.moves, self.chess960)
        ours, theirs = set(qigen.pyffish.legal_moves(*arguments)), set(pyffish.legal_moves(*arguments))
        missing = {move for move in theirs - ours if not self.is_forbidden_mate(move)}
        if missing or ours - theirs:
            raise Difference(f"legal_moves{arguments}\n  qigen lacks {missing}, and adds {ours - theirs}")
        return sorted(ours)

    def can_be_written_in(self, notation: int) -> bool:
        """Pyffish has no rank for a wall or a gate in WXF, and reads past its board for a drop in Thai."""
        if notation == qigen.pyffish.NOTATION_XIANGQI_WXF:
            sans = qigen.pyffish.get_san_moves(self.variant, self.start, self.moves, self.chess960)
            return not any("," in san or "O/" in san for san in sans)
        return notation < qigen.pyffish.NOTATION_THAI_SAN or not any("@" in move for move in self.moves)

    def is_forbidden_mate(self, move: str) -> bool:
        """Pyffish lists a mate by a dropped pawn, and lets the mated side win."""
        after = (self.variant, self.start, [*self.moves, move], self.chess960)
        return "@" in move and not pyffish.legal_moves(*after) and pyffish.game_result(*after) > 0


def play(game: Game, plies: int, lot: random.Random) -> None:
    variant, chess960, fen = game.variant, game.chess960, game.start
    for _ in range(plies):
        moves = game.legal_moves()
        if not moves or lot.random() < SHARE_OF_RARE_QUESTIONS:
            game.ask_with_history("is_immediate_game_end")
            game.ask_with_history("is_optional_game_end", lot.choice([0, 0, -1, 30]))
            game.ask_with_history("get_fen", lot.random() < 0.2, lot.random() < 0.5, lot.choice([0, -1, 30]))
            game.ask_with_history("piece_to_partner")
            game.ask("gives_check", variant, fen, [], chess960)
            game.ask("has_insufficient_material", variant, fen, [], chess960)
            game.ask("validate_fen", fen, variant, chess960)
        if not moves:
            game.ask_with_history("game_result")
            break
        move = choose(game, moves, lot)
        fen = game.ask("get_fen", variant, fen, [move], chess960, False, True)
        game.moves.append(move)
    for notation in filter(game.can_be_written_in, NOTATIONS):
        game.ask_with_history("get_san_moves", notation)


def choose(game: Game, moves: list[str], lot: random.Random) -> str:
    """Favours captures, which lead to endgames, and taking a move back, which leads to repetitions."""
    sample = lot.sample(moves, min(len(moves), 3))
    history = (game.variant, game.start, game.moves)
    captures = [move for move in sample if qigen.pyffish.is_capture(*history, move, game.chess960)]
    repeated = [move for move in game.moves[-4:-3] if move in moves and lot.random() < 0.8]
    return (captures + repeated + sample)[0]


def differences(arguments: argparse.Namespace) -> Iterator[str]:
    for variant in arguments.variants or pyffish.variants():
        for number in range(arguments.games):
            lot = random.Random(f"{arguments.seed} {variant} {number}")
            try:
                game = Game(variant, pyffish.start_fen(variant), chess960=number % 2 == 1)
                for function in ("start_fen", "two_boards", "captures_to_hand"):
                    game.ask(function, variant)
                play(game, arguments.plies, lot)
            except (Difference, ValueError) as difference:
                yield f"{variant}: {difference}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", help="all that pyffish has, unless some are named")
    parser.add_argument("--ini", type=Path, help="a configuration to load first")
    parser.add_argument("--games", type=int, default=1, help="of each variant; every second is with `chess960`")
    parser.add_argument("--plies", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if arguments.ini:
        for module in (qigen.pyffish, pyffish):
            module.load_variant_config(arguments.ini.read_text(encoding="utf-8"))
    found = 0
    for difference in differences(arguments):
        print(difference, flush=True)
        found += 1
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
