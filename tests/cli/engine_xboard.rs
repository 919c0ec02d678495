//! `qigen engine` under XBoard's protocol, and how it describes a game that XBoard does not know. The helpers are in
//! `engine.rs`.

use super::{Talk, lines_of, script, script_with};
use crate::Run;

const MATE_IN_ONE: &str = "setboard 6k1/5ppp/8/8/8/8/8/R3K3 w Q - 0 1";
/// Moves that bring about the start position of chess for the third time.
const REPETITION: &str = "g1f3; g8f6; f3g1; f6g8; g1f3; g8f6; f3g1; f6g8";

/// Runs some commands in a new game, in which the engine plays neither side until `go`, and searches to depth 2.
fn game(variant: &str, commands: &str) -> Run {
    script(&format!("xboard; new; variant {variant}; force; sd 2; {commands}"))
}

#[test]
fn it_announces_its_features_and_games() {
    let run = script("xboard; protover 2; accepted ping; ping 7");
    for text in ["variants=\"normal,", ",fischerandom,", ",shogi,", ",q-xiangqi-flanking,", "feature done=1\npong 7\n"]
    {
        run.gives(0, text);
    }
    // With neither `normal` nor `fischerandom` on offer, XBoard takes the first.
    let run = script_with("variant own extends gardner", "xboard; protover 2");
    run.gives(0, "variants=\"own,");
    assert!(!run.out.contains("normal") && !run.out.contains("fischerandom"));
}

#[test]
fn it_plays_the_second_side_until_told_otherwise() {
    let run = script("xboard; new; sd 2; usermove e2e4; ping 1; force; remove; d2d4; ping 2; go; ping 3");
    let words: Vec<&str> = run.out.lines().map(|line| &line[..4]).collect();
    assert_eq!(words, ["move", "pong", "pong", "move", "pong"], "{}", run.out);
}

#[test]
fn it_shows_its_thinking_and_announces_a_mate() {
    let run = game("normal", &format!("post; {MATE_IN_ONE}; go"));
    // At depth 1, the score is XBoard's for a mate in one.
    assert!(run.out.starts_with("1 100001 "), "{}", run.out);
    run.gives(0, " a1a8\nmove a1a8\n1-0 {checkmate}\n");
    game("normal", &format!("{MATE_IN_ONE}; a1a8; go")).gives(0, "1-0 {checkmate}\n");
}

/// `computer` tells the engine that its opponent is another.
#[test]
fn against_an_engine_it_concedes_and_offers_but_does_not_claim() {
    assert_eq!(game("normal", &format!("computer; {MATE_IN_ONE}; go")).out, "move a1a8\n");
    assert_eq!(game("normal", &format!("computer; {MATE_IN_ONE}; a1a8; go")).out, "1-0 {checkmate}\n");
    game("normal", &format!("computer; {REPETITION}; go")).gives(0, "offer draw\nmove ");
    assert_eq!(game("normal", &format!("{REPETITION}; go")).out, "1/2-1/2 {repetition}\n");
    assert_eq!(game("normal", &format!("draw; ping 1; {REPETITION}; draw")).out, "pong 1\noffer draw\n");
}

#[test]
fn a_relay_of_moves_is_told_no_result_that_it_has_not_asked_for() {
    let rules = "variant own extends chess\nstart \"6k1/5ppp/8/8/8/8/8/R3K3 w\"";
    assert_eq!(script_with(rules, "xboard; new; level 0 0:0 0; time 80; otim 80; go").out, "move a1a8\n");
}

#[test]
fn a_declaration_is_claimed_by_the_side_that_wins_by_it() {
    let rules = "variant own extends minishogi\nclaim entered: to move and king on rank 2 -> win";
    assert_eq!(script_with(rules, "xboard; new; force; computer; a1b2; e4e3; go").out, "1-0 {entered}\n");
}

