//! The manual's sessions at a terminal, each page followed from top to bottom in an empty folder.
//!
//! Each `rules` block is saved under its variant's name, and a block that opens with `LANGUAGE file=NAME` under that
//! name. Each `$ qigen` line of a `console` block is run, and must print the lines shown after it. A `…` at the end of
//! a line stands for any text. The command must exit with 0, unless a line `$ echo $?` follows with another status. One
//! that ends in `< NAME` reads that file as its standard input.

use std::fs::{self, File};
use std::io::{Read, Seek};
use std::path::Path;
use std::process::Stdio;

use crate::command;

#[test]
fn every_session_prints_what_its_page_shows() {
    let mut commands = 0;
    for entry in fs::read_dir("docs").unwrap() {
        let page = entry.unwrap().path();
        if page.extension().is_some_and(|extension| extension == "md") {
            commands += follow(&page);
        }
    }
    assert!(commands >= 50, "only {commands} commands were found");
}

/// Follows one page, and tells how many commands it has.
fn follow(page: &Path) -> usize {
    let folder = tempfile::tempdir().unwrap();
    let text = fs::read_to_string(page).unwrap().replace("\r\n", "\n");
    let fenced_blocks = text.split("```").skip(1).step_by(2);
    let mut commands = 0;
    for (language, body) in fenced_blocks.filter_map(|block| block.split_once('\n')) {
        if language == "rules" {
            let name = qigen_rules_dsl::syntax::declared_name(body).unwrap();
            fs::write(folder.path().join(format!("{name}.rules")), body).unwrap();
        } else if let Some((_, name)) = language.split_once(" file=") {
            fs::write(folder.path().join(name), body).unwrap();
        } else if language == "console" {
            for session in body.split("$ qigen ").skip(1) {
                check_command(folder.path(), session, page);
                commands += 1;
            }
        }
    }
    commands
}

/// Runs the first line of `session`, and holds its output against the rest.
fn check_command(folder: &Path, session: &str, page: &Path) {
    let (line, expected) = session.split_once('\n').unwrap();
    let (expected, status) = expected.split_once("$ echo $?\n").unwrap_or((expected, "0"));
    let (code, printed) = run_line(folder, line);
    let place = format!("{}: qigen {line}", page.display());
    assert_eq!(code.to_string(), status.trim(), "the exit status of {place}\n{printed}");
    let mut rest = printed.as_str();
    for part in expected.split("…\n") {
        let found = rest.split_once(part);
        rest = found.unwrap_or_else(|| panic!("{place}\nshould print\n{part}\nbut prints\n{printed}")).1;
    }
}

/// Runs a command line, and gives its exit status with all that a terminal would show.
fn run_line(folder: &Path, line: &str) -> (i32, String) {
    let (arguments, input) = match line.split_once(" < ") {
        Some((arguments, name)) => (arguments, Stdio::from(File::open(folder.join(name)).unwrap())),
        None => (line, Stdio::null()),
    };
    // Both streams go to one file, so that their lines stay in the order in which they were written.
    let mut terminal = tempfile::tempfile().unwrap();
    let status = command(folder, &words(arguments))
        .stdin(input)
        .stdout(terminal.try_clone().unwrap())
        .stderr(terminal.try_clone().unwrap())
        .status()
        .unwrap();
    let mut printed = String::new();
    terminal.rewind().unwrap();
    terminal.read_to_string(&mut printed).unwrap();
    // On a busy machine, a note of progress may come between any two lines.
    let lines = printed.split_inclusive('\n').filter(|line| !line.starts_with("note: still "));
    (status.code().unwrap(), lines.collect())
}

/// A command line's arguments. What stands between double quotes is one.
fn words(line: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for (index, part) in line.split('"').enumerate() {
        let is_quoted = index % 2 == 1;
        if is_quoted { words.push(part) } else { words.extend(part.split_whitespace()) }
    }
    words
}
