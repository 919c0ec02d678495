//! A variant's meaning as a text to keep, so that a later change to it shows.

mod canonical;
mod first_format;

use std::fmt::Write;

use qigen_rules_dsl::{Model, fully_split};
use qigen_runtime::{Leaves, Variant};

use crate::{Folding, Formula};

const MAX_DEPTH: u32 = 3;
/// Perft goes a ply deeper only from so few positions.
const MAX_POSITIONS: u64 = 2500;

/// A way to write snapshots. The same rules always give the same text in each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A path is a digest of its routes, so only a change of meaning shows, but a person cannot read what it is.
    First,
    /// All is in the words of the rule language.
    Second,
}

impl Format {
    pub const ALL: [Self; 2] = [Self::First, Self::Second];

    pub fn number(self) -> u8 {
        match self {
            Self::First => 1,
            Self::Second => 2,
        }
    }

    /// A snapshot's first line.
    pub fn heading(self) -> String {
        format!("qigen snapshot {}", self.number())
    }
}

/// The snapshot of a game that is already loaded. `variant` must play the game that `model` defines.
pub fn of(model: &Model, variant: &Variant, format: Format) -> String {
    let mut text = format.heading() + "\n";
    match format {
        Format::First => {
            // It lists each move in all its forms, wherever the limits allow that.
            let split = model.is_compact.then(|| fully_split(model)).flatten();
            for entry in first_format::entries(split.as_ref().unwrap_or(model)) {
                write_entry(
                    &mut text,
                    entry.sort,
                    &entry.name,
                    entry.facets.iter().map(|(name, value)| (*name, &**value)),
                );
            }
        }
        Format::Second => {
            for entry in crate::entries(Formula::new(model), Folding::AsWritten) {
                let aspects = entry.aspects.iter().map(|aspect| (aspect.name, &*aspect.text));
                let rotation = (entry.sort == "sides" && model.board.rotated).then_some(("the second side", "rotated"));
                write_entry(&mut text, entry.sort, &entry.name, aspects.chain(rotation));
            }
        }
    }
    let start = variant.start();
    for depth in 1..=MAX_DEPTH {
        let count = start.perft(depth, Leaves::Count);
        writeln!(text, "perft {depth}: {count}").ok();
        if count > MAX_POSITIONS {
            break;
        }
    }
    text
}

/// The first aspect stands in the entry's own line.
fn write_entry<'a>(text: &mut String, sort: &str, name: &str, aspects: impl Iterator<Item = (&'a str, &'a str)>) {
    let indent = if sort == "move" { "  " } else { "" };
    let mut aspects = aspects.map(|(aspect, value)| format!("{aspect}: {value}"));
    let title = format!("{sort} {name}");
    let first = aspects.next().map(|aspect| format!("  {aspect}")).unwrap_or_default();
    writeln!(text, "{indent}{}{first}", title.trim_end()).ok();
    text.extend(aspects.map(|aspect| format!("{indent}  {aspect}\n")));
}