/// An empty output means that each move was accepted.
#[test]
fn moves_and_positions_are_in_xboard_s_forms() {
    let xiangqi = "setboard 3k5/R8/9/9/9/9/9/9/8R/2E1K3H w 0 1; go";
    assert!(lines_of(&game("xiangqi", xiangqi), "move ")[0].len() == "move i1i9".len());
    game("xiangqi", "h2e2; h9g7; h3e3").gives(0, "Illegal move (");
    assert_eq!(game("xiangqi", "h2e2; h9g7").out, "");
    assert_eq!(game("shogi", "c3c4; g7g6; b2h8=; g9h8; B@e5; undo; undo; undo; b2h8+").out, "");
    game("shogi", "setboard 4k4/9/4P4/9/9/9/9/9/4K4[G] w 0 1; go").gives(0, "move G@e8\n");
    game("fischerandom", "setboard 2rkr3/2p1p3/8/8/8/8/8/RK6 w A - 0 1; go").gives(0, "move O-O-O\n");
    assert_eq!(game("fischerandom", "setboard 4k3/8/8/8/8/8/8/6KR w H - 0 1; O-O").out, "");
}

#[test]
fn a_pass_comes_as_a_null_move_or_as_the_position_after_it() {
    let after_pass = "rnba1abnr/4k4/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/4K4/RNBA1ABNR b - - 1 1";
    game("janggi", "@@@@; @@@@; go").gives(0, "0-1 {double-pass}");
    game("janggi", &format!("playother; setboard {after_pass}")).gives(0, "move @@@@\n0-1 {double-pass}");
}

#[test]
fn an_unknown_game_is_described_to_xboard() {
    let rules = "variant own extends gardner
        piece warden W { walk: slide right\n leap: step 2 * forward + left, quiet }
        piece horse H { walk: step orthogonal then outward }
        piece cannon C { fire: hop orthogonal, capture }
        piece guard G { walk: step orthogonal, within ranks 1..2 }";
    let run = script_with(rules, "xboard; new; variant own");
    run.gives(0, ") 5x5+0_fairy rnbqk/ppppp/5/PPPPP/RNBQK w - - 0 1\n");
    // The second side's moves are mirrored, while XBoard would turn them round.
    run.gives(0, "piece W lfmNrR\npiece w rfmNlR\n");
    // Where XBoard cannot be told exactly when a piece captures, it is told that the piece gives no check.
    run.gives(0, "piece H& nN\npiece C& ctpR\npiece G& tW\n");

    game("shako", "").gives(0, "piece K& FWilO2irO2\n");
    game("shako", "").gives(0, "piece P& fleFfreFflcFfrcFfmWifmnD\n");
    game("minishogi", "").gives(0, "^P");
    game("minishogi", "").gives(0, " 5x5+5_crazyhouse rbsgk/4p/5/P4/KGSBR[-] w");
    game("glinski", "").gives(0, "tellusererror XBoard cannot show glinski, since its board is of hexagons");
}

#[test]
fn a_shuffled_start_stays_until_a_move_is_made() {
    let run = script("xboard; new; variant kingofthehill9_60; new; variant kingofthehill9_60");
    let setups = lines_of(&run, "setup");
    assert!(setups[0] == setups[1] && setups[0].ends_with(" w KQkq - 0 1"), "{setups:?}");
    let run = script(&format!("xboard{}", "; new; variant kingofthehill9_60; force; e2e4".repeat(6)));
    let setups = lines_of(&run, "setup");
    assert!(setups.iter().any(|&setup| setup != setups[0]), "{setups:?}");
}

#[test]
fn a_start_that_xboard_passes_on_keeps_the_rights_that_it_left_out() {
    let run = game(
        "kingofthehill9_60",
        "setboard bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w - - 0 1; f2f3; f7f6; f1f2; f8f7; O-O",
    );
    assert!(lines_of(&run, "Illegal").is_empty(), "{}", run.out);
}

