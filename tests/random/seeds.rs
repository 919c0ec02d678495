//! Which seeds to use, as the environment says.

use std::ops::Range;

/// The range that an environment variable gives as `0..300`, or else `default`.
pub fn from_environment(variable: &str, default: Range<u64>) -> Range<u64> {
    let Ok(text) = std::env::var(variable) else { return default };
    parse_range(&text).unwrap_or_else(|| panic!("{variable} must be a range, such as 0..300"))
}

fn parse_range(text: &str) -> Option<Range<u64>> {
    let (start, end) = text.split_once("..")?;
    Some(start.parse().ok()?..end.parse().ok()?)
}
