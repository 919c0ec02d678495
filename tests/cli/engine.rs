//! `qigen engine` under UCI and UCCI, and what the tests of its other protocols share.

#[path = "engine_usi.rs"]
mod usi;
#[path = "engine_xboard.rs"]
mod xboard;

use std::io::{BufRead, BufReader, Lines, Write};
use std::path::Path;
use std::process::{Child, ChildStdout};

use crate::{Run, command, feed, folder};

const MATE_IN_ONE: &str = "position fen 6k1/5ppp/8/8/8/8/8/R3K3 w Q";

/// Runs the engine on some commands, with `; ` between them. However slow the machine is, their work runs to its end.
fn script(lines: &str) -> Run {
    hurried_script(&format!("setoption name Batch value true; {lines}"))
}

/// Runs the engine on some commands without the option `Batch`, so that the end of the input cuts long work short.
fn hurried_script(lines: &str) -> Run {
    feed(command(Path::new("."), &["engine"]), format!("{}\n", lines.replace("; ", "\r\n")).as_bytes())
}

/// Runs the engine on some commands as [`hurried_script`] does, with a file of these rules on its command line.
fn script_with(rules: &str, lines: &str) -> Run {
    let folder = folder(&[("own.rules", rules)]);
    feed(command(folder.path(), &["engine", "own.rules"]), format!("{}\n", lines.replace("; ", "\n")).as_bytes())
}

/// The lines of a run's output that begin with `start`.
fn lines_of<'a>(run: &'a Run, start: &str) -> Vec<&'a str> {
    run.out.lines().filter(|line| line.starts_with(start)).collect()
}

/// The word after a key in a line, such as the number after `depth`.
fn field<'a>(line: &'a str, key: &str) -> &'a str {
    line.split(' ').skip_while(|&word| word != key).nth(1).unwrap_or_else(|| panic!("no `{key}` in `{line}`"))
}

/// An engine whose input stays open, as under a GUI.
struct Talk {
    child: Child,
    output: Lines<BufReader<ChildStdout>>,
}

impl Talk {
    fn start() -> Self {
        let mut child = command(Path::new("."), &["engine"]).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap()).lines();
        Self { child, output }
    }

    /// Sends commands, with `; ` between them. Returns the lines of the answer, up to the first that holds `end`.
    #[track_caller]
    fn ask(&mut self, commands: &str, end: &str) -> Vec<String> {
        writeln!(self.child.stdin.as_ref().unwrap(), "{}", commands.replace("; ", "\n")).unwrap();
        let mut lines: Vec<String> = Vec::new();
        while lines.last().is_none_or(|line| !line.contains(end)) {
            lines.push(self.output.next().unwrap_or_else(|| panic!("no `{end}` in {lines:?}")).unwrap());
        }
        lines
    }
}

#[test]
fn it_names_its_variants_and_counts_moves() {
    script("uci").gives(0, "option name UCI_Variant type combo default chess var 3check");
    script("uci; position startpos; go perft 3").gives(0, "Nodes searched: 8902");
    script("setoption name UCI_Variant value xiangqi; position startpos moves h3e3; go perft 1").gives(0, "h10g8: 1");
    script("setoption name RuleFile value variants/xiangqi/janggi.rules; isready; go perft 2")
        .gives(0, "Nodes searched: 1024");
}

#[test]
fn it_finds_a_mate_and_says_when_there_is_no_move() {
    let position = MATE_IN_ONE;
    for limit in
        ["depth 3", "nodes 500", "mate 1", "movetime 60000", "wtime 9000000 btime 1 winc 10 binc 0 movestogo 3"]
    {
        let run = script(&format!("{position}; go {limit}"));
        run.gives(0, "score mate 1 ");
        run.gives(0, "bestmove a1a8\n");
    }
    script(&format!("{position}; go depth 2 searchmoves e1c1")).gives(0, "bestmove e1c1");
    script(&format!("setoption name UCI_Chess960 value true; {position}; go searchmoves e1a1 depth 2"))
        .gives(0, "bestmove e1a1");
    script(&format!("{position} moves a1a8; go depth 2")).gives(0, "bestmove (none)");
}

#[test]
fn it_plays_on_past_a_claim_and_on_an_empty_clock() {
    script("position fen k7/8/1K6/8/8/8/8/8 b - - 120 90; go wtime -5 btime -5").gives(0, "bestmove a8b8");
}

#[test]
fn ucci_counts_ranks_from_zero() {
    let run = script("ucci; setoption usemillisec true; position startpos moves h2e2; go perft 1; quit");
    for text in ["ucciok", "option usemillisec type check", "h9g7: 1", "bye"] {
        run.gives(0, text);
    }
    let position = "ucci; position fen 3k5/9/9/9/9/9/9/9/9/5K3 w - - 0 1";
    script(&format!("{position}; banmoves f0e0; go time 1 increment 0")).gives(0, "bestmove f0f1");
    script(&format!("{position}; banmoves f0e0 f0f1; go depth 2")).gives(0, "nobestmove");
}

