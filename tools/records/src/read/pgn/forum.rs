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

/// A line, cut at a forum's tags. What looks like one within a comment or a tag's value is only text.
pub(super) fn parts(line: &str) -> Vec<Part<'_>> {
    let mut parts = Vec::new();
    // Where the text after the last of the forum's tags begins.
    let mut start = 0;
    // The character that will end the comment or the value that is open.
    let mut awaited = None;
    // Whether one of the game's own tags is open.
    let mut is_in_tag = false;
    for (index, byte) in line.bytes().enumerate() {
        if index < start {
            continue;
        }
        if let Some(end) = awaited {
            let is_escaped = byte == b'"' && line[..index].ends_with('\\');
            if byte == end && !is_escaped {
                awaited = None;
            }
            continue;
        }
        match byte {
            b';' if !is_in_tag => break,
            b'{' => awaited = Some(b'}'),
            b'"' if is_in_tag => awaited = Some(b'"'),
            b']' => is_in_tag = false,
            b'[' => match forum_tag(&line[index + 1..]) {
                Some((tag, after)) => {
                    parts.extend([Part::Text(line[start..index].trim()), tag]);
                    start = line.len() - after.len();
                }
                None => is_in_tag = true,
            },
            _ => {}
        }
    }
    parts.push(Part::Text(line[start..].trim()));
    parts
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
