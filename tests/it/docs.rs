//! The rules in the docs are real: each `rules` block is checked, and its examples are run.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use qigen_drafting::{examples, format};
use qigen_rules_dsl::{Report, builtins, syntax};
use qigen_runtime::Variant;

use crate::support::{BUNDLED, library, text};

const READMES: [&str; 3] = ["../README.md", "../bindings/python/README.md", "../bindings/js/README.md"];

/// The text of each `rules` block of a page.
fn rules_blocks(page: &Path) -> Vec<String> {
    let markdown = fs::read_to_string(page).unwrap().replace("\r\n", "\n");
    let block = |rest: &str| rest.split("```").next().unwrap().trim_start().to_owned();
    markdown.split("```rules").skip(1).map(block).collect()
}

#[test]
fn every_rules_block_checks_and_passes_its_tests() {
    let pages = fs::read_dir("../docs").unwrap().map(|entry| entry.unwrap().path()).chain(READMES.map(Into::into));
    let mut blocks = 0;
    for page in pages.filter(|page| page.extension().is_some_and(|extension| extension == "md")) {
        for source in rules_blocks(&page) {
            let (game, report) = qigen_interpreter::load(&library(), &text(&source));
            let game = game.unwrap_or_else(|| panic!("{}\n{report}", page.display()));
            assert_eq!(format::format(&library(), &text(&source)).unwrap(), source, "{}", page.display());
            let variant = Variant::new(game.clone());
            let failures = game.model().tests.iter().flat_map(|test| examples::run(test, &variant));
            let report = Report { diagnostics: failures.collect(), ..report };
            assert!(!report.has_errors(), "{}\n{report}", page.display());
            blocks += 1;
        }
    }
    assert!(blocks >= 100, "only {blocks} blocks were found");
}

#[test]
fn the_reference_has_an_example_of_every_word() {
    let blocks = rules_blocks(Path::new("../docs/language.md"));
    let lines = blocks.iter().flat_map(|block| block.lines());
    // A comment or a quoted text is one token, so a word that stands only there does not count.
    let used: BTreeSet<&str> = lines.flat_map(syntax::tokens).map(|token| token.text).collect();
    let mut words = syntax::all_keywords();
    words.extend(builtins().map(|builtin| builtin.word.to_owned()));
    words.retain(|word| !used.contains(word.as_str()));
    assert!(words.is_empty(), "give these an example in docs/language.md: {words:?}");
}

/// `docs/games.md` begins with a table of the games. To rewrite it, run the tests with `INSTA_UPDATE=always`.
#[test]
fn the_table_of_games_is_current() {
    let mut table = String::from("| Name | Game | Family | Board | What it is |\n|---|---|---|---|---|\n");
    let mut models: Vec<_> = BUNDLED
        .iter()
        .map(|game| game.interpreter.model())
        .filter(|model| model.sources.0[0].path.starts_with("variants/"))
        .collect();
    models.sort_by_key(|model| model.sources.0[0].path.trim_end_matches(".rules"));
    for model in models {
        let (path, grid) = (&model.sources.0[0].path, model.board.grid);
        let (family, title) = (path.rsplit('/').nth(1).unwrap(), model.title.as_deref().unwrap_or(""));
        let size = format!("{}×{}", grid.files(), grid.ranks());
        table += &format!("| [`{}`](../{path}) | {title} | {family} | {size} | {} |\n", model.name.text, model.about);
    }
    let page = fs::read_to_string("../docs/games.md").unwrap().replace("\r\n", "\n");
    let start = page.find("| Name |").unwrap();
    let old = &page[start..=start + page[start..].find("\n\n").unwrap()];
    if std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
        return fs::write("../docs/games.md", page.replace(old, &table)).unwrap();
    }
    assert_eq!(old, table);
}
