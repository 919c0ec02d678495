//! The manual's sessions at a terminal, each page followed from top to bottom in an empty folder.
//!
//! Each `rules` block is saved under its variant's name. Each `$ qigen` line of a `console` block is run, and must
//! print the lines shown after it, of which `…` stands for any number. It must exit with 0, unless a line `$ echo $?`
//! follows with another status.

use std::fs;
use std::path::Path;

use crate::run_in;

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
    let run = run_in(folder, &words(line));
    let printed = run.err + &run.out;
    let place = format!("{}: qigen {line}", page.display());
    assert_eq!(run.code.to_string(), status.trim(), "the exit status of {place}\n{printed}");
    let mut rest = printed.as_str();
    for part in expected.split("…\n") {
        let found = rest.split_once(part);
        rest = found.unwrap_or_else(|| panic!("{place}\nshould print\n{part}\nbut prints\n{printed}")).1;
    }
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
