"""Other people's move generators, each behind the same question: how many leaves, and how fast?"""

import re
import subprocess
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol


@dataclass
class Count:
    leaves: int
    seconds: float

    @property
    def rate(self) -> float:
        return self.leaves / self.seconds


class Peer(Protocol):
    def perft(self, game: str, fen: str | None, depth: int) -> Count:
        """Counts from a FEN, or else from the start."""


class Engine:
    """An engine that answers `go perft` over UCI."""

    def __init__(self, program: Path, options: list[str], names: dict[str, str]) -> None:
        """`names` has what the engine calls a game, where qigen calls it otherwise."""
        self.names = names
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([program], stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True)
        settings = (option.split("=", 1) for option in options)
        self.ask("".join(f"setoption name {name} value {value}\n" for name, value in settings) + "isready", "readyok")

    def ask(self, commands: str, answer: str) -> str:
        """Sends commands, and returns the first line that has the answer in it."""
        assert self.process.stdin and self.process.stdout
        print(commands, file=self.process.stdin, flush=True)
        for line in self.process.stdout:
            if answer in line:
                return str(line)
        raise RuntimeError(f"{self.process.args!r} ended before it said `{answer}`")

    def games(self) -> list[str]:
        return re.findall(r" var (\S+)", self.ask("uci", "UCI_Variant"))

    def position(self, fen: str | None) -> str:
        return f"position fen {fen}" if fen else "position startpos"

    def choose(self, game: str) -> None:
        self.ask(f"setoption name UCI_Variant value {self.names.get(game, game)}\nisready", "readyok")

    def perft(self, game: str, fen: str | None, depth: int) -> Count:
        self.choose(game)
        # No `isready` may follow the position, since YaneuraOu answers that by setting up the start.
        commands = f"{self.position(fen)}\ngo perft {depth}"
        started = time.perf_counter()
        leaves = int(self.ask(commands, "Nodes searched").split()[-1])
        return Count(leaves, time.perf_counter() - started)


class ShogiEngine(Engine):
    """One that speaks USI."""

    def choose(self, game: str) -> None:
        assert game == "shogi", "it has one game"

    def position(self, fen: str | None) -> str:
        if not fen:
            return "position startpos"
        board, held, turn = re.split(r"\[|\] ", fen)
        hands = "".join(f"{count if count > 1 else ''}{letter}" for letter, count in Counter(held).items())
        return f"position sfen {board} {'b' if turn.startswith('w') else 'w'} {hands or '-'} 1"


class Ellxor:
    """ellxor/perft on one thread, by its own clock, which leaves out its start."""

    def __init__(self, program: Path) -> None:
        self.program = program

    def perft(self, game: str, fen: str | None, depth: int) -> Count:
        assert fen, "it has no start position of its own"
        report = run(self.program, fen, str(depth))
        return Count(int(number(report, r"Result:\s*(\d+)")), number(report, r"Time taken:\s*([\d.]+)"))


def run(program: Path, *arguments: str, environment: dict[str, str] | None = None) -> str:
    return subprocess.run([program, *arguments], capture_output=True, text=True, check=True, env=environment).stdout


def number(report: str, pattern: str) -> float:
    found = re.search(pattern, report, re.DOTALL)
    if not found:
        raise RuntimeError(f"nothing matches `{pattern}` in:\n{report}")
    return float(found[1])
