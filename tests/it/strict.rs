//! The strict reading of a FEN, which refuses some positions that the usual reading accepts but no game can reach.

use qigen_runtime::{FenField, Position};

use crate::support::{BUNDLED, bundled, in_parallel, random_game};

#[test]
fn what_the_board_does_not_bear_out_is_refused() {
    for (name, fen, field, cause) in [
        ("chess", "8/8/8/8/8/8/8/4K3 w", FenField::Position, "black has no king"),
        ("shogi", "4k4/9/9/9/9/9/9/9/9[G] w", FenField::Position, "has no king"),
        ("horde", "4k3/8/8/8/8/8/P7/4K3 w", FenField::Position, "white has a king"),
        ("placement", "4k3/8/8/8/8/8/8/4K3[K] w", FenField::Position, "with those in hand"),
        ("xiangqi", "4k4/9/9/9/9/9/9/9/9/K8 w", FenField::Position, "cannot stand on a1"),
        ("xiangqi", "4k4/9/9/9/9/9/9/9/9/4K4 b", FenField::Position, "flying-general"),
        ("racingkings", "8/8/8/8/8/8/k6R/7K b", FenField::Position, "forbids"),
        ("chess", "4k3/8/8/8/8/8/8/4K3 w K", FenField::Rights, "`K` names no piece"),
        ("chess", "4k3/8/8/8/8/8/8/R2K4 w Q", FenField::Rights, "on d1 not to have moved"),
        ("chess", "4k3/8/8/8/8/8/8/4K1R1 w K", FenField::Rights, "on g1 not to have moved"),
        ("chess", "4k3/8/8/8/8/8/4K3/7R w H", FenField::Rights, "`H` names no piece"),
        ("chess960", "4k3/8/8/8/8/8/8/1N2K3 w B", FenField::Rights, "`B` names no piece"),
        ("seirawan", "4k3/8/8/8/8/8/8/2N1K3[E] w C", FenField::Rights, "on c1 not to have moved"),
        ("xiangqi", "3k5/9/9/9/9/9/9/9/9/4K4 w KQkq", FenField::Rights, "no use for `KQkq`"),
        ("chess", "4k3/8/8/8/8/8/8/4K3 w - e6", FenField::EnPassant, "can have passed e6"),
        ("chess", "4k3/4p3/8/4p3/8/8/8/4K3 w - e6", FenField::EnPassant, "can have passed e6"),
        ("chess", "4k3/8/8/4r3/8/8/8/3K4 w - e6", FenField::EnPassant, "can have passed e6"),
        ("chess", "4k3/8/8/8/4P3/8/8/4K3 w - e3", FenField::EnPassant, "can have passed e3"),
        ("xiangqi", "3k5/9/9/9/9/9/9/9/9/4K4 w - e6", FenField::EnPassant, "no use for `e6`"),
    ] {
        for variant in bundled(name).both() {
            assert!(Position::from_fen(variant.clone(), fen).is_ok(), "{fen}");
            let error = Position::from_fen_strict(variant, fen).expect_err(fen);
            assert!(error.field() == field && error.cause().contains(cause), "{fen}: {error}");
        }
    }
}

#[test]
fn what_other_programs_write_is_accepted() {
    for (name, fen) in [
        ("chess", "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1"),
        ("chess", "r3k2r/8/8/8/8/8/8/R3K2R w HAha - 0 1"),
        ("chess960", "1r2k1r1/8/8/8/8/8/8/1R2K1R1 w KQkq - 0 1"),
        ("manchu", "m1bakab1r/9/9/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1"),
        ("shogi", "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b 2Pb 1"),
    ] {
        let variant = bundled(name).fastest();
        assert_eq!(Position::from_fen_strict(variant.clone(), fen), Position::from_fen(variant.clone(), fen), "{fen}");
        assert!(Position::from_fen(variant.clone(), fen).is_ok(), "{fen}");
    }
}

#[test]
fn each_position_of_a_game_that_goes_on_is_accepted() {
    in_parallel(&BUNDLED, |game| {
        let positions = (0..game.scaled(3) as u64).flat_map(|seed| random_game(game.fastest(), seed, 120));
        for fen in positions.filter(|position| position.count_moves() > 0).map(|position| position.to_string()) {
            let read = Position::from_fen_strict(game.fastest().clone(), &fen);
            assert!(read.is_ok(), "{} {fen}: {}", game.name, read.unwrap_err());
        }
    });
}
