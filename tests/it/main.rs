//! Tests of the whole compiler. They are one program, so that they share one build of the generated games.

mod assist;
mod blame;
mod compare;
mod deferred_rules;
mod diagnostics;
mod diff;
mod differential;
mod docs;
mod editors;
mod english;
mod examples;
mod fairy;
mod fen;
mod folder;
mod format;
mod game;
mod library;
mod loader;
mod material;
mod mirror;
mod mistakes;
mod notation;
mod numbering;
mod perft;
mod picture;
mod plan;
mod position;
mod ruleset;
mod scatter;
mod search;
mod shortcuts;
mod snapshots;
mod strict;
mod support;
mod symmetry;
mod tidy;
mod upgrade;
mod warnings;

/// Those of the odd games in `games/` that this build compiles. They keep the compiler from leaning on the shape of any real one.
#[deny(warnings)]
mod odd {
    include!(concat!(env!("OUT_DIR"), "/qigen/mod.rs"));
}
