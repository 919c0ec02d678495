//! A variant's meaning as a text to keep, so that a later change to it shows.

use std::fmt::Write;

use qigen_rules_dsl::{Model, fully_split};
use qigen_runtime::{Leaves, Variant};

use crate::meaning;

/// The first line. Its number changes only if the same rules would give another text.
pub const HEADING: &str = "qigen snapshot 1";

const MAX_DEPTH: u32 = 3;
/// Perft goes a ply deeper only from so few positions.
const MAX_POSITIONS: u64 = 2500;

/// The snapshot of a game that is already loaded. `variant` must play the game that `model` defines.
pub fn of(model: &Model, variant: &Variant) -> String {
    let mut text = format!("{HEADING}\n");
    // Format 1 lists each move in all its forms, wherever the limits allow that.
    let split = model.is_compact.then(|| fully_split(model)).flatten();
    for entry in meaning::entries(split.as_ref().unwrap_or(model)) {
        let indent = if entry.sort == "move" { "  " } else { "" };
        let mut facets = entry.facets.iter().map(|(facet, value)| format!("{facet}: {value}"));
        writeln!(text, "{indent}{}  {}", entry.title(), facets.next().unwrap_or_default()).ok();
        text.extend(facets.map(|facet| format!("{indent}  {facet}\n")));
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
