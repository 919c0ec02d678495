//! The `[pgn]` and `[/pgn]` that a forum has around a game.

const NAME: &str = "pgn";
/// More than the attributes of any such tag take.
const MAX_TAG_BYTES: usize = 500;

pub(super) enum Piece<'a> {
    Text(&'a str),
    Opening,
    Closing,
}

/// A line, cut at those tags, but for any in a comment or a tag's value.
pub(super) fn pieces(line: &str) -> Vec<Piece<'_>> {
    let (mut pieces, mut start) = (Vec::new(), 0);
    // The character that will end the comment or the value that is open.
    let mut awaited = None;
    let mut is_in_tag = false;
    for (index, byte) in line.bytes().enumerate() {
        match (byte, awaited) {
            _ if index < start => {}
            (b'"', Some(b'"')) if line[..index].ends_with('\\') => {}
            (_, Some(end)) => awaited = awaited.filter(|_| byte != end),
            (b';', None) if !is_in_tag => break,
            (b'{', None) => awaited = Some(b'}'),
            (b'"', None) if is_in_tag => awaited = Some(b'"'),
            (b']', None) => is_in_tag = false,
            (b'[', None) => match forum_tag(&line[index + 1..]) {
                Some((piece, after)) => {
                    pieces.extend([Piece::Text(line[start..index].trim()), piece]);
                    start = line.len() - after.len();
                }
                None => is_in_tag = true,
            },
            (_, None) => {}
        }
    }
    pieces.push(Piece::Text(line[start..].trim()));
    pieces
}

/// The forum's tag that follows a `[`, and the text after it. It may have attributes, as in `[pgn flip=true]`.
fn forum_tag(text: &str) -> Option<(Piece<'_>, &str)> {
    let (piece, text) = text.strip_prefix('/').map_or((Piece::Opening, text), |rest| (Piece::Closing, rest));
    let (_, rest) = text.split_at_checked(NAME.len()).filter(|(name, _)| name.eq_ignore_ascii_case(NAME))?;
    let end = rest.bytes().take(MAX_TAG_BYTES).position(|byte| byte == b']')?;
    let attributes = &rest[..end];
    // `[PGN "…"]` is a tag of the game.
    let are_attributes = attributes.is_empty() || attributes.starts_with([' ', '=']) && !attributes.starts_with(" \"");
    are_attributes.then_some((piece, &rest[end + 1..]))
}
