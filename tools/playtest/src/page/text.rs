//! A report for the terminal.

use qigen_page::wrapped;
use unicode_width::UnicodeWidthStr;

use super::Block;

pub(super) fn render(blocks: &[Block]) -> String {
    let texts = blocks.iter().map(|block| match block {
        Block::Heading(title) => format!("{title}\n{}\n", "-".repeat(title.width())),
        Block::Paragraph(text) => wrapped(text, "", ""),
        Block::Table(rows) => table(rows),
        Block::Plots(_) => String::new(),
    });
    texts.filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n")
}

fn table(rows: &[Vec<String>]) -> String {
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let cell = |(column, text): (usize, &String)| {
        let padding = " ".repeat(width(column) - text.width());
        if column == 0 { format!("{text}{padding}") } else { format!("  {padding}{text}") }
    };
    rows.iter().map(|row| row.iter().enumerate().map(cell).collect::<String>() + "\n").collect()
}
