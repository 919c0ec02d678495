"""What the stand-in does where pyffish cannot be the judge. `tests/peers/against_pyffish.py` compares the rest."""

import inspect
from collections.abc import Callable
from pathlib import Path

import pyffish
import pytest

import qigen
from qigen import pyffish as sf

START = sf.start_fen("chess")


def test_it_has_every_function_and_constant() -> None:
    for name, value in vars(pyffish).items():
        if name.isupper():
            assert getattr(sf, name) == value
        elif inspect.isbuiltin(value):
            assert callable(getattr(sf, name))


def test_a_mate_by_a_dropped_pawn_is_no_move() -> None:
    moves = sf.legal_moves("shogi", "8k/6G2/9/7N1/9/9/9/9/K6R1[PG] w 0 1", [])
    assert "P@i8" not in moves
    assert "G@i8" in moves, "another piece may mate by a drop"
    assert "P@i7" in moves, "the pawn may be dropped where it does not mate"


def test_a_hand_of_bughouse_is_filled_from_outside() -> None:
    start, moves = sf.start_fen("bughouse"), ["e2e4", "d7d5", "e4d5"]
    assert sf.piece_to_partner("bughouse", start, moves) == "p"
    fen = sf.get_fen("bughouse", start, moves)
    assert "[]" in fen
    assert "N@e4" in sf.legal_moves("bughouse", fen.replace("[]", "[n]"), [])


def test_a_server_that_forbids_the_last_moves_gets_the_value_of_mate_or_stalemate() -> None:
    assert sf.game_result("chess", START, ["e2e4", "f7f5", "d1h5"]) == -sf.VALUE_MATE
    assert sf.game_result("chess", START, []) == sf.VALUE_DRAW
    assert sf.game_result("armageddon", "4k3/8/8/8/8/8/8/R3K3 w - - 100 90", []) == -sf.VALUE_MATE
    assert sf.game_result("xiangqi", sf.start_fen("xiangqi"), []) == -sf.VALUE_MATE


def test_the_fog_hides_what_no_piece_reaches() -> None:
    assert sf.get_fog_fen(START, "chess") == pyffish.get_fog_fen(START, "chess") != START


def test_a_game_that_is_taken_back_is_not_answered_from_memory() -> None:
    for moves in (["e2e4", "e7e5"], ["e2e4", "c7c5"], ["e2e4"], ["d2d4", "c7c5"], []):
        assert sf.get_fen("chess", START, moves) == pyffish.get_fen("chess", START, moves)


def test_a_faulty_section_keeps_only_itself_out(tmp_path: Path) -> None:
    path = tmp_path / "variants.ini"
    path.write_text("[faulty:chess]\nmaxRank = many\n\n[sound:chess]\ndoubleStep = false\n", encoding="utf-8-sig")
    with pytest.warns(qigen.RulesWarning, match="variants.ini:2:"):
        sf.set_option("VariantPath", str(path))
    assert len(sf.legal_moves("sound", START, [])) == 12
    with pytest.raises(qigen.RulesError, match="maxRank"):
        sf.start_fen("faulty")


def test_a_text_replaces_no_variant_until_that_is_unloaded() -> None:
    first, second = "variant upload extends chess", "variant upload extends xiangqi"
    assert sf.load_rules(first) == sf.load_rules(first) == "upload"
    for text in (second, "variant chess extends xiangqi"):
        with pytest.raises(qigen.RulesError, match="already"):
            sf.load_rules(text)
    assert sf.start_fen("upload") == sf.start_fen("chess") == START

    sf.unload_variant("upload")
    assert sf.start_fen(sf.load_rules(second)) == sf.start_fen("xiangqi")
    with pytest.raises(qigen.RulesError):
        sf.unload_variant("chess")


def test_an_illegal_move_is_no_capture() -> None:
    assert sf.is_capture("chess", START, [], "d1d7") is False


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: sf.start_fen("chesss"), "chesss"),
        (lambda: sf.legal_moves("chess", "nonsense", []), "FEN"),
        (lambda: sf.legal_moves("chess", START, ["e2e4", "e2e4"]), "Invalid move 'e2e4'"),
        (lambda: sf.get_san("chess", START, "e2e4", False, 99), "99"),
        (lambda: sf.set_option("Nonsense", 1), "Nonsense"),
    ],
)
def test_bad_input_is_a_value_error(call: Callable[[], object], cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        call()
    assert len(sf.legal_moves("chess", START, ["e2e4"])) == 20
