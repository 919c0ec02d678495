//! What each group of options comes to in play. Fairy-Stockfish gives the same moves and results.

use super::{allows, fen, import, import_all, legal_moves, result};
use crate::run_in;

/// The option for a start in which each side may castle either way.
const CASTLES: &str = "startFen = r3k2r/p7/8/8/8/8/P7/R3K2R w KQkq - 0 1";

#[test]
fn a_pass_keeps_the_rights_to_castle() {
    let (folder, _) = import_all(&format!(
        "[royal:chess]\npass = true\n{CASTLES}\n[common:extinction]\nextinctionPieceTypes = k\npass = true\n{CASTLES}\n\
         [one-sided:chess]\npassBlack = true\n"
    ));
    assert!(allows(&folder, "royal", "e1e1 a7a6", "e1g1"));
    // Without a king, the piece on the lowest square passes.
    assert!(allows(&folder, "common", "a1a1 a7a6", "e1c1"));
    assert_eq!(result(&folder, "royal", "e1e1 e8e8"), "1/2-1/2");
    assert!(!allows(&folder, "one-sided", "", "e1e1") && allows(&folder, "one-sided", "e2e4", "e8e8"));
}

#[test]
fn beside_a_pseudo_royal_king_the_lowest_piece_passes() {
    let (folder, _) = import_all(&format!("[game:atomic]\npass = true\n{CASTLES}\n"));
    let is_pass = |mv: &String| mv[..2] == mv[2..];
    assert_eq!(legal_moves(&folder, "game", "").into_iter().filter(is_pass).collect::<Vec<_>>(), ["a1a1"]);
    assert_eq!(legal_moves(&folder, "game", "a1a1").into_iter().filter(is_pass).collect::<Vec<_>>(), ["a7a7"]);
}

#[test]
fn draw_odds_leave_a_drawn_race_drawn() {
    let (folder, _) = import_all(
        "[game:racingkings]\nmaterialCounting = blackdrawodds\nnMoveRule = 2\nstartFen = 8/k6K/8/8/8/8/8/8 w\n",
    );
    assert_eq!(result(&folder, "game", "h7h8 a7a8"), "1/2-1/2");
    assert_eq!(result(&folder, "game", "h7h6 a7a6 h6h5 a6a5"), "0-1");
}

#[test]
fn a_chase_loses_at_the_repetition_that_the_section_names() {
    let (folder, _) = import_all("[game:xiangqi]\nnFoldRule = 2\nstartFen = 5k3/9/9/c8/9/9/9/9/1R7/3K5 w\n");
    assert_eq!(result(&folder, "game", "b2a2 a7b7 a2b2 b7a7"), "0-1");
}

#[test]
fn checks_are_not_counted_without_a_true_king() {
    let (folder, run) =
        import_all("[game:atomic]\ncheckCounting = true\nstartFen = 4k3/8/8/8/8/8/8/R3K3 w - - 1+1 0 1\n");
    run.gives(0, "[game] checkCounting: Fairy-Stockfish counts only checks to a true king");
    assert_eq!(result(&folder, "game", "a1a8"), "*");
}

#[test]
fn only_the_first_of_several_kings_castles_or_forfeits() {
    let (folder, _) = import_all(
        "[game:threekings]\nextinctionPieceCount = 0\ncastling = true\nstartFen = 4k3/8/8/8/8/8/K7/4K2R w K\n",
    );
    assert!(allows(&folder, "game", "a2a1 e8d8", "e1g1"));
    assert!(!allows(&folder, "game", "e1e2 e8d8 e2e1 d8e8", "e1g1"));
}

#[test]
fn castling_may_win_or_be_on_opposite_wings() {
    let (folder, _) = import_all(&format!(
        "[wins:chess]\ncastlingWins = Kq\n{CASTLES}\n[apart:chess]\noppositeCastling = true\nstartFen = r3k2r/pppppppp/8/8/8/8/8/R3K2R w KQkq\n"
    ));
    assert_eq!(result(&folder, "wins", "e1g1"), "1-0");
    assert_eq!(result(&folder, "wins", "h1g1"), "0-1");
    assert_eq!(result(&folder, "wins", "a1b1 h8g8"), "*");
    assert!(allows(&folder, "apart", "e1g1", "e8c8") && !allows(&folder, "apart", "e1g1", "e8g8"));
}

