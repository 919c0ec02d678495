//! The changes as a person reads them. One that reaches many pieces is told once.

use std::fmt::{self, Display};

use qigen_drawing::diagram::{Diagram, LEGEND, abreast};
use qigen_meaning::Sort;
use qigen_page::{Block, Page, wrapped};
use qigen_text::enumeration;

use crate::Diff;
use crate::change::{Action, Change, Topic};
use crate::pairs::AspectTexts;

/// A longer text of an aspect has had its names spelt out, and says less than the statement does.
const MAX_ASPECT_CHARS: usize = 160;
/// If a rule changes for more pieces than this, they are counted and not named.
const MAX_NAMED_PIECES: usize = 10;
/// The columns by which diagrams are indented.
const DIAGRAM_INDENT: usize = 4;

/// Changes that are told under one heading.
struct Group<'a> {
    /// The changes, of which there is at least one. They all have the same topic and the same statements.
    changes: Vec<&'a Change>,
    /// The changes that only follow from the first of those.
    followers: Vec<&'a Change>,
}

impl Diff {
    /// The changes as a page, without the search.
    pub fn page(&self) -> Page {
        let groups = self.groups();
        let mut blocks = Vec::new();
        for group in &groups {
            blocks.push(Block::Heading(3, group.heading()));
            blocks.push(Block::Verbatim(group.details()));
            blocks.push(Block::Diagrams(group.diagrams().to_vec()));
        }
        if groups.iter().any(Group::draws_move) {
            blocks.push(Block::Legend);
        }
        Page(blocks)
    }

    /// The changes that have no cause, in groups.
    fn groups(&self) -> Vec<Group<'_>> {
        let mut groups: Vec<Group> = Vec::new();
        for (index, change) in self.changes.iter().enumerate().filter(|(_, change)| change.causes.is_empty()) {
            match groups.iter_mut().find(|group| group.takes_in(change)) {
                Some(group) => group.changes.push(change),
                None => {
                    let followers = self.changes.iter().filter(|other| other.causes.contains(&index)).collect();
                    groups.push(Group { changes: vec![change], followers });
                }
            }
        }
        groups
    }
}

impl Display for Diff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(search) = &self.search else { return writeln!(f, "The rules are the same.") };
        let groups = self.groups();
        for group in &groups {
            f.write_str(&wrapped(&group.heading(), "", "    "))?;
            for line in group.details().lines() {
                writeln!(f, "  {line}")?;
            }
            if !group.diagrams().is_empty() {
                write!(f, "\n{}", abreast(group.diagrams(), DIAGRAM_INDENT))?;
            }
            writeln!(f)?;
        }
        if groups.iter().any(Group::draws_move) {
            writeln!(f, "({LEGEND})\n")?;
        }
        search.fmt(f)
    }
}

