//! `qigen playtest`, its saved games, and `qigen merge`.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::{Run, command, feed, run_in};

/// A playtest of two games that takes a moment.
const SMALL: &str = "playtest minixiangqi minishogi --games 24 --nodes 150 --seed 5";

/// Runs the program in a folder, with the words of a line as its arguments.
fn qigen(folder: &Path, line: &str) -> Run {
    run_in(folder, &line.split_whitespace().collect::<Vec<_>>())
}

/// The output of a line that must succeed.
#[track_caller]
fn output(folder: &Path, line: &str) -> String {
    let run = qigen(folder, line);
    assert_eq!(run.code, 0, "{}", run.err);
    run.out
}

/// The report of a line that must succeed, with `--json` added.
#[track_caller]
fn report(folder: &Path, line: &str) -> Value {
    serde_json::from_str(&output(folder, &format!("{line} --json"))).unwrap()
}

#[test]
fn threads_and_shards_give_one_report() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let whole = output(folder, &format!("{SMALL} --threads 1 --out whole.jsonl --json"));
    assert_eq!(output(folder, &format!("{SMALL} --threads 3 --json")), whole);
    // Another seed changes more of the report than the number of the seed.
    let reseeded = output(folder, &format!("{} --json", SMALL.replace("--seed 5", "--seed 6")));
    assert_ne!(reseeded.replace("\"seed\":6", "\"seed\":5"), whole);
    for shard in 1..=4 {
        assert_eq!(output(folder, &format!("{SMALL} --shard {shard}/4 --out {shard}.jsonl")), "");
    }
    assert_eq!(output(folder, "merge 4.jsonl 2.jsonl 1.jsonl 3.jsonl 2.jsonl --json --out all.jsonl"), whole);
    assert_eq!(fs::read(folder.join("all.jsonl")).unwrap(), fs::read(folder.join("whole.jsonl")).unwrap());
    qigen(folder, "merge 1.jsonl 2.jsonl 4.jsonl").gives(2, "lack 12 games, first number 2");
    qigen(folder, "merge 1.jsonl --partial").gives(0, "Only 6 games of minishogi have been played");
    qigen(folder, "merge whole.jsonl --out all.jsonl").gives(2, "exists already");
    qigen(folder, &format!("{SMALL} --shard 0/4 --out x")).gives(2, "K from 1 to N");
}

#[test]
fn each_back_end_gives_the_same_report() {
    let line = "playtest minixiangqi --games 3 --nodes 40 --opening 2 --max-plies 40 --json";
    let [generated, planned, interpreted] = ["generated", "plan", "interpreter"].map(|backend| {
        let mut playtest = command(Path::new("."), &line.split(' ').collect::<Vec<_>>());
        playtest.env("QIGEN_BACKEND", backend);
        let run = feed(playtest, b"");
        run.gives(0, "\"games\":3");
        run.out
    });
    assert_eq!(planned, generated);
    assert_eq!(interpreted, generated);
}

#[test]
fn a_file_cut_at_any_byte_is_taken_up() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let line = format!("{SMALL} --out games.jsonl --json");
    let whole = output(folder, &line);
    let path = folder.join("games.jsonl");
    let bytes = fs::read(&path).unwrap();
    let mut rng = fastrand::Rng::with_seed(1);
    for length in [0, 5, 100, bytes.len() - 1, rng.usize(..bytes.len()), rng.usize(..bytes.len())] {
        fs::write(&path, &bytes[..length]).unwrap();
        assert_eq!(output(folder, &line), whole, "cut at {length}");
        assert_eq!(output(folder, "merge games.jsonl --json"), whole, "cut at {length}");
    }
}

#[test]
fn a_killed_run_goes_on_and_can_be_made_longer() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let line = "playtest minixiangqi --nodes 150 --out games.jsonl --json --games";
    let lines = || fs::read_to_string(folder.join("games.jsonl")).map_or(0, |text| text.lines().count());
    output(folder, &format!("{line} 4"));
    let mut child = command(folder, &format!("{line} 1000000").split(' ').collect::<Vec<_>>()).spawn().unwrap();
    // Once the long run has added some games, it surely holds the file.
    while lines() < 12 && child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    let rival = qigen(folder, &format!("{line} 4"));
    child.kill().unwrap();
    child.wait().unwrap();
    rival.gives(2, "another playtest is writing games.jsonl");
    let games = lines() + 10;
    let resumed = qigen(folder, &format!("{line} {games}"));
    resumed.gives(0, "going on from");
    assert_eq!(resumed.out, output(folder, &format!("playtest minixiangqi --nodes 150 --json --games {games}")));
}