#[test]
fn a_shuffled_game_has_its_setups_and_castles_onto_the_rook() {
    let (folder, run) = import_all(
        "[small:losalamos]\nchess960 = true\ncastling = true\ncastlingKingsideFile = e\ncastlingQueensideFile = b\n\
         startFen = rnqk1r/pppppp/6/6/PPPPPP/RNQK1R w KQkq\n\
         [uneven:chess]\nchess960 = true\nstartFen = rn2k3/8/8/8/8/8/8/4K2R w Kq\n",
    );
    // Five pieces in any order, with the king between the rooks: 5! / 2 / 3.
    assert_eq!(run_in(folder.path(), &["setups", "games/small.rules"]).out.lines().count(), 20);
    assert!(allows(&folder, "small", "", "d1f1"));
    run.gives(0, "[uneven] chess960: the start is not shuffled");
    assert!(allows(&folder, "uneven", "", "e1h1"));
}

#[test]
fn a_piece_is_gated_only_where_a_right_is_left() {
    let (folder, _) = import_all("[game:seirawan]\nstartFen = 4k3/8/8/8/8/8/8/1N2K1NR[H] w KB\n");
    let gating: Vec<String> = legal_moves(&folder, "game", "").into_iter().filter(|mv| mv.ends_with('h')).collect();
    for mv in ["b1c3h", "e1d1h", "h1h5h"] {
        assert!(gating.iter().any(|other| other == mv), "{mv}");
    }
    assert!(gating.iter().all(|mv| !mv.starts_with("g1")));
    assert!(!allows(&folder, "game", "b1c3 e8d8 c3b1 d8e8", "b1c3h"));
}

#[test]
fn facing_kings_part_or_the_points_decide() {
    let (folder, _) = import_all(
        "[game:chess]\nbikjangRule = true\npass = true\nmaterialCounting = janggi\nstartFen = 4k3/p7/8/8/8/8/8/R2K4 w\n",
    );
    assert!(allows(&folder, "game", "d1e1", "e8d8") && !allows(&folder, "game", "d1e1", "a7a6"));
    assert_eq!(result(&folder, "game", "d1e1 e8e8"), "1-0");
}

#[test]
fn a_count_goes_by_the_types_of_the_pieces() {
    // One rook must mate in 16 moves. A piece that merely moves like one has 64.
    let start = "startFen = 6k1/8/8/8/8/8/8/K6R w";
    let (folder, _) =
        import_all(&format!("[rook:chess]\ncountingRule = makruk\n{start}\n[other:rook]\ncustomPiece1 = r:R\n"));
    assert!(fen(&folder, "rook", "a1a2").ends_with("b - 32 6 1"));
    assert!(fen(&folder, "other", "a1a2").ends_with("b - 128 6 1"));
}

#[test]
fn a_diagonal_double_step_is_taken_en_passant() {
    let (folder, _) = import_all("[game:berolina]\nstartFen = 4k3/8/8/8/1p6/8/P7/4K3 w\n");
    assert!(fen(&folder, "game", "a2c4 b4b3").starts_with("4k3/8/8/8/8/1p6/8/4K3 w"));
    assert!(!allows(&folder, "game", "a2c4 e8d8 e1d1", "b4b3"));
}

#[test]
fn in_loop_chess_a_promoted_piece_stays_one_in_hand() {
    let (folder, _) = import_all("[game:loop]\nstartFen = 7r/P3k3/8/8/8/8/8/4K3 w\n");
    assert!(fen(&folder, "game", "a7a8q h8a8").starts_with("r7/4k3/8/8/8/8/8/4K3[q] w"));
}

#[test]
fn a_piece_may_be_dropped_turned_over_where_none_promotes() {
    let (folder, _) = import_all(
        "[game:minishogi]\ndropPromoted = true\nimmobilityIllegal = false\npromotionRegionWhite = -\npromotionRegionBlack = -\n\
         startFen = 4k/5/5/5/K4[S] w\n",
    );
    assert!(allows(&folder, "game", "", "+S@c3"));
}

#[test]
fn a_second_king_by_turning_over_does_not_answer_a_check() {
    let (folder, _) = import_all("[game:shoshogi]\nstartFen = k3r4/9/9/7E1/9/9/9/9/4K4 w\n");
    assert!(!allows(&folder, "game", "", "h6h7+"));
    // With two, neither is royal.
    assert!(allows(&folder, "game", "e1d1 a9a8 h6h7+ a8a9", "d1e1"));
}

