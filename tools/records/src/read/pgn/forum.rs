//! The `[pgn]` and `[/pgn]` that a forum has around a game.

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
    let mut parts = Vec::new();
    // Where the text after the last of the forum's tags begins.
    let mut start = 0;
    // The text that will end the comment or the value that is open.
    let mut awaited = match place {
        Place::InComment(closing) => Some(closing),
        Place::BetweenGames | Place::InGame => None,
    };
    // Whether one of the game's own tags is open.
    let mut is_in_tag = false;
    let mut is_in_game = place != Place::BetweenGames;
    let bytes = line.as_bytes();
    for (index, &byte) in bytes.iter().enumerate() {
        if index < start {
            continue;
        }
        if let Some(end) = awaited {
            if bytes[index..].starts_with(end.as_bytes()) && !is_escaped_quote(bytes, index) {
                awaited = None;
            }
            continue;
        }
        match byte {
            // The rest of the line is a comment. In a forum's prose, a semicolon is only a semicolon.
            b';' if !is_in_tag && (is_in_game || index == 0) => break,
            b'{' => awaited = Some("}"),
            b'"' if is_in_tag => awaited = Some("\""),
            b']' => is_in_tag = false,
            b'[' => match forum_tag(&line[index + 1..]) {
                Some((tag, after)) => {
                    is_in_game = matches!(tag, Part::Opening);
                    parts.extend([Part::Text(line[start..index].trim()), tag]);
                    start = line.len() - after.len();
                }
                None => (is_in_tag, is_in_game) = (true, true),
            },
            // A game may begin without any tag, and nearly every move has a digit.
            b'0'..=b'9' => is_in_game = true,
            _ => {}
        }
    }
    parts.push(Part::Text(line[start..].trim()));
    parts
}

/// Whether a byte is a `"` that a backslash escapes. Backslashes escape each other too, so their number must be odd.
fn is_escaped_quote(bytes: &[u8], index: usize) -> bool {
    let backslashes = bytes[..index].iter().rev().take_while(|&&byte| byte == b'\\');
    bytes[index] == b'"' && backslashes.count() % 2 == 1
}

/// The forum's tag that follows a `[`, and the text after it. It may have attributes, as in `[pgn flip=true]`.
fn forum_tag(text: &str) -> Option<(Part<'_>, &str)> {
    let (part, text) = text.strip_prefix('/').map_or((Part::Opening, text), |rest| (Part::Closing, rest));
    let (_, rest) = text.split_at_checked(NAME.len()).filter(|(name, _)| name.eq_ignore_ascii_case(NAME))?;
    let end = rest.bytes().take(MAX_TAG_BYTES).position(|byte| byte == b']')?;
    let attributes = &rest[..end];
    // `[PGN "…"]` is a tag of the game.
    let are_attributes = attributes.is_empty() || attributes.starts_with([' ', '=']) && !attributes.starts_with(" \"");
    are_attributes.then_some((part, &rest[end + 1..]))
}
