//! The statements that define a name, pieces and their rules aside: each goes to its place in the model.

use qigen_runtime::internal::Who;

use super::{Context, Resolved, Resolver, Site};
use crate::ast::{Body, Expr, Word};
use crate::model::{Alias, Forbid, Model, Value};
use crate::{Diagnostic, Remedy};

impl<'a> Resolver<'a> {
    /// Reads every definition, used or not. One with an error is left out of the model.
    pub(super) fn definitions(&mut self, model: &mut Model) {
        for definition in &self.merged.definitions {
            self.reading.push(&definition.name);
            self.define(model, &definition.name, &definition.body).ok();
            self.reading.pop();
        }
    }

    /// Adds one definition to the model. A direction or a mark has no entry of its own, and is only checked.
    fn define(&mut self, model: &mut Model, name: &Word, body: &'a Body) -> Resolved<()> {
        let anywhere = Context::new(Site::Anywhere);
        let alias = |value| Alias { name: name.text.clone(), view: Who::Own, value };
        match body {
            Body::Zone(expr) => model.aliases.push(alias(Value::Zone(self.zone(expr, anywhere)?))),
            Body::Direction(expr) => drop(self.direction(expr)?),
            Body::Condition(expr) => model.aliases.push(alias(Value::Condition(self.condition(expr, anywhere)?))),
            Body::Number(expr) => model.aliases.push(alias(Value::Number(self.number(expr, anywhere)?))),
            Body::Lines(lines) => model.lines.push((name.text.clone(), self.lines(lines)?)),
            Body::Boundary(rank) => model.boundaries.push((name.text.clone(), self.boundary(rank)?)),
            // These are read with the start position, which they rearrange.
            Body::Setup { .. } | Body::Shuffle { .. } => {}
            Body::Mark(_) => drop(self.label(name)?),
            Body::Neutral { letter, glyph } => self.define_neutral(model, name, letter.as_ref(), glyph.as_ref())?,
            Body::Counter(first) => {
                let first = self.whole(first, 0..=u16::MAX.into(), "a counter")?;
                model.counters.push((name.text.clone(), first as u16));
            }
            Body::Shared(field) => self.define_shared_counter(model, name, field)?,
            Body::After(moves, clauses) => model.afters.push(self.after(name, moves, clauses)?),
            Body::Compel(moves) => model.compels.push((name.text.clone(), self.move_set(moves)?)),
            Body::Hopeless(expr) => {
                model.hopeless.push((name.text.clone(), self.condition(expr, Context::new(Site::Ending))?))
            }
            Body::Forbid(expr) => model.forbids.push(self.prohibition(name, expr)?),
            Body::Ending(ending) => model.endings.push(self.ending(name, ending)?),
            Body::Threat { attack, condition } => model.threats.push(self.threat(name, attack, condition.as_ref())?),
            Body::Tiebreak(worths) => {
                if let Some(other) = &model.tiebreak {
                    let help = format!("remove `{}`, or give this one its name", other.name);
                    return self.fail("duplicate", name.span, "a game has at most one tiebreak", help);
                }
                let tiebreak = self.tiebreak(name, worths)?;
                model.aliases.push(alias(Value::Number(self.points(&tiebreak, anywhere))));
                model.tiebreak = Some(tiebreak);
            }
        }
        Ok(())
    }

    /// The index of the rank after which a boundary runs.
    fn boundary(&mut self, rank: &Word) -> Resolved<usize> {
        if self.board.grid.is_hexagonal() {
            let help = "remove it; a zone can name the squares on each side";
            return self.fail("misplaced", rank.span, "no boundary is drawn between hexagons", help);
        }
        Ok(self.whole(rank, 1..=self.board.grid.ranks() - 1, "the rank before a boundary")? - 1)
    }

    fn prohibition(&mut self, name: &Word, expr: &'a Expr) -> Resolved<Forbid> {
        let condition = self.condition(expr, Context::new(Site::Forbid))?;
        Ok(Forbid { name: name.clone(), looks_ahead: condition.looks_ahead(), condition, written: expr.clone() })
    }

    /// Warns of the file's own formulas that nothing uses.
    pub(super) fn warn_of_unused(&mut self) {
        // `lines` may be there only to be drawn.
        let must_be_used =
            |body: &Body| matches!(body, Body::Zone(_) | Body::Direction(_) | Body::Condition(_) | Body::Number(_));
        let has_errors = self.report.has_errors();
        for definition in self.merged.definitions.iter().filter(|own| own.span.file == 0 && must_be_used(&own.body)) {
            let name = &definition.name;
            if self.used.contains(&*name.text) || has_errors && self.may_have_unread_use(name) {
                continue;
            }
            let message = format!("`{}` is {} that nothing uses", name.text, definition.body.noun());
            let warning = Diagnostic::warning("unused", name.span, message, "use it in a rule, or delete it");
            self.report.add(warning.mended_by(Remedy::DeleteStatement(definition.span)));
        }
    }

    /// Whether an error may have kept a use of the name from being read: the file has the name a second time, or the
    /// budget cut the reading short.
    fn may_have_unread_use(&self, name: &Word) -> bool {
        self.meter.has_exceeded || self.report.sources.0[0].text.matches(&name.text).nth(1).is_some()
    }
}
