"""Times the Python package beside pyffish and python-chess, turn about in one process, and prints the ratios."""

import random
import statistics
import time
from collections.abc import Callable
from functools import partial
from types import ModuleType
from typing import Any

import chess
import pyffish
import qigen
import qigen.pyffish

VARIANTS = ["chess", "crazyhouse", "makruk", "seirawan", "grand", "shogi", "xiangqi", "janggi"]
ROUNDS = 5
SERVED_PLIES = 120
RANDOM_GAMES = 40
MOST_PLIES = 200


def random_moves(variant: str, seed: int) -> list[str]:
    lot, start, moves = random.Random(seed), qigen.pyffish.start_fen(variant), list[str]()
    while len(moves) < SERVED_PLIES and (legal := qigen.pyffish.legal_moves(variant, start, moves)):
        moves.append(lot.choice(sorted(legal)))
    return moves


def serve(sf: ModuleType, variant: str, moves: list[str]) -> int:
    """The seven calls that pychess's server makes for each ply. Three send the whole game in janggi, and two elsewhere."""
    start = fen = sf.start_fen(variant)
    played: list[str] = []
    for move in moves:
        sf.get_san(variant, fen, move, False, sf.NOTATION_DEFAULT)
        fen = sf.get_fen(variant, fen, [move], False, False, False, 0)
        played.append(move)
        sf.gives_check(variant, fen, [], False)
        sf.legal_moves(variant, *((start, played) if variant == "janggi" else (fen, [])), False)
        sf.has_insufficient_material(variant, fen, [], False)
        sf.is_immediate_game_end(variant, start, played, False)
        sf.is_optional_game_end(variant, start, played, False, 0)
    return len(moves)


def play_at_random(new_board: Callable[[], Any], seed: int) -> int:
    lot, plies = random.Random(seed), 0
    for _ in range(RANDOM_GAMES):
        board = new_board()
        while not board.is_game_over():
            board.push(lot.choice(list(board.legal_moves)))
            plies += 1
    return plies


def play_until_no_moves(new_board: Callable[[], Any], seed: int) -> int:
    lot, plies = random.Random(seed), 0
    for _ in range(RANDOM_GAMES):
        board = new_board()
        for _ in range(MOST_PLIES):
            if not (moves := list(board.legal_moves)):
                break
            board.push(lot.choice(moves))
            plies += 1
    return plies


def microseconds_a_ply(work: Callable[[], int]) -> float:
    start = time.perf_counter()
    plies = work()
    return (time.perf_counter() - start) * 1e6 / plies


def report(name: str, rounds: list[tuple[Callable[[], int], Callable[[], int]]]) -> None:
    times = [(microseconds_a_ply(ours), microseconds_a_ply(theirs)) for ours, theirs in rounds]
    ours, theirs = (statistics.median(side) for side in zip(*times, strict=True))
    ratio = statistics.median(theirs / ours for ours, theirs in times)
    print(f"| {name} | {ours:.1f} | {theirs:,.0f} | {ratio:.0f} |", flush=True)


def main() -> None:
    print("| Work | qigen, µs a ply | Peer, µs a ply | Ratio |\n|---|---|---|---|")
    for variant in VARIANTS:
        # Each round has a game of its own, so that none is answered from an earlier one.
        games = [random_moves(variant, seed) for seed in range(ROUNDS)]
        rounds = [
            (partial(serve, qigen.pyffish, variant, game), partial(serve, pyffish, variant, game)) for game in games
        ]
        report(f"Serving {variant}, beside pyffish", list(rounds))
    for name, play in [
        ("Random games of chess", play_at_random),
        ("The same, asking only for moves", play_until_no_moves),
    ]:
        playouts = [(partial(play, qigen.Board, seed), partial(play, chess.Board, seed)) for seed in range(ROUNDS)]
        report(f"{name}, beside python-chess", list(playouts))


if __name__ == "__main__":
    main()
