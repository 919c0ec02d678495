//! `qigen referee`: where it gets its rules, how long it keeps them, and the keys of its questions and answers.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdout};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{command, folder};

/// A referee that stays open, as a server keeps one.
struct Referee {
    child: Child,
    answers: BufReader<ChildStdout>,
}

impl Referee {
    fn start(folder: &TempDir, options: &[&str]) -> Self {
        let mut child = command(folder.path(), &[&["referee"], options].concat()).spawn().unwrap();
        Self { answers: BufReader::new(child.stdout.take().unwrap()), child }
    }

    /// Sends one question, and waits for its answer.
    fn ask(&mut self, question: Value) -> Value {
        writeln!(self.child.stdin.as_ref().unwrap(), "{question}").unwrap();
        let mut line = String::new();
        self.answers.read_line(&mut line).unwrap();
        serde_json::from_str(&line).unwrap()
    }

    /// How many legal moves the answer to a question has. It must be no error.
    #[track_caller]
    fn moves(&mut self, question: Value) -> usize {
        let answer = self.ask(question);
        answer["legal"].as_array().unwrap_or_else(|| panic!("{answer}")).len()
    }

    /// The error that must be the answer to a question.
    #[track_caller]
    fn error(&mut self, question: Value) -> String {
        let answer = self.ask(question);
        answer["error"].as_str().unwrap_or_else(|| panic!("{answer}")).to_owned()
    }

    /// Ends the referee, and returns the name of each file that it loaded, once for each load.
    ///
    /// Those files must extend one that hides a bundled game, since it is the note about that which shows a load.
    fn loads(mut self) -> Vec<String> {
        drop(self.child.stdin.take());
        let mut notes = String::new();
        self.child.stderr.take().unwrap().read_to_string(&mut notes).unwrap();
        let places = notes.lines().filter_map(|line| line.trim().strip_prefix("--> ")?.split_once(".rules:"));
        places.map(|(path, _)| Path::new(path).file_name().unwrap().to_str().unwrap().to_owned()).collect()
    }
}

