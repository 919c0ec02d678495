//! A page of headings, text and diagrams, for the terminal, as Markdown or as HTML.
//!
//! This crate serves qigen's other crates, and all of it may change in any release.

use qigen_rules_dsl::english::Phrase;
use qigen_runtime::Kind;
use qigen_text::capitalised;
use unicode_width::UnicodeWidthStr;

use qigen_drawing::diagram::{Diagram, LEGEND, abreast};
use qigen_text::escaped;

const WIDTH: usize = 100;
const SVG_LEGEND: &str = "In the diagrams a piece moves or captures on a green disc, only moves on a ring, and only captures on a \
                          cross. A plus must be empty on the way, and a grey disc is a piece to hop over.";

/// A text for people, in no format yet.
pub struct Page(pub Vec<Block>);

/// In a paragraph or a list, backticks mark names. Nothing else is markup.
pub enum Block {
    Heading(usize, String),
    /// A heading of the third level. HTML has the `icons` before it, which are SVG.
    PieceHeading {
        kind: Kind,
        title: String,
        icons: String,
    },
    Paragraph(String),
    /// A paragraph in the author's own words.
    Quotation(String),
    List(Vec<Item>),
    Verbatim(String),
    Diagrams(Vec<Diagram>),
    /// The terminal has only its caption.
    Picture {
        caption: String,
        svg: String,
    },
    Legend,
}

/// One point of a list, with those that stand under it.
pub struct Item {
    text: String,
    items: Vec<Item>,
}

impl Item {
    /// A rule's sentences after its title: in one paragraph, unless one of them holds a list.
    pub fn of_rule(title: &str, sentences: Vec<Phrase>) -> Self {
        let Some((last, earlier)) = sentences.split_last() else { return title.to_owned().into() };
        if earlier.iter().any(|sentence| !sentence.outline().1.is_empty()) {
            return Self { text: format!("{title}:"), items: sentences.iter().map(Self::of_sentence).collect() };
        }
        let (earlier, last) = (prose(earlier), Self::of_sentence(last));
        let space = if earlier.is_empty() { "" } else { " " };
        Self { text: format!("{title}: {earlier}{space}{}", last.text), ..last }
    }

    pub fn of_sentence(sentence: &Phrase) -> Self {
        let Self { text, items } = Self::of_phrase(sentence);
        Self { text: capitalised(&text) + if items.is_empty() { "." } else { "" }, items }
    }

    fn of_phrase(phrase: &Phrase) -> Self {
        let (text, items) = phrase.outline();
        Self { text, items: items.iter().map(Self::of_phrase).collect() }
    }

    /// Each point as `line` writes it after its indentation.
    fn lines(&self, depth: usize, line: &impl Fn(&str, &str) -> String) -> String {
        let under: String = self.items.iter().map(|item| item.lines(depth + 1, line)).collect();
        line(&"  ".repeat(depth), &self.text) + &under
    }
}

impl From<String> for Item {
    fn from(text: String) -> Self {
        Self { text, items: Vec::new() }
    }
}

/// Sentences in one line, with brackets for their grouping.
pub fn prose(sentences: &[Phrase]) -> String {
    sentences.iter().map(|sentence| capitalised(&format!("{sentence}."))).collect::<Vec<_>>().join(" ")
}

impl Page {
    /// For the terminal.
    pub fn text(&self) -> String {
        let point = |indent: &str, text: &str| wrapped(text, &format!("{indent}  - "), &format!("{indent}    "));
        self.join(|block| match block {
            Block::Heading(3, title) | Block::PieceHeading { title, .. } => format!("{title}\n"),
            Block::Heading(level, title) => format!("{title}\n{}\n", ["=", "-"][level - 1].repeat(title.width())),
            Block::Paragraph(text) | Block::Quotation(text) => wrapped(text, "", ""),
            Block::List(items) => items.iter().map(|item| item.lines(0, &point)).collect(),
            Block::Verbatim(text) => text.clone(),
            Block::Diagrams(diagrams) => abreast(diagrams, 4),
            Block::Picture { caption, .. } => format!("{caption}\n"),
            Block::Legend => wrapped(&format!("In the diagrams: {LEGEND}."), "", ""),
        })
    }

