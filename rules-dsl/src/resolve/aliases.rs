//! What the file's names stand for in another view than one's own, as in `enemy home`.
//!
//! The model has each name replaced by its formula. These copies let an explanation of the rules find the name again.

use std::collections::HashSet;

use qigen_runtime::internal::Who;

use super::{Context, Resolved, Resolver};
use crate::Span;
use crate::ast::Definition;
use crate::model::{Alias, Value};

/// The most parts of expressions that are copied for explanations. Past that, a name is told by its definition.
const MAX_COPIED_PARTS: usize = 20_000;

#[derive(Default)]
pub(super) struct Aliases<'a> {
    pub found: Vec<Alias>,
    /// The name and the view of each alias that has been found.
    known: HashSet<(&'a str, Who)>,
    /// How many parts have been copied.
    parts: usize,
}

impl<'a> Resolver<'a> {
    /// Reads the formula that a name stands for. The first time that is done in another view, `copy` makes its alias.
    pub(super) fn named<T>(
        &mut self,
        definition: &'a Definition,
        used_at: Span,
        cx: Context,
        read: impl FnOnce(&mut Self) -> Resolved<T>,
        copy: impl FnOnce(&T) -> Value,
    ) -> Resolved<T> {
        let before = self.meter.parts;
        let value = self.inside(definition, used_at, read)?;
        let parts = self.aliases.parts + (self.meter.parts - before);
        if cx.view == Who::Own || parts > MAX_COPIED_PARTS {
            return Ok(value);
        }
        let is_new = self.aliases.known.insert((&definition.name.text, cx.view));
        if is_new {
            self.aliases.parts = parts;
            self.aliases.found.push(Alias { name: definition.name.text.clone(), view: cx.view, value: copy(&value) });
        }
        Ok(value)
    }
}
