//! Notations: the words in which each one writes its moves.
//!
//! A notation is `like` another, and in the end like one of the built-in styles. Its words are its own, then those of
//! each notation along that chain, and then the style's usual ones. Of a sign's words the first is written, and all are
//! read.

use qigen_runtime::Kind;

use super::{Reported, Resolved, Resolver, cost};
use crate::ast::{self, Word};
use crate::model::{Notation, Piece, Sign, Style};
use crate::slips::suggest;

/// A sign or a piece, with its words for each side.
type Entry = (Sign, [Vec<String>; 2]);

/// The styles that every game has.
const GENERAL: [&str; 2] = ["san", "coordinates"];
/// The marks that a record keeps for itself.
const RESERVED: &str = "{}()[];:$\\";

impl<'a> Resolver<'a> {
    /// The game's own notations, and then the general ones that it does not redefine.
    pub(super) fn notations(&mut self, pieces: &[Piece]) -> Vec<Notation> {
        let written = &self.merged.notations;
        let mut all: Vec<Notation> =
            written.iter().filter_map(|notation| self.notation(notation, pieces).ok()).collect();
        // The styles are reversed to put `san` before `coordinates`, since the playground begins with the first.
        for (name, style) in Style::NAMES.into_iter().rev().filter(|(name, _)| GENERAL.contains(name)) {
            if all.iter().all(|notation| notation.name != name) {
                all.push(complete(name, style, Vec::new(), pieces));
            }
        }
        all
    }

    fn notation(&mut self, notation: &'a ast::Notation, pieces: &[Piece]) -> Resolved<Notation> {
        let (chain, style) = self.likeness(notation)?;
        let mut entries = Vec::new();
        for (key, texts) in chain.iter().flat_map(|notation| &notation.words) {
            entries.push(self.entry(key, texts, style, pieces)?);
        }
        Ok(complete(&notation.name.text, style, entries, pieces))
    }

    /// A notation and each that it is like, nearest first, and the style in which that chain ends. A notation without
    /// `like` must have a style's name.
    fn likeness(&mut self, notation: &'a ast::Notation) -> Resolved<(Vec<&'a ast::Notation>, Style)> {
        let written = &self.merged.notations;
        let mut chain = vec![notation];
        let mut last = notation;
        while let Some(like) = &last.like
            && let Some(next) = written.iter().find(|other| other.name.text == like.text)
        {
            if chain.iter().any(|other| other.name == next.name) {
                let message = format!("`{}` is like itself", next.name.text);
                return self.fail("circular", like.span, message, "make one of them like `san`, `wxf` or `numeric`");
            }
            chain.push(next);
            last = next;
        }
        let name = last.like.as_ref().unwrap_or(&last.name);
        if let Some(&(_, style)) = Style::NAMES.iter().find(|(style, _)| *style == name.text) {
            return Ok((chain, style));
        }
        if self.merged.may_be_unread(&name.text) {
            return Err(Reported);
        }
        let others = written.iter().map(|other| &*other.name.text).filter(|other| *other != last.name.text);
        let names = Style::NAMES.iter().map(|(style, _)| *style).chain(others);
        let help = suggest(&name.text, names, "a new notation is `like` another, such as `san`, `wxf` or `numeric`");
        self.fail("unknown-name", name.span, format!("there is no notation `{}`", name.text), help)
    }

    /// One line of a notation: a key, with a text for both sides or one for each.
    fn entry(&mut self, key: &Word, texts: &[Word], style: Style, pieces: &[Piece]) -> Resolved<Entry> {
        self.spend(key.span, cost::NAME_SEARCH)?;
        let sign = self.sign(key, style, pieces)?;
        let is_reserved = |c: char| RESERVED.contains(c) || c.is_control();
        if let Some(text) = texts.iter().find(|text| text.text.contains(is_reserved)) {
            let help = format!("a record keeps {RESERVED} for itself");
            return self.fail("reserved-name", text.span, "a move cannot be written with this", help);
        }
        Ok((sign, [texts.first(), texts.last()].map(|text| words(text.map_or("", |text| &text.text)))))
    }

    /// The piece or sign that a key names, among those for which a style has words.
    fn sign(&mut self, key: &Word, style: Style, pieces: &[Piece]) -> Resolved<Sign> {
        let mut keys: Vec<(&str, Sign)> = Vec::new();
        if style.has_words() {
            keys.extend((0..).zip(pieces).map(|(kind, piece)| (&*piece.name.text, Sign::Piece(Kind::new(kind)))));
        }
        keys.extend(Sign::WORDS.into_iter().filter(|(_, sign)| style.signs().iter().any(|(own, _)| own == sign)));
        if let Some(&(_, sign)) = keys.iter().find(|(name, _)| *name == key.text) {
            return Ok(sign);
        }
        if self.merged.may_be_unread(&key.text) {
            return Err(Reported);
        }
        let names: Vec<&str> = keys.iter().map(|&(name, _)| name).collect();
        let others = if style.has_words() {
            format!("it has words for: {}", names.join(", "))
        } else {
            "coordinates have no words".to_owned()
        };
        let help = suggest(&key.text, names, &others);
        self.fail("unknown-name", key.span, format!("this notation has no word for `{}`", key.text), help)
    }
}

/// A notation with the usual words added after its own `entries`. A piece gets its glyph where the notation writes
/// pieces in characters, and else its letter.
fn complete(name: &str, style: Style, mut entries: Vec<Entry>, pieces: &[Piece]) -> Notation {
    let mut named = entries.iter().filter(|(sign, _)| matches!(sign, Sign::Piece(_))).flat_map(|(_, sides)| &sides[0]);
    let has_characters = style == Style::Japanese || named.any(|word| !word.is_ascii());
    for &(sign, usual) in style.signs() {
        let (first, second) = usual.split_once('|').unwrap_or((usual, usual));
        entries.push((sign, [words(first), words(second)]));
    }
    for (kind, piece) in (0..).zip(pieces) {
        let glyphs = if has_characters { [piece.glyphs.first(), piece.glyphs.last()] } else { [None; 2] };
        let usual = glyphs.map(|glyph| glyph.or(piece.letters.first()).into_iter().cloned().collect());
        entries.push((Sign::Piece(Kind::new(kind)), usual));
    }
    Notation { name: name.to_owned(), style, words: entries }
}

fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(str::to_owned).collect()
}
