//! Small seeded changes to the text of a rule file.

use fastrand::Rng;
use qigen_rules_dsl::syntax::{Token, TokenKind, tokens};

/// Words of which one may stand for another.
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

/// The lines that hold rules: no comment, test, look or notation.
pub fn essence(text: &str) -> String {
    let mut is_left_out = false;
    let lines = text.lines().map(|line| line.split('#').next().unwrap()).filter(|line| {
        if !line.starts_with([' ', '}']) {
            is_left_out = ["test ", "look ", "notation "].iter().any(|word| line.starts_with(word));
        }
        !is_left_out && !line.trim().is_empty()
    });
    lines.flat_map(|line| [line, "\n"]).collect()
}

/// The text with one change, which may well make it no rule file. The first line stays.
pub fn mutant(text: &str, rng: &mut Rng) -> Option<String> {
    let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
    let line = 1 + index(rng, lines.len() - 1)?;
    match rng.u8(..8) {
        0 => {
            let other = (line + 1 + index(rng, 3)?).min(lines.len() - 1);
            lines.swap(line, other);
        }
        1 => drop(lines.remove(line)),
        2 | 3 => lines[line] = without_a_clause(&lines[line], rng)?,
        4 | 5 => lines[line] = with_another(&lines[line], rng, neighbour)?,
        _ => {
            let names = declared(text);
            lines[line] = with_another(&lines[line], rng, |word, rng| {
                let family = FAMILIES
                    .into_iter()
                    .chain(names.iter().map(Vec::as_slice))
                    .find(|family| family.contains(&word))?;
                Some(family[index(rng, family.len())?].to_owned())
            })?;
        }
    }
    Some(lines.join("\n") + "\n").filter(|mutant| mutant != text)
}

fn index(rng: &mut Rng, length: usize) -> Option<usize> {
    (length > 0).then(|| rng.u64(..length as u64) as usize)
}

fn code(line: &str) -> Vec<Token<'_>> {
    tokens(line).into_iter().filter(|token| token.kind == TokenKind::Code).collect()
}

/// Drops what follows a comma, an `and` or an `|`, up to the next of those.
fn without_a_clause(line: &str, rng: &mut Rng) -> Option<String> {
    let code = code(line);
    let ends: Vec<&Token> =
        code.iter().filter(|token| [",", "and", "or", "|", "->", "}"].contains(&token.text)).collect();
    let first = index(rng, ends.len())?;
    let end = ends.get(first + 1).map_or(line.len(), |token| token.start);
    Some(format!("{} {}", &line[..ends[first].start], &line[end..]))
}

/// Replaces one of the words for which there is another.
fn with_another(line: &str, rng: &mut Rng, other: impl Fn(&str, &mut Rng) -> Option<String>) -> Option<String> {
    let changes: Vec<(Token, String)> =
        code(line).into_iter().filter_map(|token| Some((token, other(token.text, rng)?))).collect();
    let (token, word) = &changes[index(rng, changes.len())?];
    Some(format!("{}{word}{}", &line[..token.start], &line[token.start + token.text.len()..]))
}

/// The next number or square, up or down.
fn neighbour(word: &str, rng: &mut Rng) -> Option<String> {
    let (file, number) = word.split_at(usize::from(word.starts_with(|c: char| c.is_ascii_lowercase())));
    let number: u32 = number.parse().ok()?;
    Some(format!("{file}{}", if rng.bool() { number + 1 } else { number.checked_sub(1)? }))
}

/// The names of the pieces, and those of the zones.
fn declared(text: &str) -> [Vec<&str>; 2] {
    ["piece", "zone"].map(|keyword| {
        let lines = text.lines().map(code).filter(|code| code.len() > 1 && code[0].text == keyword);
        lines.map(|code| code[1].text).collect()
    })
}
