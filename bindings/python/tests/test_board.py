"""`Board`, beside python-chess where that can judge."""

import copy
import pickle
import random
from collections.abc import Callable
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import chess
import pytest

import qigen


class Annotated(qigen.Board):
    """A user's subclass, with a constructor and a field of its own."""

    def __init__(self, comment: str, rules: Path) -> None:
        super().__init__(rules)
        self.comment = comment

    def push(self, move: qigen.Move | str) -> None:
        super().push(move)
        self.comment += f" {move}"


def square_names(squares: chess.SquareSet) -> list[str]:
    return sorted(chess.square_name(square) for square in squares)


@pytest.mark.parametrize("seed", range(8))
def test_a_game_of_chess_is_that_of_python_chess(seed: int) -> None:
    lot = random.Random(seed)
    ours, theirs = qigen.Board(), chess.Board()
    while not theirs.is_game_over():
        assert not ours.is_game_over()
        assert sorted(map(str, ours.legal_moves)) == sorted(map(str, theirs.legal_moves))
        assert sorted(ours.checkers()) == square_names(theirs.checkers())
        assert sorted(ours.attackers(ours.turn, "d4")) == square_names(theirs.attackers(theirs.turn, chess.D4))
        assert ours.is_repetition(2) == theirs.is_repetition(2)
        for color in (qigen.WHITE, qigen.BLACK):
            assert ours.has_insufficient_material(color) == theirs.has_insufficient_material(color)

        move = lot.choice(sorted(theirs.legal_moves, key=str))
        assert ours.san(str(move)) == theirs.san(move)
        assert ours.is_capture(str(move)) == theirs.is_capture(move)
        assert ours.gives_check(str(move)) == theirs.gives_check(move)
        assert ours.push_san(theirs.san(move)).uci() == move.uci()
        theirs.push(move)
        assert ours.fen().split()[:3] == theirs.fen().split()[:3]
        assert (ours.halfmove_clock, ours.fullmove_number) == (theirs.halfmove_clock, theirs.fullmove_number)
    assert ours.result() == theirs.result()


def test_an_outcome_names_its_ending() -> None:
    board = qigen.Board()
    for san in ["f3", "e5", "g4", "Qh4#"]:
        board.push_san(san)
    outcome = board.outcome()
    assert outcome is not None
    assert (outcome.reason, outcome.winner, outcome.result()) == ("checkmate", qigen.BLACK, "0-1")
    assert board.is_checkmate() and not board.legal_moves


def test_a_claim_counts_only_when_asked_for() -> None:
    board = qigen.Board()
    for san in ["Nf3", "Nf6", "Ng1", "Ng8"] * 2:
        board.push_san(san)
    assert (board.result(), board.result(claim_draw=True)) == ("*", "1/2-1/2")


def test_a_null_move_is_taken_back_like_any_other() -> None:
    board = qigen.Board("xiangqi")
    board.push(qigen.Move.null())
    assert board.turn == qigen.BLACK
    assert pickle.loads(pickle.dumps(board)).move_stack == [qigen.Move.null()]
    assert board.pop() == qigen.Move.null()
    assert board == qigen.Board("xiangqi")


def test_a_move_of_one_game_is_read_anew_in_another() -> None:
    board = qigen.Board("capablanca")
    board.push(next(move for move in qigen.Board().legal_moves if move.uci() == "e2e4"))
    assert str(board.piece_at("e4")) == "P"


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda board: pickle.loads(pickle.dumps(board))])
def test_a_duplicate_has_the_history_and_needs_no_file(duplicate: Callable[[Any], Any], tmp_path: Path) -> None:
    (tmp_path / "parent.rules").write_text("variant parent extends janggi")
    (tmp_path / "mine.rules").write_text("variant mine extends parent")
    board = Annotated("a pass:", tmp_path / "mine.rules")
    board.push_uci("e2e2")
    for file in tmp_path.iterdir():
        file.unlink()

    other = duplicate(board)
    assert (type(other), other.comment, other) == (Annotated, "a pass: e2e2", board)
    other.push("e9e9")
    assert (other.outcome().reason, board.outcome()) == ("double-pass", None)