#[test]
fn other_rules_settings_and_files_are_refused_and_kept() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let write =
        |rule: &str| fs::write(folder.join("mine.rules"), format!("variant mine extends dobutsu\n{rule}\n")).unwrap();
    let line = "playtest mine.rules --games 2 --nodes 20 --opening 1 --max-plies 6";
    write("");
    output(folder, &format!("{line} --out a.jsonl"));
    let saved = fs::read_to_string(folder.join("a.jsonl")).unwrap();
    output(folder, &format!("{line} --seed 2 --out b.jsonl"));
    qigen(folder, "merge a.jsonl b.jsonl").gives(2, "it has --seed 2, not --seed 1");
    qigen(folder, &format!("{line} --seed 2 --out a.jsonl")).gives(2, "a.jsonl holds another playtest");
    write("# Only a comment.");
    qigen(folder, &format!("{line} --out a.jsonl")).gives(0, "going on from 2 games");
    for change in ["piece giraffe { walk: slide orthogonal }", "piece giraffe worth 9"] {
        write(change);
        qigen(folder, &format!("{line} --out a.jsonl")).gives(2, "other rules for mine");
    }
    qigen(folder, &format!("{line} --out mine.rules")).gives(2, "mine.rules is no playtest file");
    qigen(folder, "merge b.jsonl --html a.jsonl").gives(2, "ends in .html");
    assert_eq!(fs::read_to_string(folder.join("a.jsonl")).unwrap(), saved);
    assert!(fs::read_to_string(folder.join("mine.rules")).unwrap().contains("worth 9"));

    for (old, new, error) in
        [("\"variant\":0", "\"variant\":7", "c.jsonl:2"), ("playtest\":1", "playtest\":9", "has format 9")]
    {
        fs::write(folder.join("c.jsonl"), saved.replace(old, new)).unwrap();
        qigen(folder, "merge c.jsonl").gives(2, error);
    }
}

/// Two seeds stand for two games with the same rules. Their games differ, so only the interval can find them alike.
#[test]
fn a_game_is_no_different_from_itself() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let line = "playtest minixiangqi minixiangqi --games 150 --nodes 100";
    for seed in [1, 2] {
        output(folder, &format!("{line} --seed {seed} --out {seed}.jsonl"));
    }
    let lines_of = |seed: u32, start: &str| {
        let text = fs::read_to_string(folder.join(format!("{seed}.jsonl"))).unwrap();
        text.split_inclusive('\n').filter(|line| line.starts_with(start)).collect::<String>()
    };
    // One file's header and its games of the first variant, with the other file's games of the second.
    let lines = [lines_of(1, "{\"qigen"), lines_of(1, "{\"variant\":0"), lines_of(2, "{\"variant\":1")];
    fs::write(folder.join("mixed.jsonl"), lines.concat()).unwrap();
    qigen(folder, "merge 1.jsonl").gives(0, "cannot tell minixiangqi (2) and minixiangqi apart");
    qigen(folder, "merge mixed.jsonl").gives(0, "cannot tell minixiangqi (2) and minixiangqi apart");
    let mixed = report(folder, "merge mixed.jsonl");
    assert_ne!(mixed["variants"][0]["plies"], mixed["variants"][1]["plies"]);
}

#[test]
fn a_planted_handicap_and_a_planted_draw_are_found() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("odds.rules"), "variant odds extends minishogi\nstart \"2sgk/4p/5/P4/KGSBR\"\n").unwrap();
    fs::write(
        folder.join("truce.rules"),
        "variant truce extends minishogi\nclaim truce: 2 plies without capture -> draw\n",
    )
    .unwrap();
    let line = "playtest minishogi odds.rules truce.rules --games 40 --nodes 60 --opening 3 --out games.jsonl";
    qigen(folder, line).gives(0, "odds favours the first player more than minishogi");
    qigen(folder, line).gives(0, "truce has more draws than minishogi");
    let report = report(folder, line);
    assert!(report["differences"][0]["first_player_score"]["low"].as_f64().unwrap() > 0.1, "{report}");
    assert_eq!(report["variants"][2]["endings"][0]["name"], "truce");
}

