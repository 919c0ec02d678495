//! The `remove` statement. Each removed name is noted, so that the resolver can explain a use of it that remains.

use super::Merged;
use super::layer::Layer;
use crate::Diagnostic;
use crate::ast::{Removal, Word};
use crate::slips::suggest;

impl Layer<'_> {
    /// Removes a definition, a notation, a piece, or every piece's rule of this name.
    pub(super) fn remove(&mut self, name: &Word) {
        let merged = &mut *self.merged;
        let names = removable_names(merged);
        // An ancestor may remove what its own parent has already kept from an older descendant.
        let is_gone = self.is_ancestor && merged.withheld.iter().any(|withheld| withheld.text == name.text);
        if !names.contains(&&*name.text) && !is_gone && !merged.may_be_unread(&name.text) {
            let help = suggest(&name.text, names, "`remove` takes away what the parent variant has");
            let message = format!("there is no `{}` to remove", name.text);
            let unknown = Diagnostic::error("unknown-name", name.span, message, help);
            self.report.add(merged.withholding(&name.text, name.span).unwrap_or(unknown));
            return;
        }
        merged.definitions.retain(|definition| definition.name.text != name.text);
        merged.common.retain(|rule| rule.name.text != name.text);
        merged.notations.retain(|notation| notation.name.text != name.text);
        // A piece takes its words in the notations with it.
        if merged.piece(&name.text).is_some() {
            for notation in &mut merged.notations {
                notation.words.retain(|(key, _)| key.text != name.text);
            }
        }
        merged.pieces.retain(|piece| piece.name.text != name.text);
        for piece in &mut merged.pieces {
            piece.rules.retain(|rule| rule.name.text != name.text);
        }
        merged.removed.push(name.clone());
    }

    /// Removes one piece's rule, which it may have through `like` or as a common rule.
    pub(super) fn remove_rule(&mut self, Removal { owner, name }: &Removal) {
        let Some(owner) = owner else { return };
        let merged = &mut *self.merged;
        let Some(index) = merged.pieces.iter().position(|piece| piece.name.text == owner.text) else {
            let pieces = merged.pieces.iter().map(|piece| &*piece.name.text);
            let help = suggest(&owner.text, pieces, "name a piece before `'s`");
            let message = format!("there is no piece `{}`", owner.text);
            self.report.add(Diagnostic::error("unknown-name", owner.span, message, help));
            return;
        };
        let names: Vec<&str> = merged.rules_of(&merged.pieces[index]).iter().map(|rule| &*rule.name.text).collect();
        if !names.contains(&&*name.text) && !merged.may_be_unread(&name.text) {
            let help = suggest(&name.text, names.iter().copied(), &format!("its rules are: {}", names.join(", ")));
            let message = format!("the {} has no rule `{}`", owner.text, name.text);
            self.report.add(Diagnostic::error("unknown-name", name.span, message, help));
            return;
        }
        merged.pieces[index].rules.retain(|rule| rule.name.text != name.text);
        merged.pieces[index].without.push(name.text.clone());
        merged.removed.push(name.clone());
    }
}

/// The names of all definitions, pieces, rules and notations.
fn removable_names(merged: &Merged) -> Vec<&str> {
    let definitions = merged.definitions.iter().map(|definition| &definition.name);
    let pieces = merged.pieces.iter().map(|piece| &piece.name);
    let rules = merged.pieces.iter().flat_map(|piece| &piece.rules).chain(&merged.common).map(|rule| &rule.name);
    let notations = merged.notations.iter().map(|notation| &notation.name);
    definitions.chain(pieces).chain(rules).chain(notations).map(|word| &*word.text).collect()
}