#[test]
fn a_bad_command_is_named_and_no_stale_position_is_searched() {
    let run = script(
        "position startpos moves e2e5; go depth 1; setoption name Nonsense value 1; position startpos; go depth x; go depth 1",
    );
    for text in [
        "move 1: `e2e5` cannot be played",
        "there is no position",
        "no option `Nonsense`",
        "`depth` needs a whole number",
    ] {
        run.gives(0, text);
    }
    let [without_position, with_bad_depth, well_formed] = lines_of(&run, "bestmove")[..] else {
        panic!("each `go` must have one answer:\n{}", run.out)
    };
    assert!(without_position.ends_with("(none)"), "{without_position}");
    assert!(with_bad_depth.ends_with("(none)"), "{with_bad_depth}");
    assert!(!well_formed.ends_with("(none)"), "{well_formed}");
    script("setoption name UCI_Variant value xianqi; isready").gives(0, "did you mean `xiangqi`?\nreadyok");
    script("setoption name RuleFile value README.md").gives(0, "info string error: README.md:");
}

#[test]
fn an_open_ended_search_answers_only_when_told_to() {
    let mut talk = Talk::start();
    for (go, release) in [("go infinite", "stop"), ("go ponder wtime 50 btime 50", "ponderhit")] {
        for (position, sign) in [("position startpos", "depth 2"), (MATE_IN_ONE, "depth 3 score mate 1")] {
            // The search is under way, or even has its mate, but must keep its move to itself.
            let early = [talk.ask(&format!("{position}; {go}"), sign), talk.ask("isready", "readyok")].concat();
            assert!(!early.iter().any(|line| line.starts_with("bestmove")), "{early:?}");
            talk.ask(release, "bestmove");
        }
    }
    talk.ask("go infinite; quit", "bestmove");
    assert!(talk.child.wait().unwrap().success());
}

#[test]
fn depth_one_is_finished_and_reported_under_any_limit() {
    for limit in ["wtime 800 btime 800", "wtime 0 btime 0", "movetime 0", "nodes 1", "infinite; stop"] {
        let run = script(&format!("{MATE_IN_ONE}; go {limit}"));
        run.gives(0, "info depth 1 score mate 1 ");
        run.gives(0, "bestmove a1a8\n");
    }
}

#[test]
fn a_finished_game_has_a_score() {
    script(&format!("{MATE_IN_ONE} moves a1a8; go wtime 100"))
        .gives(0, "the game is over: 1-0 (checkmate)\ninfo depth 0 score mate 0\nbestmove (none)\n");
    script("position fen k7/2Q5/1K6/8/8/8/8/8 b; go depth 3").gives(0, "info depth 0 score cp 0\nbestmove (none)\n");
    script("ucci; position fen R2k5/R8/9/9/9/9/9/9/9/4K4 b; go depth 3").gives(0, "depth 0 score -30000\nnobestmove\n");
}

#[test]
fn a_win_by_a_claim_is_scored_as_a_mate() {
    let rules = "variant own extends chess\nclaim advanced: pawn on rank 4 -> win";
    script_with(rules, "go depth 2").gives(0, "info depth 2 score mate 1 ");
}

#[test]
fn unknown_words_are_skipped_and_any_white_space_parts_words() {
    for go in [
        "go wibble 7 depth 2",
        "go\tdepth \t 2 wibble",
        "wibble go depth 2",
        "go searchmoves a1a8 wibble h1h9 depth 2",
        "go wtime 900.5 btime soon",
        "setoption \t name  Move\tOverhead   value\t10; go depth 2",
        "position wibble startpos\rposition  fen  6k1/5ppp/8/8/8/8/8/R3K3\tw  moves\rgo depth 2",
    ] {
        let run = script(&format!("{MATE_IN_ONE}; {go}"));
        run.gives(0, "bestmove a1a8\n");
        assert!(!run.out.contains("error"), "{go}: {}", run.out);
    }
}

#[test]
fn it_takes_what_fairyground_and_match_runners_send() {
    let ucci = "ucci; setoption usebook false; setoption UCCI_Variant minixiangqi; uccinewgame; position startpos";
    let run = script(&format!("{ucci}; go perft 1; go time 100 increment 0 oppotime 100 oppoincrement 0"));
    run.gives(0, "Nodes searched: 19");
    assert!(!run.out.contains("info string") && lines_of(&run, "bestmove").len() == 1, "{}", run.out);

    let options =
        "setoption name Threads value 4; setoption name clear hash; setoption name UCI_AnalyseMode value true";
    let run = script(&format!("{options}; position startpos moves; go wtime 100 btime 100 byoyomi 10"));
    assert!(!run.out.contains("info string") && lines_of(&run, "bestmove").len() == 1, "{}", run.out);

    script("ucicyclone; uci; startpos moves h2e2; go perft 1").gives(0, "h9g7: 1");
}

