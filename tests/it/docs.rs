//! The rules in the docs are real: each `rules` block is checked, and its examples are run.

use qigen_rules_dsl::Report;
use qigen_runtime::Variant;

use crate::support::{BUNDLED, library, text};

const READMES: [&str; 3] = ["../README.md", "../bindings/python/README.md", "../bindings/js/README.md"];

#[test]
fn every_rules_block_checks_and_passes_its_tests() {
    let pages = std::fs::read_dir("../docs").unwrap().map(|entry| entry.unwrap().path()).chain(READMES.map(Into::into));
    let mut blocks = 0;
    for page in pages.filter(|page| page.extension().is_some_and(|extension| extension == "md")) {
        for block in std::fs::read_to_string(&page).unwrap().replace("\r\n", "\n").split("```rules").skip(1) {
            let source = block.split("```").next().unwrap().trim_start();
            let (game, report) = qigen_interpreter::load(&library(), &text(source));
            let game = game.unwrap_or_else(|| panic!("{}\n{report}", page.display()));
            assert_eq!(
                qigen_drafting::format::format(&library(), &text(source)).unwrap(),
                source,
                "{}",
                page.display()
            );
            let failures = game
                .model()
                .tests
                .iter()
                .flat_map(|test| qigen_drafting::examples::run(test, &Variant::new(game.clone())));
            let report = Report { diagnostics: failures.collect(), ..report };
            assert!(!report.has_errors(), "{}\n{report}", page.display());
            blocks += 1;
        }
    }
    assert!(blocks >= 8, "only {blocks} blocks were found");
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
    let page = std::fs::read_to_string("../docs/games.md").unwrap().replace("\r\n", "\n");
    let start = page.find("| Name |").unwrap();
    let old = &page[start..=start + page[start..].find("\n\n").unwrap()];
    if std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
        return std::fs::write("../docs/games.md", page.replace(old, &table)).unwrap();
    }
    assert_eq!(old, table);
}
