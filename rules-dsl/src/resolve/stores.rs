//! What a position holds besides the sides' pieces: marks, neutral pieces and counters, each with its place in a FEN.
//!
//! A mark or a neutral piece is known to the model by its *label*: its sort, and a *tag* if it is not the one of that
//! sort that a FEN has a place for. A counter is each side's own, or is *shared* and takes the fourth or fifth field of
//! a FEN.

use qigen_runtime::internal::{Label, Mark, Neutral, TagId};

use super::scope::Meaning;
use super::{Resolved, Resolver};
use crate::Diagnostic;
use crate::ast::{self, Body, Word};
use crate::model::{Counter, Model};

/// The number, from 1, of the first of the two fields of a FEN that a shared counter may take.
const FIRST_SHARED_FIELD: usize = 4;

impl Resolver<'_> {
    /// Checks a neutral piece, which [`Self::neutrals`] has put in the model already.
    pub(super) fn define_neutral(
        &mut self,
        model: &mut Model,
        name: &Word,
        letter: Option<&Word>,
        glyph: Option<&Word>,
    ) -> Resolved<()> {
        self.label(name)?;
        if let Some(glyph) = glyph {
            self.check_glyph(glyph);
        }
        self.check_neutral_letter(model, name, letter)
    }

    /// Gives a counter of both sides its field of a FEN.
    pub(super) fn define_shared_counter(&mut self, model: &mut Model, name: &Word, field: &Word) -> Resolved<()> {
        let index = self.shared_index(field)?;
        let has_first_field = |other: &ast::Definition| {
            let Body::Shared(field) = &other.body else { return false };
            field.text.parse() == Ok(FIRST_SHARED_FIELD)
        };
        if !self.merged.definitions.iter().any(has_first_field) {
            let message = "the fifth field holds a counter only while the fourth does";
            return self.fail("missing", field.span, message, "add a counter `in field 4`");
        }
        // The fifth field may be defined before the fourth. An empty name keeps the place of one that is still free.
        model.shared.resize(model.shared.len().max(index + 1), String::new());
        if !model.shared[index].is_empty() {
            let help = "remove the other counter, or give each side its own with `= 0 per side`";
            return self.fail("duplicate", field.span, "this field of a FEN is taken", help);
        }
        model.shared[index].clone_from(&name.text);
        Ok(())
    }

    /// Each mark and each neutral piece, with its label, as far as there are tags for them.
    ///
    /// The first mark of a sort gets that sort's field of a FEN, unless a counter has it.
    pub(super) fn labels(&self) -> Vec<(String, Label)> {
        let definitions = &self.merged.definitions;
        let count = |is_wanted: fn(&Body) -> bool| definitions.iter().filter(|other| is_wanted(&other.body)).count();
        let mut is_taken = [false; Mark::ALL.len()];
        is_taken[Mark::OnePly as usize] = count(|body| matches!(body, Body::Shared(_))) > 0;
        // Where there are several neutral pieces, each has a tag.
        is_taken[Mark::Neutral as usize] = count(|body| matches!(body, Body::Neutral { .. })) > 1;
        let mut tags = (0..=u8::MAX).map(TagId);
        let label = |definition: &ast::Definition| {
            let sort = if let Body::Mark(duration) = definition.body {
                match duration {
                    ast::MarkDuration::UntilMoved => Mark::UntilMoved,
                    ast::MarkDuration::OnePly => Mark::OnePly,
                }
            } else if let Body::Neutral { .. } = definition.body {
                Mark::Neutral
            } else {
                return None;
            };
            let needs_tag = is_taken[sort as usize];
            is_taken[sort as usize] = true;
            let tag = if needs_tag { Some(tags.next()?) } else { None };
            Some((definition.name.text.clone(), Label { sort, tag }))
        };
        definitions.iter().filter_map(label).collect()
    }

    /// The neutral pieces that have a label. One without a letter is written as a star.
    pub(super) fn neutrals(&self) -> Vec<Neutral> {
        let neutral = |definition: &ast::Definition| {
            let Body::Neutral { letter, glyph } = &definition.body else { return None };
            let (name, label) = self.labels.iter().find(|(name, _)| *name == definition.name.text)?;
            let letter = letter.as_ref().map_or(Neutral::STAR, |letter| &letter.text).to_owned();
            let glyph = glyph.as_ref().map_or(&letter, |glyph| &glyph.text).clone();
            Some(Neutral { name: name.clone(), letter, glyph, tag: label.tag })
        };
        self.merged.definitions.iter().filter_map(neutral).collect()
    }

    /// The label of a name that is known to be a mark's or a neutral piece's.
    pub(super) fn label(&mut self, word: &Word) -> Resolved<Label> {
        if let Some(&(_, label)) = self.labels.iter().find(|(name, _)| *name == word.text) {
            return Ok(label);
        }
        let message = format!("a game has room for {} further marks and neutral pieces", TagId::LIMIT);
        self.fail("limit", word.span, message, "declare fewer")
    }

    /// The label of a word that must name a mark.
    pub(super) fn mark(&mut self, word: &Word) -> Resolved<Label> {
        let name = self.word_as(word, "a mark", |meaning| {
            let Meaning::Definition(ast::Definition { name, body: Body::Mark(_), .. }) = meaning else { return None };
            Some(name)
        })?;
        self.label(name)
    }

    /// Fails if a neutral piece has the letter of a kind, of an earlier neutral piece, or of a second face.
    fn check_neutral_letter(&mut self, model: &Model, name: &Word, written: Option<&Word>) -> Resolved<()> {
        let (letter, span) = written.map_or((Neutral::STAR, name.span), |letter| (&*letter.text, letter.span));
        if letter.starts_with('+') {
            return self.fail("wrong-sort", span, "a neutral piece has no second face", "leave out the `+`");
        }
        let kinds = model.pieces.iter().filter(|piece| piece.letters.iter().any(|other| other == letter));
        let earlier = model.neutrals.iter().take_while(|other| other.name != name.text);
        let neutrals = earlier.filter(|other| other.letter == letter).map(|other| &other.name);
        let Some(owner) = kinds.map(|piece| &piece.name.text).chain(neutrals).next() else { return Ok(()) };
        let message = format!("`{letter}` is already the letter of the {owner}");
        let help = format!("give it a letter that no piece has, as in `neutral {} X`", name.text);
        self.reject(Diagnostic::error("shared-letter", span, message, help))
    }

    /// The counter that a word must name.
    pub(super) fn counter(&mut self, word: &Word) -> Resolved<Counter> {
        let body = self.word_as(word, "a counter", |meaning| {
            let Meaning::Definition(ast::Definition { body, .. }) = meaning else { return None };
            matches!(body, Body::Counter(_) | Body::Shared(_)).then_some(body)
        })?;
        if let Body::Shared(field) = body {
            return self.shared_index(field).map(Counter::Shared);
        }
        let counters = self.merged.definitions.iter().filter(|definition| matches!(definition.body, Body::Counter(_)));
        Ok(Counter::PerSide(counters.take_while(|counter| counter.name.text != word.text).count()))
    }

    /// The index among the shared counters of the one in this field of a FEN.
    fn shared_index(&mut self, field: &Word) -> Resolved<usize> {
        Ok(self.whole(field, FIRST_SHARED_FIELD..=FIRST_SHARED_FIELD + 1, "a counter's field")? - FIRST_SHARED_FIELD)
    }
}
