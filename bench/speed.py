"""Prints the table of docs/performance.md. That page says what the programs are, and how to run this."""

import argparse
import json
import os
from collections.abc import Callable
from dataclasses import dataclass
from math import isclose
from pathlib import Path
from statistics import geometric_mean, median

from peers import Ellxor, Engine, Peer, ShogiEngine, number, run

BENCH = Path(__file__).resolve().parent
FILES = {file.stem: file for file in sorted(BENCH.parent.glob("variants/*/*.rules"))}
MIDDLEGAMES = [line.split("\t") for line in (BENCH / "middlegames.tsv").read_text().splitlines()]
ROUNDS = 5
# About a tenth of a second or more of each peer's work.
SPECIALIST_LEAVES = 300_000_000
GENERALIST_LEAVES = 6_000_000
SURVEY_LEAVES = 1_000_000
# The share of leaves by which a peer may differ. These count a few moves that the rules forbid, such as a mate by a
# pawn drop. All the others must agree exactly.
TOLERANCES = {"Fairy-Stockfish": 0.01, "Fairy-Stockfish-X": 0.01}
# The games whose rules, FENs and plies Fairy-Stockfish-X shares with qigen, and those that it can only begin.
SHARED_GAMES = ["cylinder", "rifle"]
UNSHARED_GAMES = ["andernach", "marseillais", "progressive", "monster"]


@dataclass
class Row:
    game: str
    mode: str
    peer_name: str
    peer: Peer
    leaves: int
    has_same_fens: bool = True


@dataclass
class Position:
    fen: str
    depth: int
    leaves: int
    rate: float


def bench(qigen: Path, row: Row, by_path: bool = False, portably: bool = False) -> list[Position]:
    """Our rates from the start and from each middlegame. A game with none in the list gets seeded ones."""
    fens = [word for game, fen, _ in MIDDLEGAMES if game == row.game for word in ("--fen", fen)]
    arguments = [str(FILES[row.game]) if by_path else row.game, "--max-leaves", str(row.leaves), "--turns", "1", *fens]
    environment = {**os.environ, "QIGEN_PORTABLE": "1" if portably else ""}
    report = json.loads(run(qigen, "bench", "--json", *arguments, environment=environment))
    if report["backend"] != ("plan" if by_path else "generated"):
        raise RuntimeError(f"{qigen} has not compiled {row.game}: build it with `--features all`")
    if report["portable"] != portably:
        raise RuntimeError("this processor has only the portable code, so there is none to compare it with")
    return [Position(each["fen"], each["depth"], each["leaves"], each[row.mode]) for each in report["positions"]]


def mean_rate(positions: list[Position]) -> float:
    return geometric_mean(position.rate for position in positions)


def peer_rate(row: Row, position: Position) -> float:
    """Fails unless the peer did the same work as we did."""
    count = row.peer.perft(row.game, position.fen, position.depth)
    if not isclose(count.leaves, position.leaves, rel_tol=TOLERANCES.get(row.peer_name, 0)):
        raise RuntimeError(f"{row.peer_name} counts {count.leaves} leaves in {row.game}, and we have {position}")
    return count.rate


def against_peer(qigen: Path, row: Row) -> tuple[float, float]:
    """Our rate and the peer's, over the same positions."""
    positions = bench(qigen, row)
    if not row.has_same_fens:
        return positions[0].rate, row.peer.perft(row.game, None, positions[0].depth).rate
    return mean_rate(positions), geometric_mean(peer_rate(row, position) for position in positions)


def medians(measure: Callable[[], list[float]]) -> list[float]:
    return [median(figures) for figures in zip(*(measure() for _ in range(ROUNDS)))]


def print_perft(qigen: Path, row: Row) -> None:
    def measure() -> list[float]:
        ours, theirs = against_peer(qigen, row)
        # These need fewer leaves than a fast peer does, so generated code is timed again at that depth.
        brief = Row(row.game, row.mode, row.peer_name, row.peer, min(row.leaves, GENERALIST_LEAVES))
        generated = mean_rate(bench(qigen, brief))
        runner, portable = mean_rate(bench(qigen, brief, by_path=True)), mean_rate(bench(qigen, brief, portably=True))
        return [ours, theirs, ours / theirs, runner / generated, portable / generated]

    ours, theirs, ratio, runner, portable = medians(measure)
    rates = f"{ours / 1e6:.3g} | {row.peer_name} | {theirs / 1e6:.3g}"
    print(f"| {row.game}, {row.mode} | {rates} | {ratio:.3g}× | {runner:.2f} | {portable:.2f} |", flush=True)