@pytest.mark.parametrize("name", ["makruk", "placement", "progressive", "alice", "atomic"])
def test_a_hash_is_that_of_the_fen(name: str) -> None:
    lot = random.Random(1)
    board = qigen.Board(name)
    while len(board.move_stack) < 40 and board.legal_moves:
        before = board.zobrist_hash()
        board.push(lot.choice(sorted(board.legal_moves, key=str)))
        assert before != board.zobrist_hash() == qigen.Board(name, board.fen()).zobrist_hash()


def test_a_turn_of_several_moves_has_one_number() -> None:
    assert qigen.Board("marseillais").variation_san(["e2e4", "d7d5", "e7e5", "a2a3", "a3a4"]) == "1. e4 d5 e5 2. a3 a4"


def test_a_board_draws_itself() -> None:
    assert ElementTree.fromstring(qigen.Board("shogi")._repr_svg_()).tag.endswith("svg")


def test_a_position_is_edited() -> None:
    board = qigen.Board()
    board.set_piece_at("h1", None)
    board.set_piece_at("e2", "n")
    assert board.fen().startswith("rnbqkbnr/pppppppp/8/8/8/8/PPPPnPPP/RNBQKBN1 w Qkq")
    assert (board.castling_rights(qigen.WHITE), board.king(qigen.WHITE)) == (["a1"], "e1")


def test_only_a_strict_board_refuses_unfounded_rights() -> None:
    fen = "4k3/8/8/8/8/8/8/4K3 w K - 0 1"
    assert qigen.Board("chess", fen).castling_rights(qigen.WHITE) == []
    with pytest.raises(qigen.PositionError):
        qigen.Board("chess", fen, strict=True)


@pytest.mark.parametrize("name", ["xiangqi", "shogi", "seirawan", "duck"])
def test_the_mask_has_the_legal_moves(name: str) -> None:
    lot = random.Random(1)
    board = qigen.Board(name)
    texts = board.rules.all_moves()
    while len(board.move_stack) < 30 and board.legal_moves:
        indices = [int(index) for index in board.legal_mask().nonzero()[0]]
        assert [texts[index] for index in indices] == sorted(map(str, board.legal_moves))
        board.push(board.move_at_index(lot.choice(indices)))


def test_only_an_index_of_the_mask_is_a_move() -> None:
    board = qigen.Board("chess", "4k3/8/8/8/8/8/8/4K2R w K - 0 1")
    with pytest.raises(qigen.IllegalMoveError):
        board.move_at_index(board.rules.all_moves().index("e1h1"))


def test_a_copy_without_the_stack_forgets_the_last_move() -> None:
    board = qigen.Board("janggi")
    board.push("e2e2")
    board = board.copy(stack=False)
    board.push("e9e9")
    assert board.outcome() is None


def test_a_plane_has_its_pieces_by_rank_and_file() -> None:
    board = qigen.Board("xiangqi")
    cannons = board.planes()[board.rules.plane_names.index("red cannon")]
    assert [list(places) for places in cannons.nonzero()] == [[2, 2], [1, 7]]


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda board: board.push("e2e5"), qigen.IllegalMoveError),
        (lambda board: board.push("é" * 100_000), qigen.IllegalMoveError),
        (lambda board: board.push("\ud800"), qigen.IllegalMoveError),
        (lambda board: board.push("0000"), qigen.IllegalMoveError),
        (lambda board: board.push_san("--"), qigen.IllegalMoveError),
        (lambda board: chess.Move.from_uci("e2e4") in board.legal_moves, TypeError),
        (lambda board: qigen.Move.from_uci("e2e4,anything"), qigen.IllegalMoveError),
        (lambda board: board.push(7), TypeError),
        (lambda board: board.push_san("Ke2"), qigen.IllegalMoveError),
        (lambda board: board.san("e2e4", "morse"), ValueError),
        (lambda board: board.pop(), IndexError),
        (lambda board: board.set_fen("8/8 w"), qigen.PositionError),
        (lambda board: board.set_piece_at("e7", "Q"), qigen.PositionError),
        (lambda board: board.piece_at("z99"), qigen.Error),
        (lambda board: board.move_at_index(10**6), ValueError),
        (lambda board: board.perft(-1), OverflowError),
        (lambda board: board.perft(10**6), ValueError),
    ],
)
def test_bad_input_raises_and_changes_nothing(call: Callable[[Any], object], error: type[Exception]) -> None:
    board = qigen.Board()
    with pytest.raises(error):
        call(board)
    assert board == qigen.Board() and len(board.legal_moves) == 20
