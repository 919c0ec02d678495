//! Notations: each one's own words, then those of the one that it is like, and then the usual ones.

use qigen_runtime::Kind;

use super::{Resolved, Resolver, cost};
use crate::ast::{self, Word};
use crate::model::{Notation, Piece, Sign, Style};
use crate::slips::suggest;

type Entry = (Sign, [Vec<String>; 2]);

/// The styles that every game has.
const GENERAL: [&str; 2] = ["san", "coordinates"];
/// The marks that a record keeps for itself.
const RESERVED: &str = "{}()[];:$\\";

impl Resolver<'_> {
    pub(super) fn notations(&mut self, pieces: &[Piece]) -> Vec<Notation> {
        let written = &self.merged.notations;
        let mut all: Vec<Notation> =
            written.iter().filter_map(|notation| self.notation(notation, pieces).ok()).collect();
        for (name, style) in Style::NAMES.into_iter().rev().filter(|(name, _)| GENERAL.contains(name)) {
            if all.iter().all(|notation| notation.name != name) {
                all.push(complete(name, style, Vec::new(), pieces));
            }
        }
        all
    }

    fn notation(&mut self, notation: &ast::Notation, pieces: &[Piece]) -> Resolved<Notation> {
        let written = &self.merged.notations;
        let mut chain = vec![notation];
        let style = loop {
            let last = chain[chain.len() - 1];
            let name = last.like.as_ref().unwrap_or(&last.name);
            let next = written.iter().find(|other| other.name.text == name.text).filter(|_| last.like.is_some());
            match (next, Style::NAMES.iter().find(|(style, _)| *style == name.text)) {
                (Some(next), _) if chain.iter().any(|other| other.name == next.name) => {
                    let message = format!("`{}` is like itself", next.name.text);
                    return self.fail(
                        "circular",
                        name.span,
                        message,
                        "make one of them like `san`, `wxf` or `numeric`",
                    );
                }
                (Some(next), _) => chain.push(next),
                (None, Some((_, style))) => break *style,
                (None, None) if self.merged.may_be_unread(&name.text) => return Err(super::Reported),
                (None, None) => {
                    let others = written.iter().map(|other| &*other.name.text).filter(|other| *other != last.name.text);
                    let names = Style::NAMES.iter().map(|(style, _)| *style).chain(others);
                    let help = suggest(
                        &name.text,
                        names,
                        "a new notation is `like` another, such as `san`, `wxf` or `numeric`",
                    );
                    return self.fail("unknown-name", name.span, format!("there is no notation `{}`", name.text), help);
                }
            }
        };
        let entries =
            chain.iter().flat_map(|notation| &notation.words).map(|(key, texts)| self.entry(key, texts, style, pieces));
        Ok(complete(&notation.name.text, style, entries.collect::<Resolved<_>>()?, pieces))
    }

    fn entry(&mut self, key: &Word, texts: &[Word], style: Style, pieces: &[Piece]) -> Resolved<Entry> {
        self.spend(key.span, cost::NAME_SEARCH)?;
        let has_words = style.has_words();
        let kinds = (0..)
            .zip(pieces)
            .filter(|_| has_words)
            .map(|(kind, piece)| (&*piece.name.text, Sign::Piece(Kind::new(kind))));
        let mut keys =
            kinds.chain(Sign::WORDS.into_iter().filter(|(_, sign)| style.signs().iter().any(|(own, _)| own == sign)));
        let names: Vec<&str> = keys.clone().map(|(name, _)| name).collect();
        let Some((_, sign)) = keys.find(|(name, _)| *name == key.text) else {
            if self.merged.may_be_unread(&key.text) {
                return Err(super::Reported);
            }
            let others = if has_words {
                format!("it has words for: {}", names.join(", "))
            } else {
                "coordinates have no words".to_owned()
            };
            let help = suggest(&key.text, names, &others);
            return self.fail("unknown-name", key.span, format!("this notation has no word for `{}`", key.text), help);
        };
        if let Some(text) =
            texts.iter().find(|text| text.text.contains(|c: char| RESERVED.contains(c) || c.is_control()))
        {
            let help = format!("a record keeps {RESERVED} for itself");
            return self.fail("reserved-name", text.span, "a move cannot be written with this", help);
        }
        Ok((sign, [texts.first(), texts.last()].map(|text| words(text.map_or("", |text| &text.text)))))
    }
}

/// A piece without a word has its character where the others have characters, and else its letter.
fn complete(name: &str, style: Style, mut entries: Vec<Entry>, pieces: &[Piece]) -> Notation {
    let mut named = entries.iter().filter(|(sign, _)| matches!(sign, Sign::Piece(_))).flat_map(|(_, sides)| &sides[0]);
    let has_characters = style == Style::Japanese || named.any(|word| !word.is_ascii());
    entries.extend(style.signs().iter().map(|&(sign, usual)| {
        let (first, second) = usual.split_once('|').unwrap_or((usual, usual));
        (sign, [words(first), words(second)])
    }));
    entries.extend((0..).zip(pieces).map(|(kind, piece)| {
        let glyphs = [piece.glyphs.first(), piece.glyphs.last()].map(|glyph| glyph.filter(|_| has_characters));
        (
            Sign::Piece(Kind::new(kind)),
            glyphs.map(|glyph| glyph.or(piece.letters.first()).into_iter().cloned().collect()),
        )
    }));
    Notation { name: name.to_owned(), style, words: entries }
}

fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(str::to_owned).collect()
}
