//! The board of a FEN, whose plain tokens and other tokens are read in different ways.

use qigen_generated::{FenField, Position};

use crate::support::bundled;

#[test]
fn a_token_of_several_bytes_is_read_whole_wherever_it_stands() {
    for (game, board) in [
        ("crazyhouse", "N~3k2n~/p7/Q~7/q~7/2N~N~4/8/7P/7K[]"),
        ("grand", "k9/10/p9/9p/10/10/1P8/10/10/9K"),
        ("shogi", "+P3k3+p/9/1+P+P6/9/9/9/9/9/4K4[]"),
        ("alice", "|r3k2|r/8/1|p|p5/8/8/8/8/4K2|R"),
    ] {
        let fen = format!("{board} w");
        let written = Position::from_fen(bundled(game).fastest().clone(), &fen).unwrap().to_string();
        assert!(written.starts_with(&fen), "{written}");
    }
}

#[test]
fn a_wrong_board_gets_its_own_cause() {
    let overlong = format!("4k3/8/8/8/8/8/{}/4K3", "p".repeat(131_000));
    for (board, cause) in [
        ("4k3/8/8/8/8/8/44/4K3", "rank 2 (`44`) has 44 files, not 8"),
        ("4k3/8/8/8/8/8/P10/4K3", "rank 2 (`P10`) has 11 files, not 8"),
        ("4k3/8/8/8/8/8/P07/4K3", "`07` in rank 2 is no gap"),
        ("4k3/8/8/8/8/8/7Q'/4K3", "`Q'` on h2 is no piece"),
        ("4k3/8/8/8/8/8/7+/4K3", "`+` on h2 is no piece"),
        ("4k3/8/8/8/8/8/7*/4K3", "`*` marks a hole, and h2 is none"),
        ("4k3/8/8/8/8/8/8/4K3[P", "the `[` of the hands is not closed"),
        ("4k3/8/8/8/8/8/8/4K3[P]P", "the `[` of the hands is not closed"),
        ("4k3/8/8/8/8/8/8/4K3//", "has 8 ranks, not 10"),
        (&overlong, "has 131000 files, not 8"),
    ] {
        let error = Position::from_fen(bundled("crazyhouse").fastest().clone(), &format!("{board} w")).unwrap_err();
        assert!(error.field() == FenField::Board && error.cause().contains(cause), "{cause}: {error}");
    }
}
