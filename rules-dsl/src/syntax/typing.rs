//! Statements that are right but for how they were typed.

use pest::Parser;
use qigen_text::narrow;

use super::grammar::{Grammar, Rule};
use super::{Token, TokenKind, keywords, tokens};
use crate::{Diagnostic, Help, Span};

/// What a character is that a Chinese keyboard, a word processor or a web page gives in place of a plain one, and that
/// plain one. Both are empty for one that is invisible. `rest` is the text that follows it.
pub fn plain_mark(c: char, rest: &str) -> Option<(&'static str, String)> {
    let is_possessive = rest.strip_prefix('s').is_some_and(|after| after.starts_with(char::is_whitespace));
    Some(match c {
        '\u{ff01}'..='\u{ff5e}' => ("a full-width character", narrow(c).to_string()),
        '、' => ("an ideographic comma", ",".to_owned()),
        '。' => ("an ideographic full stop", ".".to_owned()),
        '【' => ("a full-width bracket", "{".to_owned()),
        '】' => ("a full-width bracket", "}".to_owned()),
        '《' => ("a full-width bracket", "<".to_owned()),
        '》' => ("a full-width bracket", ">".to_owned()),
        '‘' if is_possessive => ("an apostrophe that is upside down", "'".to_owned()),
        '“' | '”' | '„' | '«' | '»' | '「' | '」' | '‘' => {
            ("a curly or typographic quotation mark", "\"".to_owned())
        }
        '‐'..='―' | '−' => ("a typographic dash", "-".to_owned()),
        '→' => ("a drawn arrow", "->".to_owned()),
        '×' => ("a multiplication sign", "x".to_owned()),
        '…' => ("an ellipsis", "..".to_owned()),
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => ("", String::new()),
        _ => return None,
    })
}

/// The error for the first such character.
pub(super) fn foreign_mark(statement: Span, text: &str) -> Option<Diagnostic> {
    let code = tokens(text).into_iter().filter(|token| token.kind == TokenKind::Code && !token.text.starts_with('"'));
    let mut characters =
        code.flat_map(|token| token.text.char_indices().map(move |(offset, c)| (token.start + offset, c)));
    characters.find_map(|(offset, c)| {
        let (what, plain) = plain_mark(c, &text[offset + c.len_utf8()..])?;
        let span = Span { start: statement.start + offset, end: statement.start + offset + c.len_utf8(), ..statement };
        Some(match what {
            "" => Diagnostic::error(
                "syntax",
                span,
                format!("the invisible character U+{:04X} stands here", u32::from(c)),
                Help::replacing("delete it", plain),
            ),
            _ => Diagnostic::error(
                "syntax",
                span,
                format!("`{c}` is {what}"),
                Help::replacing(format!("write `{plain}` instead"), plain),
            ),
        })
    })
}

/// The error for the first keyword, square or size with a capital, if the statement can be read once none has.
pub(super) fn capital(statement: Span, text: &str, rule: Rule) -> Option<Diagnostic> {
    let keywords = keywords().0;
    let is_capitalised = |token: &Token| {
        let small = token.text.to_ascii_lowercase();
        let has_shape = [Rule::square, Rule::size].into_iter().any(|form| Grammar::parse(form, &small).is_ok());
        small != token.text && (has_shape || keywords.contains(&small))
    };
    let (found, mut small): (Vec<Token>, _) =
        (tokens(text).into_iter().filter(is_capitalised).collect(), text.to_owned());
    found.iter().for_each(|token| small[token.start..token.start + token.text.len()].make_ascii_lowercase());
    let first = found.first().filter(|_| Grammar::parse(rule, &small).is_ok())?;
    let span = Span {
        start: statement.start + first.start,
        end: statement.start + first.start + first.text.len(),
        ..statement
    };
    let meant = first.text.to_ascii_lowercase();
    let help = Help::replacing(format!("the language's own words are in lower case: write `{meant}`"), meant);
    Some(Diagnostic::error("syntax", span, format!("`{}` has a capital letter", first.text), help))
}
