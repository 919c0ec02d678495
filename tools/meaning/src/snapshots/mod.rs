//! A variant's meaning as a text to keep, so that a later change to it shows.
//!
//! A snapshot is a heading, the game's entries, and a few perft counts. Users store them, and a playtest knows its game
//! by one of format 1. So the same rules must give the same bytes in every release, and even the bounds on perft are
//! fixed.

mod canonical;
mod digests;
mod first_format;

use std::fmt::Write;

use qigen_rules_dsl::{Model, fully_split};
use qigen_runtime::{Leaves, Variant};

use crate::{Aspect, Entry, Folding, Formula, Sort};

/// The deepest perft that a snapshot has.
const MAX_DEPTH: u32 = 3;
/// Perft goes a ply deeper only from at most so many positions, which keeps a snapshot quick to take.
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

    /// The number by which a snapshot's heading and the command line name this format.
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
    let entries = match format {
        Format::First => {
            // This format lists each move in all its forms, wherever the limits allow that. A compact model has
            // fewer, since it defers some `on` rules.
            let split = if model.is_compact { fully_split(model) } else { None };
            first_format::entries(split.as_ref().unwrap_or(model))
        }
        Format::Second => second_format_entries(model),
    };
    let mut text = format.heading() + "\n";
    for entry in &entries {
        write_entry(&mut text, entry);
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

/// The entries that `diff` compares, and the board's rotation, without which their texts would be ambiguous.
fn second_format_entries(model: &Model) -> Vec<Entry> {
    let mut entries = crate::entries(Formula::new(model), Folding::AsWritten);
    if model.board.rotated
        && let Some(sides) = entries.iter_mut().find(|entry| entry.sort == Sort::Sides)
    {
        sides.aspects.push(Aspect::new("the second side", "rotated".to_owned()));
    }
    entries
}

/// Writes an entry with its first aspect in one line, and each further aspect in a line of its own.
fn write_entry(text: &mut String, entry: &Entry) {
    // A piece's moves follow it, and are indented under it.
    let indent = if entry.sort == Sort::Move { "  " } else { "" };
    let mut aspects = entry.aspects.iter().map(|aspect| format!("{}: {}", aspect.name, aspect.text));
    // Some entries, such as the board's, have an empty name. The space before it is trimmed.
    let title = format!("{} {}", entry.sort.word(), entry.name);
    let first = aspects.next().map(|aspect| format!("  {aspect}")).unwrap_or_default();
    writeln!(text, "{indent}{}{first}", title.trim_end()).ok();
    text.extend(aspects.map(|aspect| format!("{indent}  {aspect}\n")));
}