#[test]
fn a_position_that_goes_on_from_the_last_is_the_same_as_a_new_one() {
    let lines = ["e2e4", "e2e4 e7e5", "e2e4 e7e5 e1e3", "e2e4 e7e5 g1f3", "e2e4 c7c5", "e2e4"];
    let commands = lines.map(|moves| format!("position startpos moves {moves}; d"));
    let apart: String = commands.iter().map(|command| script(command).out).collect();
    assert_eq!(script(&commands.join("; ")).out, apart);
}

#[test]
fn stop_and_quit_and_the_end_of_input_end_any_work() {
    let mut talk = Talk::start();
    talk.ask("go perft 30; stop", "the perft was stopped");
    talk.ask("go depth 100; stop", "bestmove");
    talk.ask("go movetime 99999999; setoption name Hash value 1; stop", "bestmove");
    // Its input is still open.
    talk.ask("go nodes 999999999999; quit", "bestmove");
    assert!(talk.child.wait().unwrap().success());

    let run = hurried_script("go perft 30");
    run.gives(0, "the perft was stopped");
    assert!(!run.out.contains("Nodes searched"));
    hurried_script("go depth 100").gives(0, "info string stopped before its limit");
    script("go depth 100; ucinewgame; stop; go perft 30; isready; stop").gives(0, "the perft was stopped");
}

#[test]
fn short_work_is_finished_although_quit_is_waiting() {
    let run =
        hurried_script("go perft 3; isready; go depth 4; position startpos moves e2e4; go depth 3; quit; go perft 1");
    run.gives(0, "Nodes searched: 8902\n\nreadyok\n");
    let depths: Vec<&str> = lines_of(&run, "info").into_iter().map(|line| field(line, "depth")).collect();
    assert_eq!(depths.concat(), "1234123");
    assert_eq!(lines_of(&run, "Nodes").len(), 1);
}

#[test]
fn in_batch_mode_long_work_is_finished_too() {
    let run = script("setoption name Batch value true; go movetime 1300; quit");
    assert!(lines_of(&run, "bestmove").len() == 1 && !run.out.contains("before its limit"), "{}", run.out);
}

/// The shell caps the engine's memory at about a gigabyte.
#[test]
#[cfg(target_os = "linux")]
fn a_hash_that_cannot_be_had_is_an_error() {
    let mut capped = std::process::Command::new("sh");
    capped.args(["-c", r#"ulimit -v 1000000 && exec "$0" engine"#, env!("CARGO_BIN_EXE_qigen")]);
    capped.stdin(std::process::Stdio::piped()).stdout(std::process::Stdio::piped());
    let run = feed(capped, format!("setoption name Hash value 4096\n{MATE_IN_ONE}\ngo depth 2\n").as_bytes());
    run.gives(0, "error: the system has no memory for a Hash of 4096 MB");
    run.gives(0, "bestmove a1a8");
}

#[test]
fn multipv_gives_the_best_moves_in_order() {
    let run = script("setoption name MultiPV value 3; position fen 7k/8/8/2q1r3/3P4/8/8/K7 w; go depth 3");
    let last = lines_of(&run, "info depth 3 ");
    assert_eq!(last.iter().map(|line| field(line, "multipv")).collect::<Vec<_>>(), ["1", "2", "3"]);
    assert_eq!([field(last[0], "pv"), field(last[1], "pv")], ["d4c5", "d4e5"]);
    run.gives(0, "bestmove d4c5");
    // There are no more lines than moves.
    let run = script("setoption name MultiPV value 500; go depth 2");
    assert_eq!(lines_of(&run, "info depth 2 ").len(), 20);
}

#[test]
fn a_low_skill_varies_its_moves_but_takes_a_mate() {
    let run = script(&format!("setoption name Skill Level value 0{}", "; go depth 9".repeat(30)));
    assert!(lines_of(&run, "info depth 2").is_empty());
    let moves = lines_of(&run, "bestmove");
    assert!(moves.iter().any(|&line| line != moves[0]), "{moves:?}");
    let run = script(&format!("setoption name Skill Level value 0; {MATE_IN_ONE}{}", "; go depth 9".repeat(10)));
    assert_eq!(lines_of(&run, "bestmove"), ["bestmove a1a8"; 10]);
}

#[test]
fn a_slip_that_would_change_the_game_is_not_skipped() {
    script("position startpos e2e4; go depth 1").gives(0, "there is no position: `moves` must stand before `e2e4`");
    script("ucci; setoption RuleFiel own.rules").gives(0, "there is no option `RuleFiel`");
    script("ucci; position startpos moves h2h8").gives(0, "move 1: `h2h8`, with ranks from 1: `h3h9` cannot be played");
}
