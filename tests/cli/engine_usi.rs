//! `qigen engine` under USI, the protocol of shogi's GUIs. The helpers are in `engine.rs`.

use super::{lines_of, script, script_with};

const MATE_IN_ONE: &str = "usi; position sfen 4k4/9/4P4/9/9/9/9/9/4K4 b G 1";

#[test]
fn it_plays_shogi_with_usi_s_squares() {
    let run = script(
        "usi; setoption name USI_Hash value 8; isready; usinewgame; position startpos moves 7g7f 3c3d; go perft 1",
    );
    for text in ["option name USI_Variant type combo default shogi ", "usiok\nreadyok\n", "8h2b+: 1", "8h2b: 1"] {
        run.gives(0, text);
    }
    script("usi; setoption name USI_Variant value minishogi; position startpos moves 5d5c; go perft 1")
        .gives(0, "1b1c: 1");
    script("usi; position startpos moves 7g7e").gives(0, "error: move 1: `7g7e`");
}

#[test]
fn it_mates_by_a_drop_and_resigns_when_mated() {
    script(&format!("{MATE_IN_ONE}; go btime 0 wtime 0 byoyomi 100")).gives(0, "bestmove G*5b\n");
    script(&format!("{MATE_IN_ONE} moves G*5b; go byoyomi 100")).gives(0, "score mate 0\nbestmove resign\n");
}

#[test]
fn a_mate_is_counted_in_plies() {
    script("usi; position sfen 9/4k4/9/4P4/9/9/9/9/4K4 b 2G 1; go depth 4").gives(0, "score mate 3 ");
}

#[test]
fn go_mate_answers_with_checkmate_and_no_move() {
    let run = script(&format!("{MATE_IN_ONE}; go mate 5000; position startpos; go mate infinite"));
    assert_eq!(lines_of(&run, "checkmate"), ["checkmate G*5b", "checkmate nomate"]);
    assert!(lines_of(&run, "bestmove").is_empty());
}

#[test]
fn it_declares_a_win_of_its_own_but_not_one_by_repetition() {
    let entering = "variant own extends minishogi\nclaim entered: to move and king on rank 2 -> win";
    let run = script_with(
        entering,
        "usi; position startpos moves 5e4d; go depth 1; position startpos moves 5e4d 1b1c; go depth 1",
    );
    let answers = lines_of(&run, "bestmove");
    assert!(answers[0] != "bestmove win" && answers[1] == "bestmove win", "{answers:?}");

    let repeating = "variant own extends minishogi\nclaim again before repetition: repeated 2 and to move -> win";
    let run = script_with(repeating, "usi; position startpos moves 5e4d 1a2b 4d5e 2b1a; go depth 1");
    run.gives(0, "info depth 1 ");
    assert!(!run.out.contains("bestmove win"));
}

#[test]
fn shogi_s_declaration_needs_its_points() {
    let answer = |hands| script(&format!("usi; position sfen 4K4/GGGGSSSS1/RB7/9/9/9/9/9/4k4 b {hands} 1; go depth 1"));
    // The first player needs 28 points, and has 18 on the board.
    answer("RB").gives(0, "bestmove win\n");
    answer("R4P").gives(0, "info depth 1 ");
}
