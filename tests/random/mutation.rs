//! Small seeded changes to the text of a rule file, such as a designer might make. The changed file is a *mutant*.
//!
//! One line is drawn, and one thing is done to it:
//!
//! | Change | Chance | Example |
//! |---|---|---|
//! | Swap it with a later line | 1 in 8 | |
//! | Remove it | 1 in 8 | |
//! | Drop a clause | 2 in 8 | `step forward, quiet` to `step forward` |
//! | Count a number or a rank up or down | 2 in 8 | `d1..f3` to `d1..f4` |
//! | Replace a word by one of its family | 2 in 8 | `-> loss` to `-> draw` |

use fastrand::Rng;
use qigen_rules_dsl::syntax::{Token, TokenKind, tokens};

/// Families of words, in each of which one word may stand for another. The empty word drops a prefix.
const FAMILIES: [&[&str]; 9] = [
    &["forward", "backward", "left", "right", "sideways", "vertical", "orthogonal", "diagonal"],
    &["<", "<=", "=", ">=", ">", "!="],
    &["win", "loss", "draw"],
    &["and", "or"],
    &["|", "&"],
    &["from", "to"],
    &["origin", "target"],
    &["quiet", "capture"],
    &["enemy", "any", "not", ""],
];

/// The tokens at which a clause or an operand ends.
const SEPARATORS: [&str; 6] = [",", "and", "or", "|", "->", "}"];

/// A line is swapped with one of the next so many.
const SWAP_DISTANCE: usize = 3;

/// A file without its comments, tests, looks and notations, where a change would change no rule.
pub fn rules_only(text: &str) -> String {
    let mut kept = String::new();
    let mut is_left_out = false;
    for line in text.lines() {
        let line = line.split('#').next().unwrap();
        let continues_a_statement = line.starts_with([' ', '}']);
        if !continues_a_statement {
            is_left_out = ["test ", "look ", "notation "].iter().any(|word| line.starts_with(word));
        }
        if !is_left_out && !line.trim().is_empty() {
            kept += line;
            kept += "\n";
        }
    }
    kept
}

/// The text with one change, which may well make it no rule file. The first line stays as it is.
///
/// Returns `None` if the drawn change does not apply to the drawn line, or changes nothing.
pub fn mutant(text: &str, rng: &mut Rng) -> Option<String> {
    let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
    let line = 1 + index(rng, lines.len() - 1)?;
    match rng.u8(..8) {
        0 => {
            let later = line + 1 + index(rng, SWAP_DISTANCE)?;
            let last = lines.len() - 1;
            lines.swap(line, later.min(last));
        }
        1 => {
            lines.remove(line);
        }
        2 | 3 => lines[line] = without_a_clause(&lines[line], rng)?,
        4 | 5 => lines[line] = with_a_word_replaced(&lines[line], rng, neighbour)?,
        _ => {
            let names = [declared_names(text, "piece"), declared_names(text, "zone")];
            lines[line] = with_a_word_replaced(&lines[line], rng, |word, rng| relative(word, &names, rng))?;
        }
    }
    let mutant = lines.join("\n") + "\n";
    (mutant != text).then_some(mutant)
}

/// Draws an index below `length`, alike on every machine. Returns `None` if `length` is 0.
fn index(rng: &mut Rng, length: usize) -> Option<usize> {
    (length > 0).then(|| qigen_dice::index(rng, length))
}

/// The tokens of a line that are code, and so no comment.
fn code(line: &str) -> Vec<Token<'_>> {
    tokens(line).into_iter().filter(|token| token.kind == TokenKind::Code).collect()
}

/// Drops one of the line's separators and what follows it, up to the next. Returns `None` if the line has none.
fn without_a_clause(line: &str, rng: &mut Rng) -> Option<String> {
    let separators: Vec<Token> = code(line).into_iter().filter(|token| SEPARATORS.contains(&token.text)).collect();
    let dropped = index(rng, separators.len())?;
    let start = separators[dropped].start;
    let end = separators.get(dropped + 1).map_or(line.len(), |next| next.start);
    Some(format!("{} {}", &line[..start], &line[end..]))
}

/// Replaces one of the words for which `replace` has a replacement. Returns `None` if it has one for no word.
fn with_a_word_replaced(
    line: &str,
    rng: &mut Rng,
    replace: impl Fn(&str, &mut Rng) -> Option<String>,
) -> Option<String> {
    let mut changes = Vec::new();
    for token in code(line) {
        if let Some(replacement) = replace(token.text, rng) {
            changes.push((token, replacement));
        }
    }
    let (token, replacement) = &changes[index(rng, changes.len())?];
    let end = token.start + token.text.len();
    Some(format!("{}{replacement}{}", &line[..token.start], &line[end..]))
}

/// The next number or square, up or down. Returns `None` for any other word, and for what would be below 0.
fn neighbour(word: &str, rng: &mut Rng) -> Option<String> {
    let has_file = word.starts_with(|c: char| c.is_ascii_lowercase());
    let (file, digits) = word.split_at(usize::from(has_file));
    let number: u32 = digits.parse().ok()?;
    let next = if rng.bool() { number + 1 } else { number.checked_sub(1)? };
    Some(format!("{file}{next}"))
}

/// Draws a word of the same family, which may be the word itself. Each list in `names` is one more family.
fn relative(word: &str, names: &[Vec<&str>], rng: &mut Rng) -> Option<String> {
    let mut families = FAMILIES.into_iter().chain(names.iter().map(Vec::as_slice));
    let family = families.find(|family| family.contains(&word))?;
    Some(family[index(rng, family.len())?].to_owned())
}

/// The names that follow `keyword` at the start of a line.
fn declared_names<'a>(text: &'a str, keyword: &str) -> Vec<&'a str> {
    let lines = text.lines().map(code).filter(|code| code.len() > 1 && code[0].text == keyword);
    lines.map(|code| code[1].text).collect()
}
