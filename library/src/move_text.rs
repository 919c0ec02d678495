//! The parts of a move in coordinates, as far as the text alone tells them.

use qigen_records::Ply;
use qigen_text::excerpt;

use crate::{Error, ErrorKind};

/// A move's text that belongs to no game yet. A null move has no part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MoveText<'a> {
    /// The letter of a dropped piece.
    pub drop: Option<&'a str>,
    /// The square that the move leaves. A drop has none.
    pub origin: Option<&'a str>,
    /// The last square of the move's first action.
    pub target: Option<&'a str>,
    /// What follows the last square: a letter, `+` or `-`.
    pub suffix: Option<&'a str>,
}

impl<'a> MoveText<'a> {
    /// Takes a text apart, or refuses one that could be a move in no game.
    pub fn parse(text: &'a str) -> Result<Self, Error> {
        if text == Ply::NULL_COORDINATES {
            return Ok(Self::default());
        }
        Self::split_into_parts(text).ok_or_else(|| {
            let message = format!("`{}` is no move in coordinates, such as `e2e4`, `e7e8q` or `P@e4`", excerpt(text));
            Error::new(ErrorKind::Move, message)
        })
    }

    fn split_into_parts(text: &'a str) -> Option<Self> {
        // A second action is written like a move. A turn has at most one.
        let first_action = match text.split_once(',') {
            Some((first, second)) if !second.contains(',') && Self::split_into_parts(second).is_some() => first,
            Some(_) => return None,
            None => text,
        };
        let mut parts = Self::default();
        let after_origin = if let Some((letter, rest)) = first_action.split_once('@') {
            parts.drop = Some(letter);
            rest
        } else {
            let (origin, rest) = split_square(first_action)?;
            parts.origin = Some(origin);
            rest
        };
        let (square, rest) = split_square(after_origin)?;
        // A capture in passing has three squares.
        let (target, suffix) = split_square(rest).unwrap_or((square, rest));
        parts.target = Some(target);
        if !suffix.is_empty() {
            parts.suffix = Some(suffix);
        }
        let has_good_suffix = matches!(suffix, "" | "+" | "-") || is_letter(suffix);
        (has_good_suffix && parts.drop.is_none_or(is_letter)).then_some(parts)
    }
}

/// Whether a text is a piece's letter, such as `q`, `+P` or `C'`.
fn is_letter(text: &str) -> bool {
    let core = text.strip_prefix('+').unwrap_or(text).trim_end_matches('\'');
    matches!(core.as_bytes(), [letter] if letter.is_ascii_alphabetic())
}

/// Takes a square's name off the front of a text: perhaps a layer's capital, a file's letter, and a rank. Returns the
/// name and the rest.
fn split_square(text: &str) -> Option<(&str, &str)> {
    let from_file = text.strip_prefix(|c: char| c.is_ascii_uppercase()).unwrap_or(text);
    let from_rank = from_file.strip_prefix(|c: char| c.is_ascii_lowercase())?;
    let rest = from_rank.strip_prefix(|c| matches!(c, '1'..='9'))?;
    let rest = rest.strip_prefix(|c: char| c.is_ascii_digit()).unwrap_or(rest);
    Some(text.split_at(text.len() - rest.len()))
}
