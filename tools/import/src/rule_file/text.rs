//! Printing a rule file. The formatter then gives the text its indentation.

use super::{Letter, PieceBlock, Royalty, RuleFile, Sort};
use crate::ini::Section;

/// The longest line that holds a list of removals, or a piece with its one rule, without the signs that join those.
const WIDTH: usize = 116;

/// The paragraphs of the statements outside the pieces.
#[derive(Clone, Copy, PartialEq)]
enum Paragraph {
    Declarations,
    Rules,
    Endings,
}

impl RuleFile {
    /// Returns the rule file of a section, which extends `parent` if there is one.
    pub fn text(&self, section: &Section, parent: Option<&str>) -> String {
        let mut paragraphs = vec![
            header(section, parent),
            self.layout_lines(),
            self.removal_lines(),
            self.paragraph(Paragraph::Declarations),
            self.pieces.iter().map(PieceBlock::text).collect(),
            self.paragraph(Paragraph::Rules),
            self.paragraph(Paragraph::Endings),
        ];
        paragraphs.retain(|paragraph| !paragraph.is_empty());
        paragraphs.join("\n")
    }

    fn layout_lines(&self) -> String {
        let mut text = String::new();
        for line in [&self.layout.board, &self.layout.sides, &self.layout.start].into_iter().flatten() {
            text += &format!("{line}\n");
        }
        text
    }

    /// Returns the `remove` statements, each with as many names as fit on its line.
    fn removal_lines(&self) -> String {
        let mut names = self.removals.clone();
        for piece in &self.pieces {
            for rule in &piece.without {
                names.push(format!("{}'s {rule}", piece.name));
            }
        }
        let mut lines: Vec<String> = Vec::new();
        for name in names {
            match lines.last_mut() {
                Some(line) if line.len() + name.len() < WIDTH => *line += &format!(", {name}"),
                Some(_) | None => lines.push(format!("remove {name}")),
            }
        }
        if lines.is_empty() { String::new() } else { lines.join("\n") + "\n" }
    }

    fn paragraph(&self, paragraph: Paragraph) -> String {
        let mut text = String::new();
        for statement in self.statements.iter().filter(|statement| Paragraph::of(statement.sort) == paragraph) {
            text += &format!("{statement}\n");
        }
        text
    }
}

fn header(section: &Section, parent: Option<&str>) -> String {
    let mut text = "## Imported from Fairy-Stockfish's configuration.\n".to_owned();
    for comment in section.comments.iter().filter(|comment| !comment.is_empty()) {
        text += &format!("# {comment}\n");
    }
    text += &format!("variant {}", section.name);
    if let Some(parent) = parent {
        text += &format!(" extends {parent}");
    }
    // In format 1 the game inherits no rule that its parent gains later, and that the configuration never had.
    text + "\nformat 1\n"
}

impl Paragraph {
    fn of(sort: Sort) -> Self {
        match sort {
            Sort::Zone
            | Sort::Direction
            | Sort::Condition
            | Sort::Number
            | Sort::Lines
            | Sort::Boundary
            | Sort::Neutral
            | Sort::LastingMark
            | Sort::OnePlyMark
            | Sort::Counter
            | Sort::Setup => Self::Declarations,
            Sort::Move
            | Sort::Drop
            | Sort::On
            | Sort::Limits
            | Sort::After
            | Sort::Compel
            | Sort::Forbid
            | Sort::Threat => Self::Rules,
            Sort::End | Sort::Claim | Sort::Tiebreak | Sort::Hopeless => Self::Endings,
        }
    }
}

impl PieceBlock {
    /// Returns the piece's block, or nothing if that would say nothing.
    fn text(&self) -> String {
        let attributes = self.attributes();
        let head = format!("piece {}{attributes}", self.name);
        let rules: Vec<String> = self.rules.iter().map(ToString::to_string).collect();
        match &rules[..] {
            [] if attributes.is_empty() => String::new(),
            [] => format!("{head}\n"),
            [rule] if head.len() + rule.len() < WIDTH => format!("{head} {{ {rule} }}\n"),
            _ => format!("{head} {{\n{}\n}}\n", rules.join("\n")),
        }
    }

    /// Returns what stands between the piece's name and its rules, with a space before each part.
    fn attributes(&self) -> String {
        let mut text = String::new();
        for (index, letter) in self.letters.iter().enumerate() {
            text.push(if index == 0 { ' ' } else { '/' });
            text += &letter.text();
        }
        for glyph in &self.glyphs {
            text += &format!(" \"{glyph}\"");
        }
        match &self.royalty {
            Royalty::Unsaid => {}
            Royalty::NotRoyal => text += " not royal",
            Royalty::Royal(terms) => text += &format!(" royal{terms}"),
        }
        if !self.like.is_empty() {
            text += &format!(" like {}", self.like.join(", "));
        }
        text
    }
}

impl Letter {
    pub fn text(&self) -> String {
        if self.is_turned { format!("+{}", self.symbol) } else { self.symbol.clone() }
    }
}
