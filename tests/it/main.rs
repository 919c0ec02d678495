//! Tests of the whole compiler. They are one program, so that they share one build of the generated games.

mod diagnostics;
mod diff;
mod differential;
mod docs;
mod examples;
mod format;
mod game;
mod library;
mod mirror;
mod mistakes;
mod perft;
mod snapshots;
mod support;
mod symmetry;
