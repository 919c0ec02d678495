//! The actions: the different things that a move can do, by whose index a move is stored.
//!
//! A form has one action for each kind that it may become. Forms that do the same share an action, whatever their
//! paths.

use super::{Resolved, Resolver, cost};
use crate::Diagnostic;
use crate::ast::ClauseKind;
use crate::model::{Action, ActionId, Memory, Model, Path};

impl Resolver<'_> {
    /// Gives the memory its bits, and each form its actions. Fails if a position or a move has no room for them.
    pub(super) fn assign_actions(&mut self, model: &mut Model) -> Resolved<()> {
        model.memory = self.memory(model)?;
        for form in &mut model.rules {
            let steps = cost::of_actions(form, self.weight_of(form), model.compels.len(), model.actions.len());
            self.spend(form.written.span, steps)?;
            for &becomes in &form.becomes {
                let action = Action {
                    kind: form.kind,
                    becomes,
                    drops: matches!(form.path, Path::Drop),
                    consequences: form.consequences.clone(),
                    resets_clock: model.clock.names(form),
                    compelled: model.compels.iter().map(|(_, moves)| moves.names(form)).collect(),
                    memory: model.memory.of_rules(&form.sources),
                };
                form.actions.push(find_or_add(&mut model.actions, action));
            }
        }
        list_second_pieces(model);
        self.check_coding(model)
    }

    /// What a position must remember of earlier moves, to answer the rules' questions about them.
    fn memory(&mut self, model: &Model) -> Resolved<Memory> {
        let mut memory = Memory::default();
        model.visit(&mut memory);
        if memory.bits > Memory::MAX_BITS {
            let message = "the game asks too many different things about earlier moves";
            let help = format!("a move's name takes one bit and a `was` two, of {} in all", Memory::MAX_BITS);
            return self.reject(Diagnostic::error("limit", model.name.span, message, help).about_all());
        }
        Ok(memory)
    }

    /// Fails if a move's bits cannot tell all the actions and second actions apart.
    fn check_coding(&mut self, model: &Model) -> Resolved<()> {
        if model.coding().is_some() {
            return Ok(());
        }
        let message = "a move has no room for so many different second actions";
        let help =
            "the forms of move, times the pieces that may follow, times the squares, must stay under about 32,000";
        let clauses = model.written.iter().flat_map(|rule| &rule.syntax.clauses);
        let second_actions = clauses.filter(|clause| matches!(clause.kind, ClauseKind::Then { .. }));
        // A child has a lower number than its ancestors, and is the file that the author can edit.
        let newest = second_actions.map(|clause| clause.span).min_by_key(|span| span.file);
        self.fail("limit", newest.unwrap_or(model.name.span), message, help)
    }
}

fn find_or_add(actions: &mut Vec<Action>, action: Action) -> ActionId {
    let index = actions.iter().position(|known| *known == action).unwrap_or(actions.len());
    if index == actions.len() {
        actions.push(action);
    }
    // Each of at most `MAX_RULES` forms may become at most 64 kinds, so the index fits.
    ActionId::new(index)
}

/// Lists each piece that some second action may put down, once.
fn list_second_pieces(model: &mut Model) {
    let second_actions = model.actions.iter().flat_map(|action| &action.consequences.second_action);
    for second_piece in second_actions.flat_map(|second_action| &second_action.second_pieces) {
        if !model.second_pieces.contains(second_piece) {
            model.second_pieces.push(*second_piece);
        }
    }
}
