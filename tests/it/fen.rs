//! The parts of a FEN that can be read in more than one way: the board's tokens, and the counters.

use qigen_generated::{FenField, Position};

use crate::support::{bundled, load, text};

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
        ("4k3/8/8/8/8/8/8/4K3[P", "the field must end with `]`"),
        ("4k3/8/8/8/8/8/8/4K3[P]P", "the field must end with `]`"),
        ("4k3/8/8/8/8/8/8/4K3//", "has 8 ranks, not 10"),
        (&overlong, "has 131000 files, not 8"),
    ] {
        let error = Position::from_fen(bundled("crazyhouse").fastest().clone(), &format!("{board} w")).unwrap_err();
        assert!(error.field() == FenField::Board && error.cause().contains(cause), "{cause}: {error}");
    }
}

#[test]
fn counters_of_both_sorts_are_read_as_they_are_written() {
    let rules = "variant sample extends gardner\nformat 2\ncounter kills = 0 per side\ncounter heat in field 4";
    let game = load(&text(rules));
    let board = "rnbqk/ppppp/5/PPPPP/RNBQK w -";
    let read = |fields: &str| Position::from_fen(game.clone(), &format!("{board} {fields}")).unwrap().to_string();
    // After the rights come `heat` (`-` while it is 0), each side's `kills`, the clock and the move number.
    for fields in ["7 2+1 5 3", "- 2+1 5 3"] {
        assert_eq!(read(fields), format!("{board} {fields}"));
    }
    // A shared counter is also read after the pair, but is written in its own field.
    assert_eq!(read("- 2+1 7 5 3"), format!("{board} 7 2+1 5 3"));
}

#[test]
fn a_counter_cannot_have_run_down_further_than_it_began() {
    let board = "4k3/8/8/8/8/8/8/4K3 w - -";
    let read = |used: &str| Position::from_fen(bundled("3check").fastest().clone(), &format!("{board} 0 1 {used}"));
    // Lichess appends the checks that have been given. Of three each, `+1+2` leaves `2+1`.
    assert_eq!(read("+1+2").unwrap().to_string(), format!("{board} 2+1 0 1"));
    assert!(read("+4+0").unwrap_err().cause().contains("`+4+0` takes more from a counter than the 3"));
}

#[test]
fn rights_that_a_game_has_no_use_for_are_ignored() {
    let read = |fields: &str| {
        Position::from_fen(bundled("shatranj").fastest().clone(), &format!("r3k3/8/8/8/8/8/8/4K2R w {fields}"))
    };
    assert_eq!(read("KQkq e6 3 9").unwrap().to_string(), "r3k3/8/8/8/8/8/8/4K2R w - - 3 9");
    assert_eq!(read("Z").unwrap_err().field(), FenField::Rights);
    assert_eq!(read("- e9").unwrap_err().field(), FenField::EnPassant);
}
