//! A page as Markdown. Its texts may come from a rule file, so all in them that Markdown would act on is escaped.

use qigen_drawing::diagram::abreast;
use qigen_text::escaped;

use crate::blocks::{PIECE_LEVEL, SVG_LEGEND, text_legend, with_names};
use crate::{Block, Page, Table};

/// The fewest backticks that make a fence.
const MIN_FENCE: usize = 3;

impl Page {
    /// The page as Markdown, with each picture as whatever `embed` makes of its caption and its SVG.
    pub fn markdown(&self, mut embed: impl FnMut(&str, String) -> String) -> String {
        self.write_blocks(|block| of_block(block, &mut embed))
    }

    /// The page as Markdown for where no picture can be shown: each diagram is text in a block of code.
    pub fn into_plain_markdown(self) -> String {
        self.write_blocks(|block| match block {
            Block::Verbatim(text) => fenced(text),
            Block::Diagrams(diagrams) => fenced(&abreast(diagrams, 0)),
            Block::Legend => quotation(&text_legend()),
            words => of_block(words, &mut |_, _| String::new()),
        })
    }
}

fn of_block(block: &Block, embed: &mut dyn FnMut(&str, String) -> String) -> String {
    let point = |indent: &str, text: &str| format!("{indent}- {}\n", marked_up(text));
    match block {
        Block::Heading(level, title) => heading(*level, title),
        Block::PieceHeading { title, .. } => heading(PIECE_LEVEL, title),
        Block::Paragraph(text) | Block::Quotation(text) if text.is_empty() => String::new(),
        Block::Paragraph(text) => marked_up(text) + "\n",
        Block::Quotation(text) => quotation(text),
        Block::List(items) => items.iter().map(|item| item.outline(0, &point)).collect(),
        Block::Table(table) => pipe_table(table),
        Block::Verbatim(text) => text.lines().map(|line| format!("    {line}").trim_end().to_owned() + "\n").collect(),
        Block::Diagrams(diagrams) => {
            diagrams.iter().map(|diagram| embed(&literal(&diagram.caption), diagram.svg()) + "\n").collect()
        }
        Block::Picture { caption, svg } => embed(&literal(caption), svg.clone()) + "\n",
        Block::Plots(plots) => plots.iter().map(|svg| embed("", svg.clone()) + "\n").collect(),
        Block::Legend => format!("{SVG_LEGEND}\n"),
    }
}

fn heading(level: usize, title: &str) -> String {
    format!("{} {}\n", "#".repeat(level), literal(title))
}

/// A paragraph that is shown as it is. Its start is escaped too, where it would begin a list or a rule: `1.`, `-`.
fn quotation(text: &str) -> String {
    let text = literal(text);
    let (number, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let markers: &[char] = if number.is_empty() { &['-', '+', '='] } else { &['.', ')'] };
    let escape = if rest.starts_with(markers) { "\\" } else { "" };
    format!("{number}{escape}{rest}\n")
}

/// A table in GitHub's form, whose second line aligns the columns.
fn pipe_table(Table { lines }: &Table) -> String {
    let mut text = String::new();
    for (index, line) in lines.iter().enumerate() {
        for cell in line {
            text += &format!("| {} ", literal(cell));
        }
        text += "|\n";
        if index == 0 {
            text += &format!("|---{}|\n", "|--:".repeat(line.len().saturating_sub(1)));
        }
    }
    text
}

/// A block of code that nothing in the text can end. An indented one would count as part of a list before it.
fn fenced(text: &str) -> String {
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat((longest_run + 1).max(MIN_FENCE));
    format!("{fence}text\n{text}{fence}\n")
}

/// Text that Markdown shows as it is within a line, with what stands between backticks as code.
fn marked_up(text: &str) -> String {
    with_names(text, literal, |name| format!("`{name}`"))
}

/// Text that Markdown shows as it is within a line.
fn literal(text: &str) -> String {
    let mut out = String::new();
    for c in text.chars() {
        match c {
            '\\' | '`' | '*' | '_' | '[' | ']' | '#' | '~' | '|' | '$' => out.extend(['\\', c]),
            '&' | '<' | '>' => out += &escaped(&c.to_string()),
            _ => out.push(c),
        }
    }
    out
}
