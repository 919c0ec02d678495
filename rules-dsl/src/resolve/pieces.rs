//! Pieces: their letters, their royalty, and whom they are like.

use std::collections::HashMap;

use qigen_sort::Order;

use super::{Context, Resolver, Site};
use crate::Diagnostic;
use crate::ast::{self, Word};
use crate::merge::MergedPiece;
use crate::model::{Condition, Piece, Royal};
use crate::slips::suggest;

impl<'a> Resolver<'a> {
    /// The pieces by kind, and the most royal ones that a side may have.
    pub(super) fn pieces(&mut self) -> (Vec<Piece>, usize) {
        let (mut letters, mut royal_limit) = (HashMap::new(), 1);
        let pieces = self.merged.pieces.iter().map(|piece| {
            self.check_letters(piece, &mut letters);
            self.check_likeness(piece);
            let royal = match &piece.royalty {
                Some(ast::Royalty::Royal { limit, is_each, condition: written }) => {
                    let limit = limit.as_ref().map(|limit| self.whole(limit, 1..=256, "the number of royal pieces"));
                    royal_limit = royal_limit.max(limit.and_then(Result::ok).unwrap_or(1));
                    let condition =
                        written.as_ref().and_then(|expr| self.condition(expr, Context::new(Site::Royal)).ok());
                    Some(Royal {
                        condition: condition.unwrap_or(Condition::Always(true)),
                        is_each: *is_each,
                        written: written.clone(),
                    })
                }
                Some(ast::Royalty::Common) | None => None,
            };
            let texts = |words: &[Word]| words.iter().map(|word| word.text.clone()).collect();
            let worth = piece.worth.as_ref().and_then(|worth| self.decimal(worth).ok());
            Piece {
                name: piece.name.clone(),
                letters: texts(&piece.letters),
                glyphs: texts(&piece.glyphs),
                worth,
                royal,
            }
        });
        let pieces: Vec<Piece> = pieces.collect();
        if pieces.is_empty() && self.merged.unread.is_empty() {
            let (span, help) =
                (self.merged.header.name.span, "add one, such as `piece guard G { walk: step diagonal }`");
            self.report.add(Diagnostic::error("missing", span, "this variant has no piece", help));
        }
        (pieces, royal_limit)
    }

    /// Warns of an expression that is about check, in a game that has none.
    ///
    /// A child that has an `end` of its own has replaced mate, and is not told of the inherited endings that it leaves idle.
    pub(super) fn warn_if_no_royal(&mut self, expr: &ast::Expr) {
        let merged = self.merged;
        if !merged.unread.is_empty()
            || merged.pieces.iter().any(|piece| matches!(piece.royalty, Some(ast::Royalty::Royal { .. })))
        {
            return;
        }
        let endings = || merged.definitions.iter().filter(|definition| matches!(definition.body, ast::Body::Ending(_)));
        let is_replaced = endings().any(|ending| ending.span.contains(expr.span))
            && endings().any(|ending| ending.span.file < expr.span.file);
        if !is_replaced {
            let message = format!("`{}` is about check, and no piece is royal", self.report.sources.quote(expr.span));
            let help = "make a piece `royal`, or ask about its square with `attacked`";
            self.report.add(Diagnostic::warning("no-royal", expr.span, message, help));
        }
    }

    fn check_letters(&mut self, piece: &'a MergedPiece, taken: &mut HashMap<&'a str, (&'a Word, &'a Word)>) {
        let name = &piece.name;
        if piece.letters.is_empty() && !self.merged.may_be_unread(&name.text) {
            let lettered = self.merged.pieces.iter().filter(|other| !other.letters.is_empty());
            let otherwise = format!("a new piece needs one, as in `piece {} X`", name.text);
            let help = suggest(&name.text, lettered.map(|other| &*other.name.text), &otherwise);
            self.report.add(Diagnostic::error(
                "no-letter",
                name.span,
                format!("the {} has no letter", name.text),
                help,
            ));
        }
        let has_letter = |letter: &str| {
            self.merged.pieces.iter().any(|other| other.letters.first().is_some_and(|l| l.text == letter))
        };
        if let Some(face) =
            piece.letters.iter().find(|letter| letter.text.strip_prefix('+').is_some_and(|first| !has_letter(first)))
        {
            let message = format!("`{}` is the second face of no piece", face.text);
            let help = format!("give some piece the letter `{}`, or remove this one too", &face.text[1..]);
            self.report.add(Diagnostic::error("no-letter", face.span, message, help));
        }
        for letter in &piece.letters {
            let Some(other) = taken.insert(&letter.text, (letter, name)) else { continue };
            let mut rivals = [other, (letter, name)];
            rivals.order_by_key(|(letter, _)| (std::cmp::Reverse(letter.span.file), letter.span.start));
            let [(first, owner), (second, _)] = rivals;
            let message = format!("`{}` is already the letter of the {}", letter.text, owner.text);
            let error = Diagnostic::error("shared-letter", second.span, message, "choose a letter that no piece has");
            self.report.add(error.also(first.span, "given here"));
        }
        piece.glyphs.iter().for_each(|glyph| self.check_glyph(glyph));
    }

    pub(super) fn check_glyph(&mut self, glyph: &Word) {
        if !(1..=4).contains(&glyph.text.chars().count()) || glyph.text.contains(char::is_control) {
            let help = "give the one or two characters that stand for it on a board";
            self.report.add(Diagnostic::error("out-of-range", glyph.span, "this is no character for a piece", help));
        }
    }

    /// Checks that each piece after `like` exists, and does not lead back.
    fn check_likeness(&mut self, piece: &'a MergedPiece) {
        for model in &piece.like {
            let (mut pending, mut seen) = (vec![&*model.text], Vec::new());
            while let Some(name) = pending.pop() {
                if !seen.contains(&name) {
                    seen.push(name);
                    pending.extend(self.merged.piece(name).iter().flat_map(|next| &next.like).map(|word| &*word.text));
                }
            }
            if self.kind(model).is_ok() && seen.contains(&&*piece.name.text) {
                let message = format!("the {} is like itself", piece.name.text);
                self.report.add(Diagnostic::error(
                    "circular",
                    model.span,
                    message,
                    "write out one of the pieces' rules",
                ));
            }
        }
    }
}
