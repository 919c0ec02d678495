//! What a page is made of, in no format yet.

use qigen_drawing::diagram::{Diagram, LEGEND};
use qigen_rules_dsl::english::Phrase;
use qigen_runtime::Kind;
use qigen_text::capitalised;

/// What [`Block::Legend`] says where the diagrams are pictures.
pub(crate) const SVG_LEGEND: &str = "In the diagrams a piece moves or captures on a green disc, only moves on a ring, and \
    only captures on a cross. A plus must be empty on the way, and a grey disc is a piece to hop over.";

/// The level of a [`Block::PieceHeading`].
pub(crate) const PIECE_LEVEL: usize = 3;

/// A text for people. A block that has nothing to show in some format leaves no gap there.
pub struct Page(pub Vec<Block>);

/// One part of a page. In a paragraph or a list, backticks mark names. Nothing else is markup.
pub enum Block {
    /// A level, from 1 for the page's title to 3, and the heading's text.
    Heading(usize, String),
    /// A heading of the third level. HTML has the `icons` before it, which are SVG.
    PieceHeading {
        kind: Kind,
        title: String,
        icons: String,
    },
    Paragraph(String),
    /// A paragraph in which not even a backtick is markup, such as an author's own words.
    Quotation(String),
    List(Vec<Item>),
    Table(Table),
    /// Lines that are shown as they are, in a fixed width. The last ends with a line break too.
    Verbatim(String),
    /// Diagrams of moves or zones, side by side. The terminal draws them with characters.
    Diagrams(Vec<Diagram>),
    /// One picture. The terminal has only its caption.
    Picture {
        caption: String,
        svg: String,
    },
    /// Pictures side by side, each as SVG with a title of its own. The terminal leaves them out.
    Plots(Vec<String>),
    /// What the signs in the diagrams mean.
    Legend,
}

/// One point of a list, with those that stand under it.
pub struct Item {
    pub(crate) text: String,
    pub(crate) items: Vec<Item>,
}

/// A table of figures. Its first column names the rows and is aligned left, and the others are aligned right.
pub struct Table {
    /// The names of the columns, and then each row. A table without rows lacks the names too.
    pub(crate) lines: Vec<Vec<String>>,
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

    /// Some lines that are shown as they are.
    pub fn verbatim(text: &str) -> Self {
        Self(vec![Block::Verbatim(format!("{}\n", text.trim_end()))])
    }

    /// The blocks of several pages, in order.
    pub fn joined(pages: impl IntoIterator<Item = Self>) -> Self {
        Self(pages.into_iter().flat_map(|page| page.0).collect())
    }

    /// Each block as `write` gives it, with a line break between any two that are not empty.
    pub(crate) fn write_blocks(&self, write: impl FnMut(&Block) -> String) -> String {
        self.0.iter().map(write).filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n")
    }
}

impl Item {
    /// A rule's sentences after its title.
    ///
    /// They run on in one point, unless a sentence before the last holds a list. Each is then a point of its own.
    pub fn of_rule(title: &str, sentences: Vec<Phrase>) -> Self {
        let Some((last, earlier)) = sentences.split_last() else { return title.to_owned().into() };
        if earlier.iter().any(Phrase::has_list) {
            return Self { text: format!("{title}:"), items: sentences.iter().map(Self::of_sentence).collect() };
        }
        let earlier = prose(earlier);
        let last = Self::of_sentence(last);
        let space = if earlier.is_empty() { "" } else { " " };
        Self { text: format!("{title}: {earlier}{space}{}", last.text), ..last }
    }

    /// A sentence, with any list that it holds as the points under it.
    pub fn of_sentence(sentence: &Phrase) -> Self {
        let Self { text, items } = Self::of_phrase(sentence);
        let full_stop = if items.is_empty() { "." } else { "" };
        Self { text: capitalised(&text) + full_stop, items }
    }

    fn of_phrase(phrase: &Phrase) -> Self {
        let (text, items) = phrase.outline();
        Self { text, items: items.iter().map(Self::of_phrase).collect() }
    }

    /// This point and all those under it, each as `write` gives it for its indentation and its text.
    pub(crate) fn outline(&self, depth: usize, write: &impl Fn(&str, &str) -> String) -> String {
        let under: String = self.items.iter().map(|item| item.outline(depth + 1, write)).collect();
        write(&"  ".repeat(depth), &self.text) + &under
    }
}

impl From<String> for Item {
    fn from(text: String) -> Self {
        Self { text, items: Vec::new() }
    }
}

impl Table {
    /// A table with these names over its columns. If there are no rows, the names are not shown either.
    pub fn new<const COLUMNS: usize>(
        names: [&str; COLUMNS],
        rows: impl IntoIterator<Item = [String; COLUMNS]>,
    ) -> Self {
        let mut lines: Vec<Vec<String>> = rows.into_iter().map(Vec::from).collect();
        if !lines.is_empty() {
            lines.insert(0, names.map(str::to_owned).into());
        }
        Self { lines }
    }
}

/// Sentences in one line, with brackets for their grouping.
pub fn prose(sentences: &[Phrase]) -> String {
    sentences.iter().map(|sentence| capitalised(&format!("{sentence}."))).collect::<Vec<_>>().join(" ")
}

/// What [`Block::Legend`] says where the diagrams are drawn with characters.
pub(crate) fn text_legend() -> String {
    format!("In the diagrams: {LEGEND}.")
}

/// Writes what stands between backticks with `name`, and the rest of a text with `plain`.
pub(crate) fn with_names(text: &str, plain: fn(&str) -> String, name: fn(&str) -> String) -> String {
    text.split('`').enumerate().map(|(index, part)| if index % 2 == 0 { plain(part) } else { name(part) }).collect()
}
