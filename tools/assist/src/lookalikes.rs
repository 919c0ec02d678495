//! Replacing all of a file's full-width and typographic punctuation at once. A keyboard that gives one gives many.
//!
//! Comments and quoted texts may hold any character, and must be left alone. The language's own tokens cannot tell
//! where those are, because the very `#` or quotation mark may be a lookalike. So the text is scanned here.

use qigen_rules_dsl::syntax::Lookalike;

use crate::Edit;

/// Where a character stands.
#[derive(Clone, Copy)]
enum Context {
    Code,
    Comment,
    /// After a plain `"`, which only another ends. Such a text may hold curly quotation marks.
    PlainQuotes,
    /// After a lookalike of `"`. A quotation mark of any sort ends it.
    OtherQuotes,
}

/// The edits that make each lookalike plain, but for those in comments and between quotation marks of any sort.
pub(crate) fn plain_punctuation(text: &str) -> Vec<Edit> {
    let mut edits = Vec::new();
    let mut context = Context::Code;
    for (offset, c) in text.char_indices() {
        let range = offset..offset + c.len_utf8();
        let lookalike = Lookalike::of(c, &text[range.end..]);
        let meant = lookalike.as_ref().map_or(&text[range.clone()], |lookalike| &lookalike.plain);
        // Neither a comment nor a text goes past its line.
        if c == '\n' {
            context = Context::Code;
            continue;
        }
        match context {
            Context::Code => {
                context = match meant {
                    "#" => Context::Comment,
                    "\"" if c == '"' => Context::PlainQuotes,
                    "\"" => Context::OtherQuotes,
                    _ => Context::Code,
                };
                if let Some(lookalike) = lookalike {
                    edits.push(Edit { range, text: lookalike.plain });
                }
            }
            Context::PlainQuotes | Context::OtherQuotes if c == '"' => context = Context::Code,
            // Elsewhere `’` is no lookalike, since `cannon’s` is valid. Here it closes `‘`.
            Context::OtherQuotes if meant == "\"" || c == '’' => {
                edits.push(Edit { range, text: "\"".to_owned() });
                context = Context::Code;
            }
            Context::Comment | Context::PlainQuotes | Context::OtherQuotes => {}
        }
    }
    edits
}
