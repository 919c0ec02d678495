//! A page as plain text. Widths are in a terminal's columns, of which a Chinese character takes two.

use qigen_drawing::diagram::abreast;
use textwrap::core::Word;
use textwrap::wrap_algorithms::wrap_first_fit;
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
            Block::Table(table) => aligned_table(table),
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
fn aligned_table(Table { lines }: &Table) -> String {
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

/// Breaks a text into lines at its white space. The first line begins with `first_indent`, and each other with
/// `indent`.
///
/// A word that is too long for a line stays whole. A text without words gives no line.
pub fn wrapped(text: &str, first_indent: &str, indent: &str) -> String {
    // `textwrap::wrap` would also bring the code that splits words into the WebAssembly modules.
    let words: Vec<Word> = text.split_whitespace().map(spaced).collect();
    if words.is_empty() {
        return String::new();
    }
    let widths = [first_indent, indent].map(|indent| WIDTH.saturating_sub(indent.width()) as f64);
    let mut lines = String::new();
    for line in wrap_first_fit(&words, &widths) {
        let mut separator = if lines.is_empty() { first_indent } else { indent };
        for word in line {
            lines.extend([separator, word.word]);
            separator = word.whitespace;
        }
        lines.push('\n');
    }
    lines
}

/// A word with one space after it.
fn spaced(word: &str) -> Word<'_> {
    Word { word, whitespace: " ", penalty: "", width: word.width() }
}
