//! The tutorial, followed step by step in an empty folder.
//!
//! Each `rules` block is saved under its variant's name. Each `$ qigen` line of a `console` block is run, and must
//! print the lines shown after it, of which `…` stands for any number. It must exit with 0, unless a line `$ echo $?`
//! follows with another status.

use std::fs;

use crate::run_in;

#[test]
fn the_tutorial_does_what_it_says() {
    let (folder, page) =
        (tempfile::tempdir().unwrap(), fs::read_to_string("docs/tutorial.md").unwrap().replace("\r\n", "\n"));
    let mut commands = 0;
    for (language, body) in page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')) {
        if language == "rules" {
            let name = qigen_rules_dsl::syntax::declared_name(body).unwrap();
            fs::write(folder.path().join(format!("{name}.rules")), body).unwrap();
        }
        for session in body.split("$ qigen ").skip(1).filter(|_| language == "console") {
            let (line, expected) = session.split_once('\n').unwrap();
            let (expected, status) = expected.split_once("$ echo $?\n").unwrap_or((expected, "0"));
            let parts = line.split('"').enumerate();
            let words: Vec<&str> = parts
                .flat_map(|(i, part)| if i % 2 == 1 { vec![part] } else { part.split_whitespace().collect() })
                .collect();
            let run = run_in(folder.path(), &words);
            let printed = run.err + &run.out;
            assert_eq!(run.code.to_string(), status.trim(), "the exit status of qigen {line}\n{printed}");
            let mut rest = printed.as_str();
            for part in expected.split("…\n") {
                rest = rest
                    .split_once(part)
                    .unwrap_or_else(|| panic!("qigen {line}\nshould print\n{part}\nbut prints\n{printed}"))
                    .1;
            }
            commands += 1;
        }
    }
    assert!(commands >= 10, "only {commands} commands were found");
}
