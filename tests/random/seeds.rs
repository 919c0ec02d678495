//! Which random games to make.

use std::ops::Range;

/// The range that a variable gives as `0..300`, or else the default.
pub fn from_environment(variable: &str, default: &str) -> Range<u64> {
    let text = std::env::var(variable).unwrap_or(default.to_owned());
    let ends = text.split_once("..").and_then(|(first, end)| Some(first.parse().ok()?..end.parse().ok()?));
    ends.unwrap_or_else(|| panic!("{variable} must be a range, such as 0..300"))
}
