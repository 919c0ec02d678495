//! What users stored with a release opens whole today. `tests/stored/README.md` describes the files.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::run_in;

/// The entries of a folder that are wanted, of which there must be some.
#[track_caller]
fn entries(folder: &Path, is_wanted: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| is_wanted(path));
    paths.sort();
    assert!(!paths.is_empty(), "nothing to test in {}", folder.display());
    paths
}

/// The folder of each release.
fn releases() -> Vec<PathBuf> {
    entries(&std::path::absolute("tests/stored").unwrap(), Path::is_dir)
}

/// The files with this extension, in this folder of every release.
fn stored_files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let is_wanted = |path: &Path| path.extension().is_some_and(|own| own == extension);
    releases().iter().flat_map(|release| entries(&release.join(folder), is_wanted)).collect()
}

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

/// The output of a command that must succeed.
#[track_caller]
fn output(folder: &Path, arguments: &[&str]) -> String {
    let run = run_in(folder, arguments);
    assert_eq!(run.code, 0, "qigen {}\n{}\n{}", arguments.join(" "), run.out, run.err);
    run.out
}

/// Asserts that today's value has all that the stored one has. An object may have gained keys. `place` names the value
/// in a failure.
fn assert_keeps(stored: &Value, today: &Value, place: &str) {
    match (stored, today) {
        (Value::Object(stored), Value::Object(today)) => {
            for (key, value) in stored {
                let place = format!("{place}.{key}");
                assert_keeps(value, today.get(key).unwrap_or_else(|| panic!("{place} is gone")), &place);
            }
        }
        (Value::Array(stored), Value::Array(today)) => {
            assert_eq!(stored.len(), today.len(), "the length of {place}");
            for (index, (stored, today)) in stored.iter().zip(today).enumerate() {
                assert_keeps(stored, today, &format!("{place}[{index}]"));
            }
        }
        _ => assert_eq!(stored, today, "{place}"),
    }
}

/// Asserts that today's report of a release's playtest has all that the stored one has.
fn assert_keeps_report(release: &Path, report: &str) {
    let path = release.join("playtest/report.json");
    let stored = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    assert_keeps(&stored, &serde_json::from_str(report).unwrap(), &format!("{}: report", path.display()));
}

/// A warning is allowed, since a later release may find more to warn of.
#[test]
fn rule_files_have_no_errors() {
    for file in stored_files("rules", "rules") {
        output(Path::new("."), &["check", text(&file)]);
    }
}

#[test]
fn rule_files_pass_their_tests() {
    for file in stored_files("rules", "rules") {
        let run = run_in(Path::new("."), &["test", text(&file)]);
        run.gives(0, " ... ok");
    }
}

#[test]
fn rule_files_keep_their_snapshots() {
    for file in stored_files("rules", "rules") {
        output(Path::new("."), &["snapshot", text(&file), "--check"]);
    }
}

/// A bundled game may gain a rule. A child that adds nothing must still be the game as the release had it.
#[test]
fn bundled_games_stay_the_same_for_their_children() {
    let folder = tempfile::tempdir().unwrap();
    for snapshot in stored_files("bundled", "snapshot") {
        let parent = snapshot.file_stem().unwrap().to_str().unwrap();
        let format = fs::read_to_string(snapshot.with_file_name("format.txt")).unwrap();
        fs::write(folder.path().join("child.rules"), format!("variant child extends {parent}\n{format}")).unwrap();
        output(folder.path(), &["snapshot", "child.rules", text(&snapshot), "--check"]);
    }
}

#[test]
fn a_playtest_keeps_its_report() {
    for release in releases() {
        assert_keeps_report(&release, &output(&release, &["merge", "playtest/games.jsonl", "--json"]));
    }
}

#[test]
fn a_playtest_that_was_cut_short_is_taken_up() {
    for release in releases() {
        let games = fs::read(release.join("playtest/games.jsonl")).unwrap();
        // The cut leaves half of the lines, and a few bytes of the next.
        let lines: Vec<&[u8]> = games.split_inclusive(|&byte| byte == b'\n').collect();
        let kept = lines.len() / 2;
        let length = lines[..kept].concat().len() + 10;
        let folder = tempfile::tempdir().unwrap();
        let copy = folder.path().join("games.jsonl");
        fs::write(&copy, &games[..length]).unwrap();

        let line = fs::read_to_string(release.join("playtest/arguments.txt")).unwrap();
        let mut arguments = vec!["playtest", "--json", "--out", text(&copy)];
        arguments.extend(line.split_whitespace());
        let resumed = run_in(&release, &arguments);
        // A run that began anew would give the same report. The first line is the header, and no game.
        resumed.gives(0, &format!("going on from {} games", kept - 1));
        assert_keeps_report(&release, &resumed.out);
        assert_keeps_report(&release, &output(&release, &["merge", text(&copy), "--json"]));
    }
}
