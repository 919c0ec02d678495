//! The rule files that come with qigen, embedded so that they travel with a program.
//!
//! The files in the folders that the environment variable `QIGEN_VARIANTS` names at build time are embedded too.
//!
//! This crate serves qigen's other crates, and all of it may change in any release.

#![doc(hidden)]

/// Each file's path, as messages show it, and its bytes.
pub static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// The text of `names.txt`, which says what game records call these games.
pub const NAMES: &str = include_str!("../names.txt");

/// Whether the command runs the one of [`FILES`] with this path from its plan, unless it is built to compile all.
pub fn is_planned(path: &str) -> bool {
    let Some(path) = path.strip_prefix("variants/") else { return false };
    include_str!("../planned.txt").lines().any(|line| line.trim() == path)
}

/// The name of the game with which a protocol or a command begins. It is empty if `defaults.txt` has no such purpose.
pub fn default_for(purpose: &str) -> &'static str {
    let mut rows = include_str!("../defaults.txt").lines().filter_map(|line| line.split_once(':'));
    rows.find(|(key, _)| *key == purpose).map_or("", |(_, game)| game.trim())
}