#[test]
fn in_shatar_a_mate_needs_a_shak_and_no_knight_may_give_it() {
    let (folder, _) = import_all(
        "[rook:shatar]\nstartFen = 7k/6pp/8/8/8/8/8/KR6 w\n\
         [bishop:shatar]\nstartFen = 6bk/7p/8/8/8/8/8/K1B5 w\n\
         [knight:shatar]\nstartFen = 6rk/6pp/8/4N3/8/8/8/K7 w\n",
    );
    assert_eq!(result(&folder, "rook", "b1b8"), "1-0");
    assert_eq!(result(&folder, "bishop", "c1b2"), "1/2-1/2");
    assert_eq!(result(&folder, "knight", "e5f7"), "0-1");
}

#[test]
fn pieces_turn_to_stone() {
    let (folder, _) = import_all(
        "[stone:petrified]\nstartFen = r3k3/8/8/8/8/8/4p3/R3K3 w\n\
         [blast:nocheckatomic]\npetrifyBlastPieces = true\nstartFen = rn2k3/p7/8/8/8/8/8/R3K3 w\n",
    );
    assert!(fen(&folder, "stone", "a1a8").starts_with("*3k3/8/8/8/8/8/4p3/4K3 b"));
    assert!(!allows(&folder, "stone", "", "e1e2"));
    assert!(fen(&folder, "blast", "a1a7").starts_with("**2k3/8/8/8/8/8/8/4K3 b"));
}

#[test]
fn a_row_a_line_or_a_square_ends_the_game() {
    let (folder, _) = import_all(
        "[row]\nmaxRank = 4\nmaxFile = d\nimmobile = p\npieceDrops = true\nstartFen = 4/4/4/4[PPPPpppp] w\nconnectN = 3\n\
         [falling:row]\nenclosingDrop = top\nconnectValue = loss\n\
         [line:row]\nconnectN = 0\ncollinearN = 3\n[square:row]\nconnectN = 0\nconnectNxN = 2\n",
    );
    assert_eq!(result(&folder, "row", "P@b3 P@a1 P@c2 P@a2 P@d1"), "1-0");
    assert_eq!(result(&folder, "row", "P@a4 P@a1 P@c2 P@a2 P@d1"), "*");
    assert_eq!(result(&folder, "line", "P@a4 P@a1 P@c2 P@a2 P@d1"), "1-0");
    assert_eq!(legal_moves(&folder, "falling", "P@b1"), ["P@a1", "P@b2", "P@c1", "P@d1"]);
    assert_eq!(result(&folder, "falling", "P@b1 P@a1 P@b2 P@a2 P@b3"), "0-1");
    assert_eq!(result(&folder, "square", "P@b2 P@a1 P@b3 P@a2 P@c2 P@a3 P@c3"), "1-0");
}

#[test]
fn what_has_no_exact_form_is_refused_at_its_option() {
    for (parent, options, cause) in [
        ("isolation", "immobilityIllegal = true", "immobilityIllegal: it is not converted for a board with walls"),
        ("isolation", "wallOrMove = true", "wallOrMove: a wall in place of a move"),
        ("crazyhouse", "promotionPawnTypes = -", "promotionPawnTypes: Fairy-Stockfish would put a promoted pawn"),
        ("chess", "promotionPieceTypes = *", "promotionPieceTypes: Fairy-Stockfish cannot promote to `*`"),
        ("chess", "promotionPieceTypes = qk", "promotionPieceTypes: a promotion to a true king"),
        ("chess", "castlingKingPiece = q", "castlingKingPiece: Fairy-Stockfish lets no other piece castle"),
        ("janggi", "diagonalLines = a1 c3 a10 c8", "diagonalLines: the diagonal from a1 has a gap"),
        (
            "chess",
            "extinctionPseudoRoyal = true\nextinctionPieceTypes = p",
            "extinctionPseudoRoyal: a royal piece that promotes",
        ),
        ("coregal", "castlingRookPieces = rq", "castlingRookPieces: Fairy-Stockfish does not castle with a partner"),
        ("crazyhouse", "promotedPieceType = q:r", "promotedPieceType: a promoted pawn that turns over"),
        ("berolina", "sittuyinPromotion = true", "sittuyinPromotion: it is converted only where the predefined pawn"),
        ("kyotoshogi", "dropLoop = true", "dropLoop: it is not converted beside turned pieces"),
    ] {
        import(format!("[game:{parent}]\n{options}\n")).1.gives(1, &format!("variants.ini:2: [game] {cause}"));
    }
}
