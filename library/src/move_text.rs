//! The parts of a move in coordinates, as far as the text alone tells them.

use qigen_records::Ply;
use qigen_text::excerpt;

use crate::{Error, ErrorKind};

/// A move's text that belongs to no game yet. A null move has no part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MoveText<'a> {
    /// The letter of a dropped piece.
    pub drop: Option<&'a str>,
    pub origin: Option<&'a str>,
    pub target: Option<&'a str>,
    /// What follows the last square: a letter, `+` or `-`.
    pub suffix: Option<&'a str>,
}

impl<'a> MoveText<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Error> {
        if text == Ply::NULL_COORDINATES {
            return Ok(Self::default());
        }
        Self::parts(text).ok_or_else(|| {
            let message = format!("`{}` is no move in coordinates, such as `e2e4`, `e7e8q` or `P@e4`", excerpt(text));
            Error::new(ErrorKind::Move, message)
        })
    }

    fn parts(text: &'a str) -> Option<Self> {
        // A second action is written like a move. A turn has at most one.
        let first_action = match text.split_once(',') {
            Some((first, second)) if !second.contains(',') && Self::parts(second).is_some() => first,
            Some(_) => return None,
            None => text,
        };
        let (drop, origin, rest) = match first_action.split_once('@') {
            Some((letter, rest)) => (Some(letter), None, rest),
            None => split_square(first_action).map(|(origin, rest)| (None, Some(origin), rest))?,
        };
        let (square, rest) = split_square(rest)?;
        // A capture in passing has three squares.
        let (target, rest) = split_square(rest).unwrap_or((square, rest));
        let suffix = Some(rest).filter(|rest| !rest.is_empty());
        let is_letter = |part: &str| {
            let core = part.strip_prefix('+').unwrap_or(part).trim_end_matches('\'');
            core.len() == 1 && core.bytes().all(|byte| byte.is_ascii_alphabetic())
        };
        let is_whole = drop.is_none_or(is_letter) && suffix.is_none_or(|it| matches!(it, "+" | "-") || is_letter(it));
        is_whole.then_some(Self { drop, origin, target: Some(target), suffix })
    }
}

/// Takes a square's name off the front of a text: perhaps a layer's capital, a file's letter, and a rank.
fn split_square(text: &str) -> Option<(&str, &str)> {
    let from_file = text.strip_prefix(|c: char| c.is_ascii_uppercase()).unwrap_or(text);
    let from_rank = from_file.strip_prefix(|c: char| c.is_ascii_lowercase())?;
    let rest = from_rank.strip_prefix(|c| matches!(c, '1'..='9'))?;
    let rest = rest.strip_prefix(|c: char| c.is_ascii_digit()).unwrap_or(rest);
    Some(text.split_at(text.len() - rest.len()))
}
