//! The repository keeps its own habits: links lead somewhere, tables stay short, and each module says what it is for.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use walkdir::WalkDir;

const ROOT: &str = "..";
/// Room for one sentence. Longer matter belongs in prose.
const MAX_CELL_CHARS: usize = 120;
/// The table of games is generated from their files, whose openings may be longer.
const GENERATED_TABLE: &str = "games.md";

/// What the tests read of a Markdown page.
#[derive(Default)]
struct Page {
    headings: Vec<String>,
    links: Vec<String>,
    /// The text of each cell, table by table.
    tables: Vec<Vec<String>>,
    /// Each text between backticks.
    code: Vec<String>,
}

impl Page {
    fn read(path: &Path) -> Self {
        let markdown = fs::read_to_string(path).unwrap();
        let mut page = Self::default();
        // The text of the heading or the cell that is being read.
        let mut text = String::new();
        for event in Parser::new_ext(&markdown, Options::ENABLE_TABLES) {
            match event {
                Event::Start(Tag::Heading { .. } | Tag::TableCell) => text.clear(),
                Event::Start(Tag::Table(_)) => page.tables.push(Vec::new()),
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.into())
                }
                Event::Text(words) => text += &words,
                Event::Code(code) => {
                    text += &code;
                    page.code.push(code.into());
                }
                Event::End(TagEnd::Heading(_)) => page.headings.push(text.clone()),
                Event::End(TagEnd::TableCell) => page.tables.last_mut().unwrap().push(text.clone()),
                _ => {}
            }
        }
        page
    }

    /// Whether a heading has this anchor, as GitHub and the playground make them.
    fn has_anchor(&self, anchor: &str) -> bool {
        let is_dropped = |c: char| !c.is_alphanumeric() && c != ' ' && c != '-';
        self.headings.iter().any(|heading| heading.to_lowercase().replace(is_dropped, "").replace(' ', "-") == anchor)
    }
}

/// The project's own files with an extension, without those that a build or an install has made.
fn files(extension: &str) -> Vec<PathBuf> {
    let is_made = |name: &str| name.starts_with('.') || ["target", "node_modules", "dist"].contains(&name);
    let walk = WalkDir::new(ROOT).min_depth(1).into_iter();
    let own = walk.filter_entry(|entry| !is_made(&entry.file_name().to_string_lossy()));
    let paths = own.map(|entry| entry.unwrap().into_path());
    let found: Vec<PathBuf> = paths.filter(|path| path.extension().is_some_and(|own| own == extension)).collect();
    assert!(found.len() >= 20, "only {} files end in .{extension}", found.len());
    found
}

fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let mut faults = Vec::new();
    for path in files("md") {
        for link in Page::read(&path).links.iter().filter(|link| !link.starts_with("http")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let is_found = target.exists() && (anchor.is_empty() || Page::read(&target).has_anchor(anchor));
            if !is_found {
                faults.push(format!("{}: {link}", path.display()));
            }
        }
    }
    assert_none(&faults);
}

#[test]
fn no_table_cell_holds_a_paragraph() {
    let mut faults = Vec::new();
    for path in files("md") {
        let generated_tables = usize::from(path.ends_with(GENERATED_TABLE));
        for cell in Page::read(&path).tables.iter().skip(generated_tables).flatten() {
            if cell.chars().count() > MAX_CELL_CHARS {
                faults.push(format!("{}: {cell}", path.display()));
            }
        }
    }
    assert_none(&faults);
}

#[test]
fn the_contributors_pages_name_only_paths_that_exist() {
    let is_path = |code: &String| code.contains('/') && !code.contains([' ', '*']) && !code.starts_with("target/");
    let mut faults = Vec::new();
    for name in ["architecture.md", "contributing.md", "glossary.md"] {
        let paths = Page::read(&Path::new(ROOT).join("docs").join(name)).code.into_iter().filter(is_path);
        faults.extend(paths.filter(|path| !Path::new(ROOT).join(path).exists()).map(|path| format!("{name}: {path}")));
    }
    assert_none(&faults);
}

#[test]
fn every_module_opens_with_its_purpose() {
    let is_silent = |path: &PathBuf| !fs::read_to_string(path).unwrap().starts_with("//! ");
    let silent: Vec<String> =
        files("rs").into_iter().filter(is_silent).map(|path| path.display().to_string()).collect();
    assert_none(&silent);
}
