//! The `[pgn]` and `[/pgn]` that a forum has around a game.

use super::movetext::{comment_marks, opens_a_game};
use crate::text::split_first;

const NAME: &str = "pgn";
/// More than the attributes of any such tag take.
const MAX_TAG_BYTES: usize = 500;

/// A part of a line: one of those two tags, or the text between them.
pub(super) enum Part<'a> {
    Text(&'a str),
    Opening,
    Closing,
}

/// Where a line begins.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    BetweenGames,
    InGame,
    /// In a comment, which this text will close.
    InComment(&'static str),
}

/// A line, cut at a forum's tags. What looks like one within a comment or a tag's value is only text.
///
/// `place` is where the line begins.
pub(super) fn parts(line: &str, place: Place) -> Vec<Part<'_>> {
    // Most lines of moves have no bracket, and need not be searched.
    if !line.contains('[') {
        return vec![Part::Text(line.trim())];
    }
    let mut parts = Vec::new();
    // The text after the last of the forum's tags, and the end of it that is still to be searched.
    let mut text = line;
    let mut rest = match place {
        Place::InComment(closing) => after(line, closing),
        Place::BetweenGames | Place::InGame => line,
    };
    let mut is_in_game = place != Place::BetweenGames;
    while let Some(from_tag) = next_forum_tag(rest, is_in_game)
        && let Some((tag, after_tag)) = forum_tag(from_tag)
    {
        is_in_game = matches!(tag, Part::Opening);
        let before_tag = &text[..text.len() - from_tag.len()];
        parts.extend([Part::Text(before_tag.trim()), tag]);
        (text, rest) = (after_tag, after_tag);
    }
    parts.push(Part::Text(text.trim()));
    parts
}

/// The end of a text from its first forum's tag that is in no comment and no value.
fn next_forum_tag(mut text: &str, is_in_game: bool) -> Option<&str> {
    // Whether one of the game's own tags is open.
    let mut is_in_tag = false;
    loop {
        if let Some((opening, closing)) = comment_marks(text) {
            text = after(&text[opening.len()..], closing);
            continue;
        }
        let (character, rest) = split_first(text)?;
        match character {
            '[' if forum_tag(text).is_some() => return Some(text),
            '[' => is_in_tag = true,
            ']' => is_in_tag = false,
            '"' if is_in_tag => {
                text = after_value(rest);
                continue;
            }
            // In a game the rest of the line is a comment. Elsewhere it may be the forum's prose, as in `Nice ;) [pgn]`.
            ';' | '；' if !is_in_tag => return if is_in_game { None } else { next_game(rest) },
            _ => {}
        }
        text = rest;
    }
}

/// The end of a text from its first `[pgn]` that a game follows at once, and that is thus not merely spoken of.
fn next_game(text: &str) -> Option<&str> {
    // Only the text up to the next bracket is looked at, so that a line of many tags is read once.
    let begins_a_game = |text: &str| text.starts_with('[') || text.split('[').next().is_some_and(opens_a_game);
    let mut from_brackets = text.match_indices('[').map(|(index, _)| &text[index..]);
    from_brackets
        .find(|rest| matches!(forum_tag(rest), Some((Part::Opening, game)) if begins_a_game(game.trim_start())))
}

/// The text after the first `closing`, which is empty if there is none.
fn after<'a>(text: &'a str, closing: &str) -> &'a str {
    text.split_once(closing).map_or("", |(_, rest)| rest)
}

/// The text after the quote that ends a tag's value. A backslash escapes a quote, but not that of `"C:\"]`.
fn after_value(value: &str) -> &str {
    let mut cuts = value.match_indices('"').map(|(index, _)| (&value[..index], &value[index + 1..]));
    cuts.find(|(inside, rest)| !inside.ends_with('\\') || rest.starts_with(']')).map_or("", |(_, rest)| rest)
}

/// The forum's tag that begins a text, and the text after it. It may have attributes, as in `[pgn flip=true]`.
fn forum_tag(text: &str) -> Option<(Part<'_>, &str)> {
    let text = text.strip_prefix('[')?;
    let (part, text) = text.strip_prefix('/').map_or((Part::Opening, text), |rest| (Part::Closing, rest));
    let (_, rest) = text.split_at_checked(NAME.len()).filter(|(name, _)| name.eq_ignore_ascii_case(NAME))?;
    let end = rest.bytes().take(MAX_TAG_BYTES).position(|byte| byte == b']')?;
    let attributes = &rest[..end];
    // `[PGN "…"]` is a tag of the game.
    let are_attributes = attributes.is_empty() || attributes.starts_with([' ', '=']) && !attributes.starts_with(" \"");
    are_attributes.then_some((part, &rest[end + 1..]))
}
