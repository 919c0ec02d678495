//! One thing that was added, removed or changed.

use qigen_drawing::diagram::Diagram;
use qigen_meaning::{Name, Sort};

use crate::pairs::AspectTexts;

/// One named thing that was added, removed or changed.
///
/// `sort` and `name` are only for display. This crate decides by the topic and the name's parts, from which they are
/// made.
pub struct Change {
    /// `move`, `piece`, `claim`, and so on.
    pub sort: &'static str,
    /// `checkmate`, `pawn's drop`, or for an order `of the endings`.
    pub name: String,
    /// Each aspect that differs, with its text in A and in B. An aspect that is as usual has an empty one.
    pub aspects: Vec<AspectTexts>,
    pub(crate) topic: Topic,
    pub(crate) name_parts: Name,
    /// For A and for B: the thing's statements, or `None` if that game lacks the thing.
    pub(crate) written: [Option<Vec<Statement>>; 2],
    /// The changes from which this one only follows, as indices into [`Diff::changes`](crate::Diff::changes).
    pub(crate) causes: Vec<usize>,
    pub(crate) diagrams: Vec<Diagram>,
}

/// The sort of thing that a change is about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Topic {
    /// A thing that has an entry.
    Entry(Sort),
    /// A named zone.
    Zone,
    /// Any other definition that only gives a name to something, with the keyword of its statement.
    Formula(&'static str),
    /// The order of some statements.
    Order,
}

/// What B has done to a thing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Action {
    Added,
    Removed,
    Changed,
}

/// A statement as the author wrote it.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Statement {
    pub code: String,
    /// The file and the line, such as `xiangqi.rules:12`.
    pub place: String,
}

impl Topic {
    fn word(self) -> &'static str {
        match self {
            Self::Entry(sort) => sort.word(),
            Self::Zone => "zone",
            Self::Formula(keyword) => keyword,
            Self::Order => "order",
        }
    }

    /// The words that go before a name, so that it reads well after the topic's word.
    pub fn name_prefix(self) -> &'static str {
        if self == Self::Order { "of the " } else { "" }
    }
}

impl Change {
    /// A change with no causes and no diagrams.
    pub(crate) fn new(
        topic: Topic,
        name: Name,
        written: [Option<Vec<Statement>>; 2],
        aspects: Vec<AspectTexts>,
    ) -> Self {
        Self {
            sort: topic.word(),
            name: format!("{}{name}", topic.name_prefix()),
            aspects,
            topic,
            name_parts: name,
            written,
            causes: Vec::new(),
            diagrams: Vec::new(),
        }
    }

    /// `added`, `removed` or `changed`.
    pub fn verb(&self) -> &'static str {
        match self.action() {
            Action::Added => "added",
            Action::Removed => "removed",
            Action::Changed => "changed",
        }
    }

    pub(crate) fn action(&self) -> Action {
        match &self.written {
            [None, _] => Action::Added,
            [_, None] => Action::Removed,
            [Some(_), Some(_)] => Action::Changed,
        }
    }

    /// Whether the thing's own statements read differently in the two games.
    pub(crate) fn is_rewritten(&self) -> bool {
        let [a, b] =
            self.written.each_ref().map(|statements| statements.iter().flatten().map(|statement| &statement.code));
        !a.eq(b)
    }
}