    /// Markdown, with each diagram as whatever `embed` makes of its caption and its SVG.
    pub fn markdown(&self, mut embed: impl FnMut(&str, String) -> String) -> String {
        let point =
            |indent: &str, text: &str| format!("{indent}- {}\n", with_code(text, literal, |code| format!("`{code}`")));
        self.join(|block| match block {
            Block::Heading(level, title) => format!("{} {}\n", "#".repeat(*level), literal(title)),
            Block::PieceHeading { title, .. } => format!("### {}\n", literal(title)),
            Block::Paragraph(text) | Block::Quotation(text) if text.is_empty() => String::new(),
            Block::Paragraph(text) => with_code(text, literal, |code| format!("`{code}`")) + "\n",
            Block::Quotation(text) => no_list(&literal(text)) + "\n",
            Block::List(items) => items.iter().map(|item| item.lines(0, &point)).collect(),
            Block::Verbatim(text) => {
                text.lines().map(|line| format!("    {line}").trim_end().to_owned() + "\n").collect()
            }
            Block::Diagrams(diagrams) => {
                diagrams.iter().map(|diagram| embed(&literal(&diagram.caption), diagram.svg()) + "\n").collect()
            }
            Block::Picture { caption, svg } => embed(&literal(caption), svg.clone()) + "\n",
            Block::Legend => format!("{SVG_LEGEND}\n"),
        })
    }

    /// The inside of an HTML element.
    pub fn html(&self) -> String {
        self.join(|block| match block {
            Block::Heading(level, title) => format!("<h{0}>{1}</h{0}>", level + 1, escaped(title)),
            Block::PieceHeading { title, icons, .. } => {
                format!(r#"<h4><span class="icons" aria-hidden="true">{icons}</span>{}</h4>"#, escaped(title))
            }
            Block::Paragraph(text) | Block::Quotation(text) if text.is_empty() => String::new(),
            Block::Paragraph(text) => format!("<p>{}</p>", marked_up(text)),
            Block::Quotation(text) => format!("<p>{}</p>", escaped(text)),
            Block::List(items) => html_list(items),
            Block::Verbatim(text) => format!("<pre>{}</pre>", escaped(text)),
            Block::Diagrams(diagrams) => {
                format!("<figure>{}</figure>", diagrams.iter().map(Diagram::svg).collect::<String>())
            }
            Block::Picture { caption, svg } => {
                format!(r#"<figure role="img" aria-label="{}">{svg}</figure>"#, escaped(caption))
            }
            Block::Legend => format!("<p>{SVG_LEGEND}</p>"),
        })
    }

    fn join(&self, render: impl FnMut(&Block) -> String) -> String {
        self.0.iter().map(render).filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n")
    }
}

fn html_list(items: &[Item]) -> String {
    let points: String =
        items.iter().map(|item| format!("<li>{}{}</li>", marked_up(&item.text), html_list(&item.items))).collect();
    if items.is_empty() { points } else { format!("<ul>{points}</ul>") }
}

/// Text that HTML shows as it is, with what stands between backticks as code.
fn marked_up(text: &str) -> String {
    with_code(text, escaped, |code| format!("<code>{}</code>", escaped(code)))
}

/// Writes what stands between backticks in one way, and the rest in another.
fn with_code(text: &str, plain: fn(&str) -> String, code: fn(&str) -> String) -> String {
    text.split('`').enumerate().map(|(index, part)| if index % 2 == 0 { plain(part) } else { code(part) }).collect()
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

/// A paragraph that Markdown takes for no list or rule, however it begins.
fn no_list(text: &str) -> String {
    let (number, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let markers: &[char] = if number.is_empty() { &['-', '+', '='] } else { &['.', ')'] };
    if rest.starts_with(markers) { format!("{number}\\{rest}") } else { text.to_owned() }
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

impl Page {
    /// One paragraph, in which backticks mark names.
    pub fn paragraph(text: impl Into<String>) -> Self {
        Self(vec![Block::Paragraph(text.into())])
    }

    /// One paragraph in an author's own words.
    pub fn quotation(text: impl Into<String>) -> Self {
        Self(vec![Block::Quotation(text.into())])
    }

    pub fn verbatim(text: &str) -> Self {
        Self(vec![Block::Verbatim(format!("{}\n", text.trim_end()))])
    }

    pub fn joined(pages: impl IntoIterator<Item = Self>) -> Self {
        Self(pages.into_iter().flat_map(|page| page.0).collect())
    }

    /// Markdown for where no picture can be shown: each diagram is text in a block of code.
    pub fn into_plain_markdown(self) -> String {
        let parts = self.0.into_iter().map(|block| match block {
            Block::Verbatim(text) => fenced(&text),
            Block::Diagrams(diagrams) => fenced(&abreast(&diagrams, 0)),
            Block::Legend => Self::quotation(format!("In the diagrams: {LEGEND}.")).into_plain_markdown(),
            words => Self(vec![words]).markdown(|_, _| String::new()),
        });
        parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
    }
}

/// A block of code that nothing in the text can end. An indented one would count as part of a list before it.
fn fenced(text: &str) -> String {
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat((longest_run + 1).max(3));
    format!("{fence}text\n{text}{fence}\n")
}
