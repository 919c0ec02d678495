//! A page of headings, text and diagrams, for the terminal, as Markdown or as HTML.

use unicode_width::UnicodeWidthStr;

use crate::diagram::{Diagram, LEGEND, abreast};
use crate::escaped;

const WIDTH: usize = 100;
const SVG_LEGEND: &str = "In the diagrams a piece moves or captures on a green disc, only moves on a ring, and only captures on a \
                          cross. A plus must be empty on the way, and a grey disc is a piece to hop over.";

/// A text for people, in no format yet.
pub struct Page(pub(crate) Vec<Block>);

/// In any text, backticks mark names, and nothing else is markup.
pub(crate) enum Block {
    Heading(usize, String),
    Paragraph(String),
    List(Vec<String>),
    Verbatim(String),
    Diagrams(Vec<Diagram>),
    Legend,
}

impl Page {
    /// For the terminal.
    pub fn text(&self) -> String {
        self.join(|block| match block {
            Block::Heading(3, title) => format!("{title}\n"),
            Block::Heading(level, title) => format!("{title}\n{}\n", ["=", "-"][level - 1].repeat(title.width())),
            Block::Paragraph(text) => wrapped(text, "", ""),
            Block::List(items) => items.iter().map(|item| wrapped(item, "  - ", "    ")).collect(),
            Block::Verbatim(text) => text.clone(),
            Block::Diagrams(diagrams) => abreast(diagrams, 4),
            Block::Legend => wrapped(&format!("In the diagrams: {LEGEND}."), "", ""),
        })
    }

    /// Markdown, with each diagram as whatever `embed` makes of its caption and its SVG.
    pub fn markdown(&self, mut embed: impl FnMut(&str, String) -> String) -> String {
        self.join(|block| match block {
            Block::Heading(level, title) => format!("{} {}\n", "#".repeat(*level), plain(title)),
            Block::Paragraph(text) if text.is_empty() => String::new(),
            Block::Paragraph(text) => format!("{}\n", plain(text)),
            Block::List(items) => items.iter().map(|item| format!("- {}\n", plain(item))).collect(),
            Block::Verbatim(text) => {
                text.lines().map(|line| format!("    {line}").trim_end().to_owned() + "\n").collect()
            }
            Block::Diagrams(diagrams) => {
                diagrams.iter().map(|diagram| embed(&diagram.caption, diagram.svg()) + "\n").collect()
            }
            Block::Legend => format!("{SVG_LEGEND}\n"),
        })
    }

    /// The inside of an HTML element.
    pub fn html(&self) -> String {
        self.join(|block| match block {
            Block::Heading(level, title) => format!("<h{0}>{1}</h{0}>", level + 1, marked_up(title)),
            Block::Paragraph(text) if text.is_empty() => String::new(),
            Block::Paragraph(text) => format!("<p>{}</p>", marked_up(text)),
            Block::List(items) => {
                format!(
                    "<ul>{}</ul>",
                    items.iter().map(|item| format!("<li>{}</li>", marked_up(item))).collect::<String>()
                )
            }
            Block::Verbatim(text) => format!("<pre>{}</pre>", escaped(text)),
            Block::Diagrams(diagrams) => {
                format!("<figure>{}</figure>", diagrams.iter().map(Diagram::svg).collect::<String>())
            }
            Block::Legend => format!("<p>{SVG_LEGEND}</p>"),
        })
    }

    fn join(&self, render: impl FnMut(&Block) -> String) -> String {
        self.0.iter().map(render).filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n")
    }
}

/// Text that HTML shows as it is, with what stands between backticks as code.
fn marked_up(text: &str) -> String {
    if !text.matches('`').count().is_multiple_of(2) {
        return escaped(text);
    }
    let parts = text.split('`').map(escaped).enumerate();
    parts.map(|(index, part)| if index % 2 == 0 { part } else { format!("<code>{part}</code>") }).collect()
}

/// Text that Markdown shows as it is, but for its backticks.
fn plain(text: &str) -> String {
    let is_balanced = text.matches('`').count().is_multiple_of(2) && !text.contains("``");
    let mut is_code = false;
    let mut out = String::new();
    for c in text.chars() {
        is_code ^= c == '`' && is_balanced;
        match c {
            _ if is_code || c == '`' && is_balanced => out.push(c),
            '\\' | '`' | '*' | '_' | '[' | ']' | '#' | '~' => out.extend(['\\', c]),
            '&' | '<' | '>' => out += &escaped(&c.to_string()),
            _ => out.push(c),
        }
    }
    out
}

/// Breaks a text into lines, of which the first and the rest begin so.
pub fn wrapped(text: &str, first: &str, rest: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.width() + 1 + word.width() <= WIDTH => line.extend([" ", word]),
            Some(_) => lines.push(format!("{rest}{word}")),
            None => lines.push(format!("{first}{word}")),
        }
    }
    lines.into_iter().map(|line| line + "\n").collect()
}