#[test]
fn a_change_in_place_steps_aside_and_back() {
    let rules = "variant own extends gardner\nstart \"k4/5/5/P4/4K w\"\npiece pawn { rise: stay, becomes queen }";
    script_with(rules, "xboard; new; force; sd 1; go").gives(0, "move a2a1,\nmove a1a2q\n");
    // XBoard may pass the move on in this form.
    script_with(rules, "xboard; new; force; a2a2,a1b2; a5a4").gives(0, "in check from the queen on a2");
}

#[test]
fn the_user_is_told_when_xboard_loses_track() {
    game("nochecka_tomic", "g1f3; a7a6; f3e5; a6a5; e5d7").gives(0, "telluser XBoard cannot show all that e5d7 does");
}

#[test]
fn a_capture_on_the_way_is_a_move_of_two_legs() {
    let position = "setboard 4k3/8/8/q7/8/8/8/R3K3 w - - 0 1";
    game("rifle", &format!("{position}; go")).gives(0, "move a1a5,\nmove a5a1\n");
    assert!(!game("rifle", &format!("{position}; a1a5,a5a1; e8e7; a1a2")).out.contains("Illegal"));
    game("rifle", &format!("{position}; lift a1; put a5; lift a5"))
        .gives(0, "highlight 8/8/8/C7/8/8/8/8\nhighlight 8/8/8/8/8/8/8/R7\n");
}

#[test]
fn a_lifted_piece_s_moves_are_marked() {
    game("gardner", "lift b1").gives(0, "highlight 5/5/Y1Y2/5/5\n");
    let run = game("gardner", "setboard 4k/P4/5/5/4K w - - 0 1; lift a4; put a5");
    run.gives(0, "highlight M4/5/5/5/5\nchoice ");
}

#[test]
fn bad_commands_are_named() {
    let run =
        game("normal", "e2e5; undo; wibble; level 3; option Nonsense=1; setboard 8/8 w; e2e4; go; variant xianqi");
    for text in [
        "): e2e5\n",
        "Error (command not legal now): undo\n",
        "Error (unknown command): wibble\n",
        "): level 3\n",
        "Error (unknown option): option Nonsense=1\n",
        "tellusererror Illegal position: ",
        "Illegal move (the position is illegal): e2e4\n",
        "Error (the position is illegal): go\n",
        "tellusererror there is no variant `xianqi`",
    ] {
        run.gives(0, text);
    }
}

#[test]
fn thinking_can_be_cut_short_or_called_off() {
    let mut talk = Talk::start();
    talk.ask("xboard; new; st 9999; hard; go; ?", "move ");
    // It is pondering now.
    assert_eq!(talk.ask("ping 1", "pong"), ["pong 1"]);
    assert_eq!(talk.ask("new; st 9999; go; force; ping 2", "pong"), ["pong 2"]);
    talk.ask("hint", "Hint: ");
    talk.ask("go; quit", "move ");
    assert!(talk.child.wait().unwrap().success());
}

#[test]
fn analysis_follows_the_position_and_never_moves() {
    let mut talk = Talk::start();
    talk.ask(&format!("xboard; new; force; {MATE_IN_ONE}; analyze"), "3 100001 ");
    talk.ask("exclude a1a8; ping 1", "pong 1");
    assert!(!talk.ask("", " ")[0].contains("100001"));
    talk.ask("include all", " 100001 ");
    talk.ask("a1b1; g8h8", " b1b8");
    let rest = talk.ask("exit; ping 2", "pong 2");
    assert!(!rest.iter().any(|line| line.starts_with("move")), "{rest:?}");
}

#[test]
fn it_never_moves_after_it_was_told_not_to() {
    for commands in ["draw; force", "hint; easy; result 1/2-1/2 {agreed}"] {
        let run = script(&format!("xboard; new; st 100000; go; {commands}; ping 1"));
        assert!(run.out.ends_with("pong 1\n") && lines_of(&run, "move").is_empty(), "{}", run.out);
    }
}

#[test]
fn analysis_goes_on_after_a_bad_command() {
    let mut talk = Talk::start();
    talk.ask("xboard; new; force; analyze; undo", "Error");
    assert!(talk.output.next().unwrap().unwrap().starts_with(char::is_numeric));
}