def print_library(programs: Path) -> None:
    """The rows that `library` times in one program, and rbg2cpp's playouts beside those."""
    works = [("chess playouts", "cozy-chess"), ("shogi playouts", "haitaka"), ("chess FENs", "shakmaty")]
    works += [("shogi FENs", "haitaka"), ("chess playouts", "rbg2cpp")]
    rounds = []
    for _ in range(ROUNDS):
        report = run(BENCH / "target/release/library")
        plies = number(run(programs / "rbg-chess", "1000"), r"([\d.]+) states/sec")
        rounds.append(f"{report}\nchess playouts\nrbg2cpp {plies / 1e6}")
    for work, peer in works:
        ours = [number(report, rf"{work}.*?qigen +([\d.]+)") for report in rounds]
        theirs = [number(report, rf"{work}.*?{peer} +([\d.]+)") for report in rounds]
        ratio = median(a / b for a, b in zip(ours, theirs))
        print(f"| {work} | {median(ours):.3g} | {peer} | {median(theirs):.3g} | {ratio:.3g}× | | |", flush=True)


def slowest_games(qigen: Path, engine: Engine) -> list[Row]:
    """The three games in which we have least in hand, by one round over all that the engine has."""
    games = [game for game in engine.games() if game in FILES]
    rows = [Row(game, "list", "Fairy-Stockfish", engine, SURVEY_LEAVES) for game in games]
    rates = {row.game: against_peer(qigen, row) for row in rows}
    ratios = {game: ours / theirs for game, (ours, theirs) in rates.items()}
    mean = geometric_mean(ratios.values())
    print(f"| The mean of {len(rows)} games, list | | Fairy-Stockfish | | {mean:.3g}× | | |", flush=True)
    return sorted(rows, key=lambda row: ratios[row.game])[:3]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("qigen", type=Path, help="a release build with `--features all`")
    parser.add_argument("programs", type=Path, help="the folder of the other programs")
    parser.add_argument("variants", type=Path, help="pychess's variants.ini, for Fairy-Stockfish")
    arguments = parser.parse_args()
    qigen, programs = arguments.qigen.resolve(), arguments.programs.resolve()
    pikafish = Engine(programs / "pikafish", [], {})
    fairy = Engine(programs / "fairy-stockfish", [f"VariantPath={arguments.variants}"], {})
    fairy_x = Engine(programs / "fairy-stockfish-x", [], {"cylinder": "cylinder-castling", "rifle": "rifle-chess"})
    yaneuraou = ShogiEngine(programs / "yaneuraou", ["USI_Hash=1", "USI_OwnBook=false"], {})

    print("| Work | qigen | Against | Its rate | Ratio | Runner | Portable |\n|---|---|---|---|---|---|---|")
    rows = [Row("xiangqi", mode, "Pikafish", pikafish, SPECIALIST_LEAVES) for mode in ("list", "count")]
    for game in ("janggi", "manchu", "minixiangqi"):
        rows.append(Row(game, "list", "Fairy-Stockfish", fairy, GENERALIST_LEAVES))
    rows.append(Row("chess", "list", "shakmaty", Engine(BENCH / "target/release/shakmaty", [], {}), SPECIALIST_LEAVES))
    rows.append(Row("chess", "count", "ellxor/perft", Ellxor(programs / "ellxor-perft"), SPECIALIST_LEAVES))
    rows.append(Row("shogi", "list", "YaneuraOu", yaneuraou, SPECIALIST_LEAVES))
    rows.append(Row("shogi", "count", "haitaka", Engine(BENCH / "target/release/haitaka", [], {}), SPECIALIST_LEAVES))
    for row in rows:
        print_perft(qigen, row)
    for row in slowest_games(qigen, fairy):
        print_perft(qigen, row)
    for game in SHARED_GAMES + UNSHARED_GAMES:
        print_perft(qigen, Row(game, "list", "Fairy-Stockfish-X", fairy_x, SURVEY_LEAVES // 4, game in SHARED_GAMES))
    print_library(programs)


if __name__ == "__main__":
    main()
