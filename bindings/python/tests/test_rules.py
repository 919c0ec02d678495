"""Loading rules, and the functions around them."""

import pickle
import threading
from pathlib import Path

import pytest

import qigen

SLOW_ROOKS = "variant slow extends chess\npiece rook { walk: step orthogonal }\n"


def test_every_bundled_game_plays() -> None:
    assert {"chess", "xiangqi", "shogi", "janggi"} < set(qigen.variants())
    for name in qigen.variants():
        board = qigen.Board(name)
        assert all(qigen.Move.from_uci(move.uci()) == move for move in board.legal_moves)
        board.push(board.legal_moves[0])
        assert qigen.Board(name, board.fen()) == board


def test_published_counts() -> None:
    assert [qigen.perft(name, 3) for name in ("chess", "xiangqi", "shogi")] == [8902, 79666, 25470]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_means_what_its_text_does(encoding: str, tmp_path: Path) -> None:
    path = tmp_path / "慢.rules"
    path.write_text(SLOW_ROOKS, encoding=encoding, newline="\r\n")
    assert qigen.snapshot(path) == qigen.snapshot(qigen.Rules.from_text(SLOW_ROOKS)) != qigen.snapshot("chess")


def test_a_diff_has_a_witness_that_shows_it() -> None:
    slow = qigen.Rules.from_text(SLOW_ROOKS)
    witness = qigen.diff("chess", slow).witness
    assert witness is not None
    boards = [qigen.Board("chess", witness.fen), qigen.Board(slow, witness.fen)]
    for board in boards:
        for move in witness.moves:
            board.push(move)
    assert set(boards[0].legal_moves) != set(boards[1].legal_moves)


def test_an_error_carries_its_diagnostics_to_another_process() -> None:
    with pytest.raises(qigen.RulesError) as caught:
        qigen.Rules.from_ini("[mine:chess]\nmustCaptur = true", file="upload.ini")
    first = pickle.loads(pickle.dumps(caught.value)).diagnostics[0]
    assert (first.file, first.line) == ("upload.ini", 2)
    assert "mustCaptur" in first.message


def test_neither_a_name_nor_a_text_reaches_a_file(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    Path("slow.rules").write_text(SLOW_ROOKS)
    with pytest.raises(qigen.RulesError):
        qigen.Rules("slow.rules")
    with pytest.raises(qigen.RulesError):
        qigen.Rules.from_text("variant mine extends slow")
    with pytest.raises(FileNotFoundError):
        qigen.Rules.from_path("absent.rules")


def test_a_bad_game_does_not_hide_the_next(tmp_path: Path) -> None:
    path = tmp_path / "games.pgn"
    path.write_text('[Variant "Xiangqi"]\n\n1. 帅五进三 *\n\n[Variant "Xiangqi"]\n\n1. 炮二平五 *\n', encoding="gbk")
    with pytest.raises(qigen.RecordError, match="line 3"):
        list(qigen.read_records(path, encoding="gbk"))
    errors: list[qigen.RecordError] = []
    [game] = qigen.read_records(path, encoding="gbk", on_error=errors.append)
    assert (len(errors), game.line, game.mainline_moves()) == (1, 5, [qigen.Move.from_uci("h3e3")])


def test_deep_rules_load_and_play_on_a_small_stack() -> None:
    conditions = [f"condition nest{level + 1} = not nest{level}" for level in range(295)]
    text = "\n".join(
        ["variant deep extends chess", "condition nest0 = in check", *conditions, "forbid deep: not nest295"]
    )
    counts = []

    def work() -> None:
        rules = qigen.Rules.from_text(text)
        assert rules.explain() and rules.snapshot() and not rules.diff("chess").same
        counts.append(len(qigen.Board(rules).legal_moves))

    usual_size = threading.stack_size(512 * 1024)
    worker = threading.Thread(target=work)
    worker.start()
    threading.stack_size(usual_size)
    worker.join()
    assert counts == [20]


def test_other_threads_run_during_a_perft() -> None:
    # This thread runs again only once the other lets go of the GIL. If `perft` held it, the count would be there by then.
    board = qigen.Board()
    counts: list[int] = []
    worker = threading.Thread(target=counts.extend, args=[map(board.perft, [6])])
    worker.start()
    assert counts == []
    worker.join()
    assert counts == [119_060_324]
