//! A page as plain text. Widths are in a terminal's columns, of which a Chinese character takes two.

use qigen_drawing::diagram::abreast;
use unicode_width::UnicodeWidthStr;

use crate::blocks::text_legend;
use crate::{Block, Page, Table};

/// The width at which lines are broken.
const WIDTH: usize = 100;
const DIAGRAM_INDENT: usize = 4;
const COLUMN_GAP: &str = "  ";

impl Page {
    /// The page for the terminal.
    pub fn text(&self) -> String {
        let point = |indent: &str, text: &str| wrapped(text, &format!("{indent}  - "), &format!("{indent}    "));
        self.write_blocks(|block| match block {
            Block::Heading(1, title) => underlined(title, "="),
            Block::Heading(2, title) => underlined(title, "-"),
            Block::Heading(_, title) | Block::PieceHeading { title, .. } => format!("{title}\n"),
            Block::Paragraph(text) | Block::Quotation(text) => wrapped(text, "", ""),
            Block::List(items) => items.iter().map(|item| item.outline(0, &point)).collect(),
            Block::Table(table) => aligned(table),
            Block::Verbatim(text) => text.clone(),
            Block::Diagrams(diagrams) => abreast(diagrams, DIAGRAM_INDENT),
            Block::Picture { caption, .. } => format!("{caption}\n"),
            Block::Plots(_) => String::new(),
            Block::Legend => wrapped(&text_legend(), "", ""),
        })
    }
}

fn underlined(title: &str, stroke: &str) -> String {
    format!("{title}\n{}\n", stroke.repeat(title.width()))
}

/// A table with each column as wide as its widest cell.
fn aligned(Table { lines }: &Table) -> String {
    let width_of = |column: usize| lines.iter().map(|line| line[column].width()).max().unwrap_or(0);
    let mut text = String::new();
    for line in lines {
        for (column, cell) in line.iter().enumerate() {
            let padding = " ".repeat(width_of(column) - cell.width());
            text += &if column == 0 { format!("{cell}{padding}") } else { format!("{COLUMN_GAP}{padding}{cell}") };
        }
        text.push('\n');
    }
    text
}

/// Breaks a text into lines at its white space. The first line begins with `first_indent`, and each other with `indent`.
///
/// A word that is too long for a line stays whole. A text without words gives no line.
pub fn wrapped(text: &str, first_indent: &str, indent: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.width() + 1 + word.width() <= WIDTH => line.extend([" ", word]),
            Some(_) => lines.push(format!("{indent}{word}")),
            None => lines.push(format!("{first_indent}{word}")),
        }
    }
    lines.into_iter().map(|line| line + "\n").collect()
}
