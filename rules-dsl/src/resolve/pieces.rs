//! Pieces: their letters, their royalty, and whom they are like.

use std::collections::HashMap;

use qigen_sort::Order;

use super::{Context, Resolver, Site};
use crate::Diagnostic;
use crate::ast::{self, Word};
use crate::merge::MergedPiece;
use crate::model::{Condition, Piece, Royal};
use crate::slips::suggest;

/// The most royal pieces that a side can have, which is one on each square of the largest board.
const MAX_ROYALS: usize = 256;
/// The most characters in a glyph. What shows as one or two may have combining marks.
const MAX_GLYPH_CHARS: usize = 4;

/// A letter where it is written, and the name of the piece that it is given to.
#[derive(Clone, Copy)]
struct GivenLetter<'a> {
    letter: &'a Word,
    owner: &'a Word,
}

impl<'a> Resolver<'a> {
    /// The pieces by kind, and the most royal ones that a side may have. A piece is there even if it has an error.
    pub(super) fn pieces(&mut self) -> (Vec<Piece>, usize) {
        let mut pieces = Vec::new();
        let mut letters = HashMap::new();
        let mut royal_limit = 1;
        for piece in &self.merged.pieces {
            self.check_has_letter(piece);
            self.check_second_face(piece);
            self.take_letters(piece, &mut letters);
            for glyph in &piece.glyphs {
                self.check_glyph(glyph);
            }
            self.check_likeness(piece);
            royal_limit = royal_limit.max(self.royal_limit(piece));
            let royal = self.royal(piece);
            let worth = piece.worth.as_ref().and_then(|worth| self.decimal(worth).ok());
            let texts = |words: &[Word]| words.iter().map(|word| word.text.clone()).collect();
            pieces.push(Piece {
                name: piece.name.clone(),
                letters: texts(&piece.letters),
                glyphs: texts(&piece.glyphs),
                worth,
                royal,
            });
        }
        if pieces.is_empty() && self.merged.unread.is_empty() {
            let help = "add one, such as `piece guard G { walk: step diagonal }`";
            self.report.add(Diagnostic::error(
                "missing",
                self.merged.header.name.span,
                "this variant has no piece",
                help,
            ));
        }
        (pieces, royal_limit)
    }

    /// How many royal pieces this piece's statement allows a side. That is one unless it says otherwise.
    fn royal_limit(&mut self, piece: &MergedPiece) -> usize {
        let Some(ast::Royalty::Royal { limit: Some(limit), .. }) = &piece.royalty else { return 1 };
        self.whole(limit, 1..=MAX_ROYALS, "the number of royal pieces").unwrap_or(1)
    }

    /// When a piece is royal. `None` means never.
    fn royal(&mut self, piece: &'a MergedPiece) -> Option<Royal> {
        let Some(ast::Royalty::Royal { is_each, condition: written, .. }) = &piece.royalty else { return None };
        let condition = written.as_ref().and_then(|expr| self.condition(expr, Context::new(Site::Royal)).ok());
        Some(Royal {
            condition: condition.unwrap_or(Condition::Always(true)),
            is_each: *is_each,
            written: written.clone(),
        })
    }

    /// Warns of an expression that is about check, in a game that has none.
    ///
    /// A child that has an `end` of its own has replaced mate, and is not told of the inherited endings that it leaves
    /// idle.
    pub(super) fn warn_if_no_royal(&mut self, expr: &ast::Expr) {
        let merged = self.merged;
        // A statement that could not be read may have made a piece royal.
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

    /// Reports a piece without a letter, which is most often a misspelt name of an inherited piece.
    fn check_has_letter(&mut self, piece: &MergedPiece) {
        let name = &piece.name;
        if piece.letters.is_empty() && !self.merged.may_be_unread(&name.text) {
            let lettered = self.merged.pieces.iter().filter(|other| !other.letters.is_empty());
            let otherwise = format!("a new piece needs one, as in `piece {} X`", name.text);
            let help = suggest(&name.text, lettered.map(|other| &*other.name.text), &otherwise);
            let message = format!("the {} has no letter", name.text);
            self.report.add(Diagnostic::error("no-letter", name.span, message, help));
        }
    }

    /// Reports a letter such as `+P`, where no piece has the `P`.
    fn check_second_face(&mut self, piece: &MergedPiece) {
        let is_given = |text: &str| {
            self.merged.pieces.iter().any(|other| other.letters.first().is_some_and(|letter| letter.text == text))
        };
        let lacks_first_face = |letter: &&Word| letter.text.strip_prefix('+').is_some_and(|first| !is_given(first));
        if let Some(face) = piece.letters.iter().find(lacks_first_face) {
            let message = format!("`{}` is the second face of no piece", face.text);
            let help = format!("give some piece the letter `{}`, or remove this one too", &face.text[1..]);
            self.report.add(Diagnostic::error("no-letter", face.span, message, help));
        }
    }

    /// Enters a piece's letters in `taken`. Where one is there already, whichever was written later is reported.
    fn take_letters(&mut self, piece: &'a MergedPiece, taken: &mut HashMap<&'a str, GivenLetter<'a>>) {
        for letter in &piece.letters {
            let given = GivenLetter { letter, owner: &piece.name };
            let Some(other) = taken.insert(&letter.text, given) else { continue };
            let mut rivals = [other, given];
            // An ancestor has a higher number than its child, and counts as written earlier.
            rivals.order_by_key(|rival| (std::cmp::Reverse(rival.letter.span.file), rival.letter.span.start));
            let [first, second] = rivals;
            let message = format!("`{}` is already the letter of the {}", letter.text, first.owner.text);
            let error =
                Diagnostic::error("shared-letter", second.letter.span, message, "choose a letter that no piece has");
            self.report.add(error.also(first.letter.span, "given here"));
        }
    }

    pub(super) fn check_glyph(&mut self, glyph: &Word) {
        if !(1..=MAX_GLYPH_CHARS).contains(&glyph.text.chars().count()) || glyph.text.contains(char::is_control) {
            let help = "give the one or two characters that stand for it on a board";
            self.report.add(Diagnostic::error("out-of-range", glyph.span, "this is no character for a piece", help));
        }
    }

    /// Checks that each piece after `like` exists, and does not lead back.
    fn check_likeness(&mut self, piece: &MergedPiece) {
        for original in &piece.like {
            if self.kind(original).is_ok() && self.is_like(&original.text, &piece.name.text) {
                let message = format!("the {} is like itself", piece.name.text);
                let help = "write out one of the pieces' rules";
                self.report.add(Diagnostic::error("circular", original.span, message, help));
            }
        }
    }

    /// Whether the piece `start` is `goal`, or leads to it by any number of `like`.
    fn is_like(&self, start: &str, goal: &str) -> bool {
        let mut pending = vec![start];
        let mut seen = Vec::new();
        while let Some(name) = pending.pop() {
            if !seen.contains(&name) {
                seen.push(name);
                pending.extend(self.merged.piece(name).iter().flat_map(|next| &next.like).map(|word| &*word.text));
            }
        }
        seen.contains(&goal)
    }
}