#[test]
fn duplicates_cut_games_and_idle_rules_are_shown() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    // With no random opening, every game is the same.
    let same = report(folder, "playtest minixiangqi --games 5 --nodes 50 --opening 0");
    assert_eq!(same["variants"][0]["games"], 5);
    assert_eq!(same["variants"][0]["duplicates"], 4);
    let line = "playtest xiangqi-cyclic --games 6 --nodes 50 --max-plies 4";
    qigen(folder, line).gives(0, "6 of 6 games were cut off at 4 plies");
    let short = &report(folder, line)["variants"][0];
    assert_eq!(short["cut_off"], 6);
    assert_eq!(short["draws"], 0);
    assert_eq!(short["draw_rate"], Value::Null);
    assert!(short["never"]["available"].as_array().unwrap().contains(&"soldier's retire".into()));
    assert_eq!(short["never"]["prohibitions"][0], "flying-general");
    let total =
        |key: &str| short["moves"].as_array().unwrap().iter().map(|each| each[key].as_u64().unwrap()).sum::<u64>();
    assert_eq!(total("turns_played"), 24);
    assert!(total("turns_available") > 100);
    let long = report(folder, "playtest xiangqi --games 6 --nodes 50");
    assert_eq!(long["variants"][0]["never"]["prohibitions"], Value::Array(Vec::new()));
}

#[test]
fn the_page_stands_alone_and_shows_names_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    output(folder, &format!("{SMALL} --out games.jsonl"));
    let games = fs::read_to_string(folder.join("games.jsonl")).unwrap();
    fs::write(folder.join("games.jsonl"), games.replace("minishogi", "<script>")).unwrap();
    qigen(folder, "merge games.jsonl --html page.html").gives(0, "draw rate");
    let page = output(folder, "merge games.jsonl --html");
    assert_eq!(page, fs::read_to_string(folder.join("page.html")).unwrap());
    assert!(page.contains("&lt;script&gt;") && page.matches("<svg").count() == 8);
    assert!(["<script", "src=", "href=", "url(", "NaN"].iter().all(|text| !page.contains(text)));
}

#[test]
fn a_duel_reaches_an_engine_through_uci() {
    let folder = tempfile::tempdir().unwrap();
    let duel = report(folder.path(), "duel minixiangqi --games 4 --nodes 500");
    assert_eq!(duel["wins"], 4);
    assert_eq!(duel["score"]["value"].as_f64(), Some(1.0));
    #[cfg(unix)]
    {
        let engine = folder.path().join("engine");
        fs::write(&engine, format!("#!/bin/sh\nexec '{}' engine\n", env!("CARGO_BIN_EXE_qigen"))).unwrap();
        fs::set_permissions(&engine, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
        let duel = report(folder.path(), "duel minishogi --games 2 --nodes 5 --their-nodes 3000 --against ./engine");
        assert_eq!(duel["losses"], 2);
    }
}

#[test]
fn a_file_that_another_program_rewrote_is_read_and_never_lost() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let line = "playtest gardner --nodes 50 --json --out games.jsonl --games";
    let report = qigen(folder, &format!("{line} 2")).out;
    let path = folder.join("games.jsonl");
    let clean = std::fs::read_to_string(&path).unwrap();
    let reordered = clean.lines().map(|line| {
        let object: serde_json::Map<String, Value> = serde_json::from_str(line).unwrap();
        Value::from_iter(object.into_iter().rev()).to_string() + "\n"
    });
    let forms = [
        reordered.collect(),
        clean.replace('\n', "\r"),
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        clean.trim_end().to_owned(),
    ];
    for text in forms {
        std::fs::write(&path, &text).unwrap();
        assert_eq!(qigen(folder, "merge games.jsonl --json").out, report);
        qigen(folder, "playtest chess --games 1 --out games.jsonl").gives(2, "holds another playtest");
        qigen(folder, &format!("{line} 3")).gives(0, "going on from 2 games");
        assert!(std::fs::read_to_string(&path).unwrap().starts_with(&text));
        qigen(folder, "merge games.jsonl").gives(0, "gardner");
    }
    for unreadable in [clean.replace('\n', " "), clean.clone() + "a note", clean[..60].replace('2', "7")] {
        std::fs::write(&path, &unreadable).unwrap();
        assert_eq!(qigen(folder, &format!("{line} 2")).code, 2);
        assert_eq!(std::fs::read_to_string(&path).unwrap(), unreadable);
    }
}
