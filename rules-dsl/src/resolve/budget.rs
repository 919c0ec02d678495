//! The work that one game may cause, so that a small file cannot take hours or gigabytes by what it multiplies.

use super::{Reported, Resolved, Resolver};
use crate::Span;
use crate::analysis::{Excess, MAX_ROUTES, MAX_WAYS, MoveBound};
use crate::ast::Expr;
use crate::model::{Model, Path, Rule};

/// The most parts that a game's expressions may have, with each definition counted wherever it is used.
const MAX_PARTS: usize = 100_000;
/// Each operator of a chain such as `a | b | c` is one level, and the longest statement has 500.
const MAX_DEPTH: usize = 600;
/// The most moves that a position could have, if nothing blocked any.
const MAX_MOVES: u64 = 5_000_000;

impl Resolver<'_> {
    /// Reads one part of an expression, within the limits of size and depth.
    pub(super) fn part<T>(&mut self, expr: &Expr, read: impl FnOnce(&mut Self) -> Resolved<T>) -> Resolved<T> {
        if self.parts > MAX_PARTS || self.budget.is_spent() {
            return Err(Reported);
        }
        (self.parts, self.weight) = (self.parts + 1, self.weight + 1);
        if self.parts > MAX_PARTS || self.depth == MAX_DEPTH {
            self.parts = usize::MAX;
            let message = "the rules are too large once each name is replaced by its definition";
            let help = format!(
                "together they may have {MAX_PARTS} parts, nested {MAX_DEPTH} deep, where each operator of a chain is a level"
            );
            return self.fail("limit", expr.span, message, help);
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    /// The number of the board's squares, as a factor of some work.
    pub(super) fn area(&self) -> u64 {
        self.board.grid.area() as u64
    }

    /// The weight of all the written rules that a rule is made of, with one more for each.
    pub(super) fn weight_of(&self, rule: &Rule) -> u64 {
        rule.sources.iter().map(|&source| 1 + self.weights[source.index()]).sum()
    }

    /// Fails if the work on what stands at `span` is more than is left.
    pub(super) fn spend(&mut self, span: Span, steps: u64) -> Resolved<()> {
        self.budget.spend(steps).or_else(|excess| self.exceed(span, excess))
    }

    /// Only the first excess is reported, since nothing is left for what follows it.
    pub(super) fn exceed<T>(&mut self, span: Span, excess: Excess) -> Resolved<T> {
        let shorten = "use fewer legs, or give them shorter ranges";
        let (message, help) = match excess {
            _ if std::mem::replace(&mut self.has_exceeded, true) => return Err(Reported),
            Excess::Routes => (
                format!("with this, the two sides' moves have over {MAX_ROUTES} routes"),
                "use fewer legs, shorter ranges or smaller zones, or give pieces that move alike one rule with `like`",
            ),
            Excess::Ways => (format!("this path has over {MAX_WAYS} ways from one square to another"), shorten),
            Excess::Steps => {
                ("with this, the rules are too much work to spell out".to_owned(), "use fewer or simpler rules")
            }
        };
        self.fail("limit", span, message, help)
    }

    /// Fails if some position could have more moves than a list should hold.
    pub(super) fn bound_moves(&mut self, model: &Model) -> Resolved<()> {
        let area = self.board.grid.area();
        let mut moves = MoveBound::new(area, model.pieces.len());
        // The moves that a rule gives between two squares.
        let choices = |rule: &Rule| {
            let second_actions = rule
                .consequences
                .second_action
                .as_ref()
                .map_or(0, |second_action| second_action.second_pieces.len() * area);
            rule.becomes.len() as u64 * (1 + second_actions as u64)
        };
        for rule in &model.rules {
            let occupant = if matches!(rule.path, Path::Drop) { None } else { Some(rule.kind) };
            let routes = rule.routes.iter().max_by_key(|routes| routes.len()).map_or(&[][..], |routes| routes);
            for ways in routes.chunk_by(|a, b| (a.origin, a.target) == (b.origin, b.target)) {
                moves.add(ways[0].origin, occupant, choices(rule));
            }
        }
        if moves.total() <= MAX_MOVES {
            return Ok(());
        }
        let message = format!("with this, a position could have over {MAX_MOVES} moves");
        let richest = model.rules.iter().max_by_key(|rule| rule.routes[0].len() as u64 * choices(rule));
        let span = richest
            .and_then(|rule| rule.sources.last())
            .map_or(model.name.span, |&last| model.written[last].syntax.span);
        self.fail("limit", span, message, "give the pieces fewer targets, choices or second actions")
    }
}