impl Group<'_> {
    /// The change that stands for all of the group's.
    fn first(&self) -> &Change {
        self.changes[0]
    }

    /// Whether a change is this group's over again, for another piece.
    fn takes_in(&self, change: &Change) -> bool {
        let first = self.first();
        let is_alike = match change.topic {
            Topic::Entry(Sort::Move) => first.written == change.written,
            Topic::Order => first.aspects == change.aspects,
            Topic::Entry(_) | Topic::Zone | Topic::Formula(_) => false,
        };
        first.topic == change.topic && is_alike
    }

    fn diagrams(&self) -> &[Diagram] {
        &self.first().diagrams
    }

    /// Whether the group has a diagram of a move, which needs the legend.
    fn draws_move(&self) -> bool {
        self.first().topic == Topic::Entry(Sort::Move) && !self.diagrams().is_empty()
    }

    fn heading(&self) -> String {
        let first = self.first();
        format!("{} {} {}", first.verb(), first.sort, names(&self.changes)).trim_end().to_owned()
    }

    /// The lines under the heading: the statements that were rewritten, the aspects that differ, and what follows.
    fn details(&self) -> String {
        let first = self.first();
        let mut text = String::new();
        if first.is_rewritten() {
            for (sign, statements) in ['-', '+'].into_iter().zip(&first.written) {
                for statement in statements.iter().flatten() {
                    text += &format!("{sign} {}  ({})\n", statement.code, statement.place);
                }
            }
        }
        // A zone's statement and its diagram say all.
        if first.topic != Topic::Zone {
            let aspects = self.changes.iter().flat_map(|change| &change.aspects);
            let mut told: Vec<&AspectTexts> = Vec::new();
            for aspect in aspects {
                if !told.contains(&aspect) {
                    told.push(aspect);
                    text += &self.aspect_lines(aspect);
                }
            }
        }
        if !self.followers.is_empty() {
            text += &wrapped(&self.followers_line(), "  ", "    ");
        }
        text
    }

    /// The lines for one aspect. There are none if the statements say it better.
    fn aspect_lines(&self, aspect: &AspectTexts) -> String {
        let first = self.first();
        let (name, texts) = aspect;
        let holders: Vec<&Change> =
            self.changes.iter().copied().filter(|change| change.aspects.contains(aspect)).collect();
        let is_of_all = holders.len() == self.changes.len();
        let name = if is_of_all { (*name).to_owned() } else { format!("{name} of {}", names(&holders)) };
        let is_long = texts.iter().any(|text| text.chars().count() > MAX_ASPECT_CHARS);
        match first.action() {
            Action::Changed if first.is_rewritten() && is_long => String::new(),
            Action::Changed => {
                let [old, new] = texts.each_ref().map(|text| if text.is_empty() { "as usual" } else { text });
                format!("  {name} in A: {old}\n  {name} in B: {new}\n")
            }
            Action::Added | Action::Removed if first.is_rewritten() => String::new(),
            // Only one of the two texts is not empty.
            Action::Added | Action::Removed => format!("  {name}: {}\n", texts.concat()),
        }
    }

    /// The line that lists the rules which come or go with a piece, or the things that a formula changes.
    fn followers_line(&self) -> String {
        if self.first().topic == Topic::Entry(Sort::Piece) {
            let mut rules: Vec<&str> = self.followers.iter().map(|change| &*change.name_parts.own).collect();
            rules.dedup();
            format!("rules: {}", rules.join(", "))
        } else {
            format!("that changes: {}", names(&self.followers))
        }
    }
}

/// The changes in a list that have one name of their own.
///
/// Within a game only rules of pieces may share a name, so either each of them belongs to a piece or none does.
struct Namesakes<'a> {
    own: &'a str,
    /// The pieces to which the changes belong, without repeats.
    pieces: Vec<&'a str>,
}

/// The names of some changes: `pawn's drop`, or for several pieces `drop, of the lance and the pawn`.
fn names(changes: &[&Change]) -> String {
    let mut all: Vec<Namesakes> = Vec::new();
    for change in changes {
        let name = &change.name_parts;
        // In a list, a thing without a name goes by its sort.
        let own = if name.own.is_empty() && changes.len() > 1 { change.sort } else { &name.own };
        let piece = name.piece.as_deref();
        match all.iter_mut().find(|namesakes| namesakes.own == own) {
            Some(namesakes) => {
                if let Some(piece) = piece
                    && !namesakes.pieces.contains(&piece)
                {
                    namesakes.pieces.push(piece);
                }
            }
            None => all.push(Namesakes { own, pieces: Vec::from_iter(piece) }),
        }
    }
    let prefix = changes[0].topic.name_prefix();
    all.iter().map(|namesakes| format!("{prefix}{}", namesakes.text())).collect::<Vec<_>>().join("; ")
}

impl Namesakes<'_> {
    fn text(&self) -> String {
        let Self { own, pieces } = self;
        match pieces[..] {
            [] => (*own).to_owned(),
            [piece] => format!("{piece}'s {own}"),
            _ if pieces.len() > MAX_NAMED_PIECES => format!("{own}, of {} pieces", pieces.len()),
            _ => {
                let names = pieces.iter().map(|&piece| piece.to_owned());
                format!("{own}, of the {}", enumeration(names, "and"))
            }
        }
    }
}
