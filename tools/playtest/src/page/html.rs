//! A report as one HTML page.

use qigen_text::escaped;

use super::Block;

const STYLE: &str = include_str!("style.css");

pub(super) fn render(title: &str, blocks: &[Block]) -> String {
    let body = blocks.iter().map(|block| match block {
        Block::Heading(title) => format!("<h2>{}</h2>\n", escaped(title)),
        Block::Paragraph(text) => format!("<p>{}</p>\n", escaped(text)),
        Block::Table(rows) => table(rows),
        Block::Plots(plots) => format!("<div class=\"plots\">\n{}</div>\n", plots.concat()),
    });
    let (title, body) = (escaped(title), body.collect::<String>());
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{STYLE}</style>\n<h1>{title}</h1>\n{body}</html>\n"
    )
}

fn table(rows: &[Vec<String>]) -> String {
    let row = |(index, cells): (usize, &Vec<String>)| {
        let tag = if index == 0 { "th" } else { "td" };
        format!(
            "<tr>{}</tr>\n",
            cells.iter().map(|cell| format!("<{tag}>{}</{tag}>", escaped(cell))).collect::<String>()
        )
    };
    format!("<div class=\"table\"><table>\n{}</table></div>\n", rows.iter().enumerate().map(row).collect::<String>())
}