impl Drop for Referee {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// The text of a game with as many first moves as its one piece has reach, up to 7. So a count of moves tells which
/// text the referee is using. All reaches up to 9 give texts of one length.
fn game_with_reach(name: &str, reach: usize) -> String {
    format!(
        "variant {name}\nboard 8x8 squares\nstart \"7r/8/8/8/8/8/8/R7\"\npiece runner R {{ run: slide 1..{reach} forward }}\n"
    )
}

fn child(name: &str, parent: &str) -> String {
    format!("variant {name} extends {parent}\n")
}

/// Changes a file so that only its content tells: its length and its time of modification stay.
fn edit(folder: &TempDir, name: &str, text: &str) {
    let path = folder.path().join(name);
    let old = fs::metadata(&path).unwrap();
    assert_eq!(old.len(), text.len() as u64);
    fs::write(&path, text).unwrap();
    File::options().write(true).open(&path).unwrap().set_modified(old.modified().unwrap()).unwrap();
}

#[test]
fn rules_may_come_as_text() {
    let folder = folder(&[]);
    let mut referee = Referee::start(&folder, &[]);
    assert_eq!(referee.moves(json!({ "rules": game_with_reach("mine", 2) })), 2);
    assert_eq!(referee.moves(json!({ "rules": game_with_reach("mine", 3), "variant": null })), 3);
    assert_eq!(referee.moves(json!({ "rules": game_with_reach("xiangqi", 4) })), 4);
    assert_eq!(referee.moves(json!({ "variant": "xiangqi" })), 44);
    assert_eq!(
        referee.ask(json!({ "rules": child("mine", "xiangqi"), "moves": ["C2=5"], "notation": "wxf", "id": 7 })),
        referee.ask(json!({ "variant": "xiangqi", "moves": ["h3e3"], "notation": "wxf", "id": 7 })),
    );
}

#[test]
fn an_error_in_a_text_has_its_line_and_column() {
    let folder = folder(&[]);
    let mut referee = Referee::start(&folder, &[]);
    let error = referee.error(json!({ "rules": game_with_reach("mine", 2).replace("forward", "forwards") }));
    assert!(error.starts_with("rules:4:34: ") && error.contains("`forwards`"), "{error}");
    assert_eq!(referee.error(json!({ "rules": 3 })), "`rules` must be a string, not 3");
    assert!(referee.error(json!({ "rules": "" })).starts_with("rules:1:1: "));
    assert!(referee.error(json!({})).contains("`variant` is missing"));
    assert_eq!(referee.error(json!({ "rule": "" })), "unknown key `rule`; did you mean `rules`?");
}

#[test]
fn a_text_reads_no_file_but_those_under_rules() {
    let folder =
        folder(&[("open/base.rules", &game_with_reach("base", 5)), ("secret.rules", &game_with_reach("secret", 6))]);
    let mut referee = Referee::start(&folder, &["--rules", "open"]);
    assert_eq!(referee.moves(json!({ "rules": child("mine", "base") })), 5);
    assert!(referee.error(json!({ "rules": child("mine", "secret") })).ends_with("there is no variant `secret`"));
    let whole = folder.path().join("secret.rules").display().to_string().replace('\\', "/");
    for path in ["secret.rules", "open/../secret.rules", "absent.rules", &whole] {
        let error = referee.error(json!({ "rules": child("mine", &format!("\"{path}\"")) }));
        assert!(error.ends_with("is not among the files that may be read here"), "{error}");
    }
}

#[test]
fn beside_variant_the_key_rules_is_the_caller_s_own() {
    let folder = folder(&[]);
    let mut referee = Referee::start(&folder, &[]);
    for own in [json!("asian"), json!("variant rules apply"), json!({ "clock": 5 }), json!(1), json!(null)] {
        assert_eq!(referee.moves(json!({ "variant": "xiangqi", "rules": own })), 44);
    }
    assert_eq!(referee.moves(json!({ "variant": "xiangqi", "rule": "a", "ruleset": "b" })), 44);
    let both = json!({ "variant": "xiangqi", "rules": game_with_reach("mine", 2) });
    assert_eq!(referee.moves(both), 44);
}

#[test]
fn a_changed_file_or_parent_is_noticed() {
    let folder =
        folder(&[("games/base.rules", &game_with_reach("base", 2)), ("games/mine.rules", &child("mine", "base"))]);
    let mut referee = Referee::start(&folder, &["--rules", "games"]);
    let questions = [
        json!({ "variant": "games/base.rules" }),
        json!({ "variant": "games/mine.rules" }),
        json!({ "variant": "mine" }),
        json!({ "rules": child("text", "mine") }),
    ];
    for reach in 2..5 {
        edit(&folder, "games/base.rules", &game_with_reach("base", reach));
        assert_eq!(questions.clone().map(|question| referee.moves(question)), [reach; 4]);
    }

    edit(&folder, "games/base.rules", &game_with_reach("base", 2).replace("forward", "forwerd"));
    assert!(referee.error(json!({ "variant": "mine" })).contains("base.rules:4:34: "));
    fs::remove_file(folder.path().join("games/base.rules")).unwrap();
    assert_eq!(referee.error(json!({ "variant": "games/base.rules" })), "there is no rule file games/base.rules");
    fs::write(folder.path().join("games/moved.rules"), game_with_reach("base", 7)).unwrap();
    assert_eq!(referee.moves(json!({ "variant": "mine" })), 7);
}

#[test]
fn all_spellings_of_a_path_are_loaded_once() {
    // A byte-order mark makes the file's bytes differ from its text, which is no change.
    let marked = format!("\u{feff}{}", child("mine", "chess"));
    let folder = folder(&[("games/chess.rules", &game_with_reach("chess", 3)), ("games/mine.rules", &marked)]);
    let mut referee = Referee::start(&folder, &["--rules", "games"]);
    let whole = folder.path().join("games/mine.rules");
    let paths = ["games/mine.rules", "./games//mine.rules", "games/../games/mine.rules", whole.to_str().unwrap()];
    for variant in paths.into_iter().chain(["mine", "games/mine.rules"]) {
        assert_eq!(referee.moves(json!({ "variant": variant })), 3);
    }
    assert_eq!(referee.loads(), ["mine"]);
}

#[test]
fn the_game_that_was_used_longest_ago_goes_first() {
    // Each has 130,000 routes, which take 9 MiB.
    let large = "variant chess\nboard 16x16 squares\nstart \"j15/16/16/16/16/16/16/16/16/16/16/16/16/16/16/J15\"\n\
                 piece jumper J { leap: jump empty }";
    let [a, b, c] = ["a", "b", "c"].map(|name| child(name, "chess"));
    let folder = folder(&[("chess.rules", large), ("a.rules", &a), ("b.rules", &b), ("c.rules", &c)]);
    let loads = |options: &[&str]| {
        let mut referee = Referee::start(&folder, options);
        for name in ["a", "a", "b", "a", "c", "a", "b"] {
            assert_eq!(referee.moves(json!({ "variant": format!("{name}.rules") })), 254);
        }
        referee.loads()
    };
    // The usual cache holds all three, one of 25 MiB holds two, and the least holds only the latest.
    assert_eq!(loads(&[]), ["a", "b", "c"]);
    assert_eq!(loads(&["--cache", "25"]), ["a", "b", "c", "b"]);
    assert_eq!(loads(&["--cache", "0"]), ["a", "b", "a", "c", "a", "b"]);
}

#[test]
fn an_automatic_claim_is_told_from_one_that_a_player_makes() {
    let mut referee = Referee::start(&TempDir::new().unwrap(), &[]);
    let mut after = |rounds| {
        let moves = ["g1f3", "g8f6", "f3g1", "f6g8"].repeat(rounds);
        let outcome = &referee.ask(json!({ "variant": "chess", "moves": moves }))["outcome"];
        json!({ "reason": outcome["reason"], "final": outcome["final"], "automatic": outcome["automatic"] })
    };
    assert_eq!(after(3), json!({ "reason": "repetition", "final": false, "automatic": false }));
    assert_eq!(after(4), json!({ "reason": "fivefold-repetition", "final": false, "automatic": true }));
}

#[test]
fn each_side_is_told_whether_it_can_win() {
    let mut referee = Referee::start(&TempDir::new().unwrap(), &[]);
    for (variant, fen, sides_that_can_win) in [
        ("chess", "4k3/8/8/8/8/8/4P3/4K3", &["first"][..]),
        ("chess", "3qk3/8/8/8/8/8/8/4KN2", &["second"]),
        ("chess", "3rk3/8/8/8/8/8/8/4KN2", &["first", "second"]),
        ("chess", "3rk3/8/8/8/8/8/8/4KB2", &["second"]),
        ("chess", "3bk3/8/8/8/8/8/8/4KB2", &["first", "second"]),
        ("xiangqi", "3aka3/9/9/9/9/9/P8/9/9/3K5", &["first"]),
        ("crazyhouse", "4k3/8/8/8/8/8/8/4K3[Qq]", &["first", "second"]),
    ] {
        let expected = ["first", "second"].map(|side| sides_that_can_win.contains(&side));
        assert_eq!(referee.ask(json!({ "variant": variant, "fen": fen }))["can_win"], json!(expected), "{fen}");
    }
}

#[test]
fn an_sfen_may_stand_for_a_fen() {
    let mut referee = Referee::start(&TempDir::new().unwrap(), &[]);
    let mut fen = |variant, sfen| referee.ask(json!({ "variant": variant, "sfen": sfen }))["fen"].clone();
    assert_eq!(fen("minishogi", "k4/5/5/5/4K w 2Pb 8"), "k4/5/5/5/4K[PPb] b - - 0 4");
    assert_eq!(fen("minishogi", "sfen k4/5/5/5/4K_b_-_1"), "k4/5/5/5/4K[] w - - 0 1");
    let lions = "k11/12/12/12/1R5r4/12/12/7N4/12/12/12/11K";
    assert_eq!(fen("chushogi", &format!("{lions} w 11e 2")), format!("{lions} b - b8 0 1"));
    for (sfen, cause) in [
        ("k4/5/5/5/4K r", "`r` is neither `b` nor `w`"),
        ("k4/5/5/5/4K b 2", "`2` is no count"),
        ("k4/5/5/5/4K b 300P", "`300P` is no count"),
        ("k4/5/5/5/4K b 2Q", "`Q` in hand is no piece"),
    ] {
        assert!(referee.error(json!({ "variant": "minishogi", "sfen": sfen })).contains(cause), "{sfen}");
    }
    let error = referee.error(json!({ "variant": "chushogi", "sfen": format!("{lions} w 13a") }));
    assert!(error.contains("`13a` is no square"));
}

#[test]
fn a_notation_gives_the_moves_in_it_too() {
    let mut referee = Referee::start(&TempDir::new().unwrap(), &[]);
    let answer = referee.ask(json!({ "variant": "xiangqi", "moves": ["h3e3", "H8+7"], "notation": "wxf" }));
    assert_eq!(answer["notated"]["moves"], json!(["C2=5", "H8+7"]));
    let place = answer["legal"].as_array().unwrap().iter().position(|mv| mv == "h1g3").unwrap();
    assert_eq!(answer["notated"]["legal"][place], "H2+3");
    assert!(referee.ask(json!({ "variant": "xiangqi" })).get("notated").is_none());
}

#[test]
fn an_argument_of_pyffish_is_refused_where_it_would_change_the_answer() {
    let mut referee = Referee::start(&TempDir::new().unwrap(), &[]);
    for (variant, key, value, is_refused) in [
        ("makruk", "count_started", json!(-1), true),
        ("makruk", "countStarted", json!(58), true),
        ("makruk", "count_started", json!(0), false),
        ("makruk", "show_promoted", json!(true), true),
        ("crazyhouse", "show_promoted", json!(true), false),
        ("xiangqi", "show_promoted", json!(true), false),
        ("chess", "chess960", json!(true), true),
        ("chess", "chess960", json!(false), false),
        ("chess960", "chess960", json!(true), false),
    ] {
        let answer = referee.ask(json!({ "variant": variant, key: value }));
        let names_key = answer["error"].as_str().is_some_and(|error| error.contains(key));
        assert_eq!((names_key, answer["legal"].is_array()), (is_refused, !is_refused), "{variant} {key}: {answer}");
    }
}
