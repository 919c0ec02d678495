//! A rule file as a list of statements, each of which can be left out.

use crate::ini::Section;

const WIDTH: usize = 116;

#[derive(Clone, Default)]
pub(crate) struct Sheet(pub Vec<Line>);

/// The parts of a file, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Part {
    Layout,
    /// The text is what follows `remove`.
    Removal,
    Definition,
    /// The text is what follows the piece's name.
    Header,
    PieceRule,
    CommonRule,
    Ending,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Line {
    pub part: Part,
    /// The piece of a header or of a piece's rule.
    pub piece: String,
    pub text: String,
}

impl Line {
    pub fn new(part: Part, piece: &str, text: impl Into<String>) -> Self {
        Self { part, piece: piece.to_owned(), text: text.into() }
    }

    /// What a rule or a definition is called.
    pub fn name(&self) -> &str {
        let mut words = self.text.split([' ', ':']);
        let first = words.next().unwrap_or_default();
        let is_rule = self.text[first.len()..].starts_with(':') || matches!(words.clone().next(), Some("on" | "after"));
        if is_rule { first } else { words.next().unwrap_or_default() }
    }
}

impl Sheet {
    pub fn add(&mut self, part: Part, text: impl Into<String>) {
        let line = Line::new(part, "", text);
        if !self.0.contains(&line) {
            self.0.push(line);
        }
    }

    pub fn add_rule(&mut self, piece: &str, text: impl Into<String>) {
        self.0.push(Line::new(Part::PieceRule, piece, text));
    }

    pub fn part(&self, part: Part) -> impl Iterator<Item = &Line> {
        self.0.iter().filter(move |line| line.part == part)
    }

    pub fn text(&self, section: &Section, parent: Option<&str>) -> String {
        let comments = section.comments.iter().filter(|comment| !comment.is_empty());
        let comments: String = comments.map(|comment| format!("# {comment}\n")).collect();
        let parent = parent.map(|parent| format!(" extends {parent}")).unwrap_or_default();
        let plain = |part| self.part(part).map(|line| format!("{}\n", line.text)).collect::<String>();
        // In format 1 the game inherits no rule that its parent gains later, and that the configuration never had.
        let parts = [
            format!(
                "## Imported from Fairy-Stockfish's configuration.\n{comments}variant {}{parent}\nformat 1\n",
                section.name
            ),
            plain(Part::Layout),
            self.removals(),
            plain(Part::Definition),
            self.pieces(),
            plain(Part::CommonRule),
            plain(Part::Ending),
        ];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
    }

    fn removals(&self) -> String {
        let mut lines: Vec<String> = Vec::new();
        for Line { text, .. } in self.part(Part::Removal) {
            match lines.last_mut() {
                Some(line) if line.len() + text.len() < WIDTH => line.extend([", ", text]),
                _ => lines.push(format!("remove {text}")),
            }
        }
        lines.into_iter().map(|line| line + "\n").collect()
    }

    fn pieces(&self) -> String {
        let mut names: Vec<&str> = Vec::new();
        for line in self.part(Part::Header).chain(self.part(Part::PieceRule)) {
            names.extend((!names.contains(&&*line.piece)).then_some(&*line.piece));
        }
        let block = |name: &str| {
            let own = |part| self.part(part).filter(move |line| line.piece == name).map(|line| &*line.text);
            let head = ["piece", name].into_iter().chain(own(Part::Header)).collect::<Vec<_>>().join(" ");
            match own(Part::PieceRule).collect::<Vec<_>>()[..] {
                [] => format!("{head}\n"),
                [rule] if head.len() + rule.len() < WIDTH => format!("{head} {{ {rule} }}\n"),
                ref rules => format!("{head} {{\n{}\n}}\n", rules.join("\n")),
            }
        };
        names.into_iter().map(block).collect()
    }
}
