//! A page as HTML: a part of another page, or a whole document. Every text is escaped, and SVG is taken as it is.

use qigen_drawing::diagram::Diagram;
use qigen_text::escaped;

use crate::blocks::{PIECE_LEVEL, SVG_LEGEND, with_names};
use crate::{Block, Item, Page, Table};

impl Page {
    /// The page as the inside of an HTML element. Its headings are one level lower, since the page around it has a
    /// title.
    pub fn html(&self) -> String {
        self.write_blocks(|block| of_block(block, 1))
    }

    /// The page as a document that needs no other file, under a title and with a style sheet.
    ///
    /// The style sheet should lay out the classes `table` and `plots`, which are those of the blocks with these names.
    pub fn html_document(&self, title: &str, style: &str) -> String {
        let title = escaped(title);
        let body = self.write_blocks(|block| of_block(block, 0));
        format!(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{title}</title>\n<style>\n{style}</style>\n<h1>{title}</h1>\n{body}\n</html>\n"
        )
    }
}

/// A block's element. A heading goes down by `demotion` levels.
fn of_block(block: &Block, demotion: usize) -> String {
    let heading = |level: usize, content: String| format!("<h{0}>{content}</h{0}>", level + demotion);
    match block {
        Block::Heading(level, title) => heading(*level, escaped(title)),
        Block::PieceHeading { title, icons, .. } => {
            heading(PIECE_LEVEL, format!(r#"<span class="icons" aria-hidden="true">{icons}</span>{}"#, escaped(title)))
        }
        Block::Paragraph(text) | Block::Quotation(text) if text.is_empty() => String::new(),
        Block::Paragraph(text) => format!("<p>{}</p>", marked_up(text)),
        Block::Quotation(text) => format!("<p>{}</p>", escaped(text)),
        Block::List(items) => list(items),
        Block::Table(table) => format!("<div class=\"table\"><table>\n{}</table></div>", table_rows(table)),
        Block::Verbatim(text) => format!("<pre>{}</pre>", escaped(text)),
        Block::Diagrams(diagrams) => {
            format!("<figure>{}</figure>", diagrams.iter().map(Diagram::svg).collect::<String>())
        }
        Block::Picture { caption, svg } => {
            format!(r#"<figure role="img" aria-label="{}">{svg}</figure>"#, escaped(caption))
        }
        Block::Plots(plots) => format!("<div class=\"plots\">\n{}</div>", plots.concat()),
        Block::Legend => format!("<p>{SVG_LEGEND}</p>"),
    }
}

/// A list with those under its points, or nothing if it has no points.
fn list(items: &[Item]) -> String {
    if items.is_empty() {
        return String::new();
    }
    let point = |item: &Item| format!("<li>{}{}</li>", marked_up(&item.text), list(&item.items));
    format!("<ul>{}</ul>", items.iter().map(point).collect::<String>())
}

fn table_rows(Table { lines }: &Table) -> String {
    let mut rows = String::new();
    for (index, line) in lines.iter().enumerate() {
        let tag = if index == 0 { "th" } else { "td" };
        let cells: String = line.iter().map(|cell| format!("<{tag}>{}</{tag}>", escaped(cell))).collect();
        rows += &format!("<tr>{cells}</tr>\n");
    }
    rows
}

/// Text that HTML shows as it is, with what stands between backticks as code.
fn marked_up(text: &str) -> String {
    with_names(text, escaped, |name| format!("<code>{}</code>", escaped(name)))
}
