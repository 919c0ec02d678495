//! All of a file's full-width and typographic marks at once. A keyboard that gives one gives many.

use qigen_rules_dsl::syntax::Lookalike;

use crate::Edit;

/// The edits that make each such mark plain, but for those in comments and in quotes of any sort.
pub(crate) fn plain_marks(text: &str) -> Vec<Edit> {
    let mut edits = Vec::new();
    // The mark that opened the text or the comment in hand.
    let mut opened_by: Option<char> = None;
    for (offset, c) in text.char_indices() {
        let range = offset..offset + c.len_utf8();
        let plain = Lookalike::of(c, &text[range.end..]).map(|lookalike| lookalike.plain);
        let is = |mark: &str| plain.as_deref().map_or(text[range.clone()] == *mark, |plain| plain == mark);
        let is_code = match opened_by {
            None => true,
            Some('#') => false,
            // A text in plain quotes may hold curly ones.
            Some('"') => c == '"',
            Some(_) => is("\"") || c == '’',
        };
        let is_closing = is_code && opened_by.is_some();
        opened_by = match opened_by {
            _ if c == '\n' || is_closing => None,
            None if is("#") => Some('#'),
            None if is("\"") => Some(c),
            unchanged => unchanged,
        };
        let plain = if is_closing && c != '"' { Some("\"".to_owned()) } else { plain };
        edits.extend(plain.filter(|_| is_code).map(|text| Edit { range, text }));
    }
    edits
}
