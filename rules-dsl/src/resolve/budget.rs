//! The limits on the work that one game may cause, so that a small file cannot take hours or gigabytes by what it
//! multiplies.
//!
//! This module keeps count and reports an excess. The prices are in [`cost`](super::cost).

use super::{Reported, Resolved, Resolver};
use crate::analysis::{Excess, MAX_ROUTES, MAX_WAYS, MoveBound};
use crate::ast::Expr;
use crate::model::{Model, Path, Rule};
use crate::{Diagnostic, Span};

/// The most parts that a game's expressions may have, with each definition counted wherever it is used.
const MAX_PARTS: usize = 100_000;
/// How deep an expression may nest, which bounds the stack. Each operator of a chain such as `a | b | c` is one level,
/// and the longest statement has 500.
const MAX_DEPTH: usize = 600;
/// The most moves that a position could have, if nothing blocked any.
const MAX_MOVES: u64 = 5_000_000;

/// How much the resolver has read.
#[derive(Default)]
pub(super) struct Meter {
    /// How deep the expression in hand is.
    depth: usize,
    /// How many parts of expressions have been read. Once they are too many or too deep, it stays over the limit.
    pub parts: usize,
    /// The work of evaluating all that has been read, once. What a rule adds to it is that rule's weight.
    pub weight: u64,
    /// The weight of each written rule.
    pub rule_weights: Vec<u64>,
    /// Whether an excess over the budget has been reported.
    pub has_exceeded: bool,
}

impl Resolver<'_> {
    /// Reads one part of an expression, within the limits of size and depth.
    pub(super) fn metered<T>(&mut self, expr: &Expr, read: impl FnOnce(&mut Self) -> Resolved<T>) -> Resolved<T> {
        // Each excess is reported once, where it is met: that of the parts below, and that of the budget by `exceed`.
        if self.meter.parts > MAX_PARTS || self.budget.is_spent() {
            return Err(Reported);
        }
        self.meter.parts += 1;
        self.meter.weight += 1;
        if self.meter.parts > MAX_PARTS || self.meter.depth == MAX_DEPTH {
            self.meter.parts = usize::MAX;
            let message = "the rules are too large once each name is replaced by its definition";
            let help = format!(
                "together they may have {MAX_PARTS} parts, nested {MAX_DEPTH} deep, where each operator of a chain is a level"
            );
            return self.fail("limit", expr.span, message, help);
        }
        self.meter.depth += 1;
        let result = read(self);
        self.meter.depth -= 1;
        result
    }

    /// The number of the board's squares, as a factor of some work.
    pub(super) fn area(&self) -> u64 {
        self.board.grid.area() as u64
    }

    /// The weight of all the written rules that a rule is made of, with one more for each.
    pub(super) fn weight_of(&self, rule: &Rule) -> u64 {
        rule.sources.iter().map(|&source| 1 + self.meter.rule_weights[source.index()]).sum()
    }

    /// Fails if the work on what stands at `span` is more than is left.
    pub(super) fn spend(&mut self, span: Span, steps: u64) -> Resolved<()> {
        self.budget.spend(steps).or_else(|excess| self.exceed(span, excess))
    }

    /// Fails for an excess at `span`. Only the first one is reported, since nothing is left for what follows it.
    pub(super) fn exceed<T>(&mut self, span: Span, excess: Excess) -> Resolved<T> {
        if self.meter.has_exceeded {
            return Err(Reported);
        }
        self.meter.has_exceeded = true;
        let error = |message: String, help: &str| Diagnostic::error("limit", span, message, help);
        self.reject(match excess {
            Excess::Routes => error(
                format!("the two sides' moves have over {MAX_ROUTES} routes"),
                "use fewer legs, shorter ranges or smaller zones, or give pieces that move alike one rule with `like`",
            )
            .worded_as_cause(),
            Excess::Ways => error(
                format!("this path has over {MAX_WAYS} ways from one square to another"),
                "use fewer legs, or give them shorter ranges",
            ),
            Excess::Steps => error("the rules are too much work to spell out".to_owned(), "use fewer or simpler rules")
                .worded_as_cause(),
        })
    }

    /// Fails if some position could have more moves than a list should hold.
    pub(super) fn bound_moves(&mut self, model: &Model) -> Resolved<()> {
        if most_moves(model) <= MAX_MOVES {
            return Ok(());
        }
        let message = format!("a position could have over {MAX_MOVES} moves");
        let richest = model.rules.iter().max_by_key(|form| form.routes[0].len() as u64 * moves_per_pair(model, form));
        let last_source = richest.and_then(|form| form.sources.last());
        let span = last_source.map_or(model.name.span, |&source| model.written[source].syntax.span);
        let help = "give the pieces fewer targets, choices or second actions";
        self.reject(Diagnostic::error("limit", span, message, help).worded_as_cause())
    }
}

/// The moves of a position in which each square has whatever gives the most moves there, and nothing blocks any.
fn most_moves(model: &Model) -> u64 {
    let mut bound = MoveBound::new(model.board.grid.area(), model.pieces.len());
    for form in &model.rules {
        let occupant = if matches!(form.path, Path::Drop) { None } else { Some(form.kind) };
        let routes = form.routes.iter().max_by_key(|routes| routes.len()).map_or(&[][..], |routes| routes);
        for ways in routes.chunk_by(|a, b| (a.origin, a.target) == (b.origin, b.target)) {
            bound.add(ways[0].origin, occupant, moves_per_pair(model, form));
        }
    }
    bound.total()
}

/// The most moves that a form gives from one square to another: each kind that it may become, with each second action.
fn moves_per_pair(model: &Model, form: &Rule) -> u64 {
    let second_pieces = form.consequences.second_action.as_ref().map_or(0, |action| action.second_pieces.len());
    let second_actions = second_pieces * model.board.grid.area();
    form.becomes.len() as u64 * (1 + second_actions as u64)
}
