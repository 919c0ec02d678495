//! The `look` statement: how the board and the pieces are drawn. It has no bearing on play.

use std::ops::RangeInclusive;

use qigen_runtime::internal::SCALE;

use super::scope::Meaning;
use super::{Resolved, Resolver};
use crate::ast::{Body, Definition, Feature, Word};
use crate::model::{Colour, KindSet, Look, Shape};

/// The most characters that are written along a boundary.
const MAX_INSCRIPTION: usize = 40;
/// The sizes that a piece may have, where 1 is the usual one.
const SIZES: RangeInclusive<f64> = 0.5..=1.2;

impl Resolver<'_> {
    pub(super) fn look(&mut self) -> Look {
        let written = self.merged.look.as_ref();
        let usual = if self.board.points { Shape::Discs } else { Shape::Figures };
        let mut look = Look::plain(written.map_or(usual, |look| look.shape), self.merged.pieces.len());
        for (name, feature) in written.iter().flat_map(|look| &look.features) {
            // A child need not restate its parent's look to do without a piece, or to rename the sides.
            if name.span.file == 0 || self.scope.get(&name.text).is_some_and(is_drawn) {
                self.apply_feature(&mut look, name, feature).ok();
            }
        }
        look
    }

    fn apply_feature(&mut self, look: &mut Look, name: &Word, feature: &Feature) -> Resolved<()> {
        match (self.look_up(&name.text, name.span)?, feature) {
            (Meaning::Side(side), Feature::Text(text)) => look.colours[side.index()] = Some(self.colour(text)?),
            (Meaning::Kind(kind), Feature::Text(text)) => look.inks[kind.index()] = Some(self.colour(text)?),
            (Meaning::Kind(kind), Feature::Marked) => look.marked = look.marked | KindSet::single(kind),
            (Meaning::Kind(kind), Feature::Size(word)) => {
                let size = self.decimal(word)? as f64 / SCALE as f64;
                if !SIZES.contains(&size) {
                    let message = format!("a piece's size cannot be {}", word.text);
                    return self.fail("out-of-range", word.span, message, "write a number from 0.5 to 1.2");
                }
                look.sizes[kind.index()] = size;
            }
            (Meaning::Definition(Definition { body: Body::Boundary(_), .. }), Feature::Text(text)) => {
                if text.text.chars().count() > MAX_INSCRIPTION {
                    let help = format!("write at most {MAX_INSCRIPTION} characters");
                    return self.fail("out-of-range", text.span, "this inscription is too long", help);
                }
                look.inscriptions.push((name.text.clone(), text.text.clone()));
            }
            // Whatever else is asked, the author must be told that it cannot be drawn.
            _ => {
                let help = "a side takes a colour; a piece a colour, a size or `marked`; and a boundary a text";
                return self.fail("wrong-sort", name.span, format!("`{}` cannot be drawn so", name.text), help);
            }
        }
        Ok(())
    }

    /// A colour that is written `#rrggbb`.
    fn colour(&mut self, word: &Word) -> Resolved<Colour> {
        // `from_str_radix` would accept a sign.
        let digits = word.text.strip_prefix('#').filter(|hex| hex.len() == 6 && !hex.starts_with('+'));
        match digits.and_then(|hex| u32::from_str_radix(hex, 16).ok()).map(u32::to_be_bytes) {
            Some([_, red, green, blue]) => Ok([red, green, blue]),
            None => {
                self.fail("wrong-sort", word.span, format!("`{}` is no colour", word.text), "write one as \"#b3201b\"")
            }
        }
    }
}

/// Whether a name stands for something that a look can speak of.
fn is_drawn(meaning: Meaning) -> bool {
    matches!(
        meaning,
        Meaning::Side(_) | Meaning::Kind(_) | Meaning::Definition(Definition { body: Body::Boundary(_), .. })
    )
}
