//! The changes as a person reads them. One that reaches many pieces is told once.

use std::fmt::{self, Display};

use qigen_text::enumeration;

use super::{Change, Diff};
use qigen_drawing::diagram::{LEGEND, abreast};
use qigen_page::{Block, Page, wrapped};

/// A longer text of an aspect has had its names spelt out, and says less than the statement does.
const MAX_ASPECT_CHARS: usize = 160;
const MAX_NAMED_PIECES: usize = 10;

/// Changes that come from the same statements, with those that only follow from them.
struct Group<'a> {
    changes: Vec<&'a Change>,
    consequences: Vec<&'a Change>,
}

impl Diff {
    fn groups(&self) -> Vec<Group<'_>> {
        let mut groups: Vec<Group> = Vec::new();
        for (index, change) in self.changes.iter().enumerate().filter(|(_, change)| change.causes.is_empty()) {
            let is_alike = |group: &&mut Group| {
                let first = group.changes[0];
                match change.sort {
                    "move" => first.sort == "move" && first.written == change.written,
                    "order" => first.sort == "order" && first.aspects == change.aspects,
                    _ => false,
                }
            };
            match groups.iter_mut().find(is_alike) {
                Some(group) => group.changes.push(change),
                None => {
                    let consequences = self.changes.iter().filter(|other| other.causes.contains(&index)).collect();
                    groups.push(Group { changes: vec![change], consequences });
                }
            }
        }
        groups
    }

    /// The changes, without the search.
    pub fn page(&self) -> Page {
        let groups = self.groups();
        let blocks = groups.iter().flat_map(|group| {
            [
                Block::Heading(3, group.heading()),
                Block::Verbatim(group.details()),
                Block::Diagrams(group.changes[0].diagrams.clone()),
            ]
        });
        Page(blocks.chain(draws_moves(&groups).then_some(Block::Legend)).collect())
    }
}

fn draws_moves(groups: &[Group]) -> bool {
    groups.iter().any(|group| group.changes[0].sort == "move" && !group.changes[0].diagrams.is_empty())
}

impl Group<'_> {
    fn heading(&self) -> String {
        let first = self.changes[0];
        format!("{} {} {}", first.verb(), first.sort, names(&self.changes)).trim_end().to_owned()
    }

    /// The statements that were rewritten, each after its sign, and then the aspects that differ.
    fn details(&self) -> String {
        let first = self.changes[0];
        let mut lines: Vec<String> = Vec::new();
        let is_rewritten = first.is_rewritten();
        for (sign, statements) in ['-', '+'].into_iter().zip(&first.written).filter(|_| is_rewritten) {
            lines.extend(
                statements
                    .iter()
                    .flatten()
                    .map(|statement| format!("{sign} {}  ({})\n", statement.code, statement.place)),
            );
        }
        let mut told: Vec<&(&str, [String; 2])> = Vec::new();
        // A zone's statement and its diagram say all.
        for aspect in self.changes.iter().flat_map(|change| &change.aspects).filter(|_| first.sort != "zone") {
            if told.contains(&aspect) {
                continue;
            }
            told.push(aspect);
            let owners: Vec<&Change> =
                self.changes.iter().copied().filter(|change| change.aspects.contains(aspect)).collect();
            let (name, texts) = aspect;
            let name = if owners.len() == self.changes.len() {
                (*name).to_owned()
            } else {
                format!("{name} of {}", names(&owners))
            };
            let is_long = is_rewritten && texts.iter().any(|text| text.chars().count() > MAX_ASPECT_CHARS);
            let [old, new] = texts.each_ref().map(|text| if text.is_empty() { "as usual" } else { text });
            match first.verb() {
                "changed" if is_long => {}
                "changed" => lines.extend([format!("  {name} in A: {old}\n"), format!("  {name} in B: {new}\n")]),
                _ if is_rewritten => {}
                _ => lines.push(format!("  {name}: {}\n", texts.concat())),
            }
        }
        if first.sort == "piece" && !self.consequences.is_empty() {
            let mut rules: Vec<&str> = self.consequences.iter().map(|change| owner_and_rule(change).1).collect();
            rules.dedup();
            lines.push(wrapped(&format!("rules: {}", rules.join(", ")), "  ", "    "));
        } else if !self.consequences.is_empty() {
            lines.push(wrapped(&format!("that changes: {}", names(&self.consequences)), "  ", "    "));
        }
        lines.concat()
    }
}

/// `pawn's drop`, or for several pieces `drop, of the lance and the pawn`.
fn names(changes: &[&Change]) -> String {
    let mut rules: Vec<(&str, Vec<&str>)> = Vec::new();
    for change in changes {
        let (owner, rule) = owner_and_rule(change);
        let rule = if rule.is_empty() && changes.len() > 1 { change.sort } else { rule };
        match rules.iter_mut().find(|(known, _)| *known == rule) {
            Some((_, owners)) => owners.extend((!owners.contains(&owner)).then_some(owner)),
            None => rules.push((rule, vec![owner])),
        }
    }
    let name = |(rule, owners): &(&str, Vec<&str>)| match owners[..] {
        [""] => (*rule).to_owned(),
        [owner] if changes[0].sort == "order" => format!("of the {owner}'s {rule}"),
        [owner] => format!("{owner}'s {rule}"),
        _ => {
            let of = if changes[0].sort == "order" { "of the " } else { "" };
            let names = enumeration(owners.iter().map(|&owner| owner.to_owned()), "and");
            if owners.len() > MAX_NAMED_PIECES {
                format!("{of}{rule}, of {} pieces", owners.len())
            } else {
                format!("{of}{rule}, of the {names}")
            }
        }
    };
    rules.iter().map(name).collect::<Vec<_>>().join("; ")
}

/// The two parts of `dragon's walk (2)`. A name without a piece is all rule.
fn owner_and_rule(change: &Change) -> (&str, &str) {
    let Some((owner, rule)) = change.name.split_once("'s ") else { return ("", &change.name) };
    (owner.trim_start_matches("of the "), rule.split(" (").next().unwrap_or(rule))
}

impl Display for Diff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(search) = &self.search else { return writeln!(f, "The rules are the same.") };
        let groups = self.groups();
        for group in &groups {
            f.write_str(&wrapped(&group.heading(), "", "    "))?;
            group.details().lines().try_for_each(|line| writeln!(f, "  {line}"))?;
            if !group.changes[0].diagrams.is_empty() {
                write!(f, "\n{}", abreast(&group.changes[0].diagrams, 4))?;
            }
            writeln!(f)?;
        }
        if draws_moves(&groups) {
            writeln!(f, "({LEGEND})\n")?;
        }
        search.fmt(f)
    }
}
