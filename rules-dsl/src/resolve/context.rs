//! For whom an expression is read and where, and what each place may ask about.
//!
//! Most refusals here prevent a circle. Attacks are found from the rules that capture, so such a rule cannot ask what
//! is attacked. Legal moves are found from all the pieces' rules, so none of those can ask for the legal moves.

use qigen_runtime::Side;
use qigen_runtime::internal::Who;

use super::{Resolved, Resolver};
use crate::ast::Expr;

/// How deep `legal` and `threatens` may nest: enough to ask for a mate in two.
const MAX_PLIES_AHEAD: u8 = 3;

/// For whom an expression is read, and where.
#[derive(Clone, Copy, Debug)]
pub(super) struct Context {
    /// The side whose view is taken, relative to the *reader*: the side for which the whole rule is evaluated.
    pub view: Who,
    pub site: Site,
}

/// The place of an expression, which decides what it may ask about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Site {
    /// A definition on its own, which may be meant for any place.
    Anywhere,
    /// `from`, `to`, `within` or `jump`. With `captures`, the clause has a say in what its piece attacks.
    Ends {
        captures: bool,
    },
    /// An `if`, or another clause that is read before the move with both ends known. `captures` is as for `Ends`.
    If {
        captures: bool,
    },
    /// The condition under which a piece is royal.
    Royal,
    /// What a move does, or an `after` rule: read once the piece has travelled.
    Effect,
    Forbid,
    /// An `end`, a `claim` or a `hopeless`.
    Ending,
    /// Inside so many `legal(…)`, in an ending or else in a prohibition.
    Ahead {
        plies: u8,
        is_ending: bool,
    },
    /// A set of moves.
    Moves,
    /// Any other question about a position alone: after `was`, in a threat, or for the board's holes.
    Position,
}

impl Context {
    /// The reader's own view, at a site.
    pub fn new(site: Site) -> Self {
        Self { view: Who::Own, site }
    }

    pub fn seen_by(self, view: Who) -> Self {
        Self { view, ..self }
    }

    pub fn enemy(self) -> Self {
        self.seen_by(self.view.opponent())
    }

    /// A value for each side as the reader. `value` is given the side whose view that reader takes.
    pub fn for_each_side<T>(self, mut value: impl FnMut(Side) -> T) -> [T; 2] {
        Side::BOTH.map(|side| value(self.view.of(side)))
    }
}

impl Resolver<'_> {
    /// Fails unless a move is in hand, whose ends the expression may read.
    pub(super) fn needs_move(&mut self, expr: &Expr, cx: Context) -> Resolved<()> {
        if matches!(cx.site, Site::Anywhere | Site::Ends { .. } | Site::If { .. } | Site::Forbid | Site::Effect) {
            return Ok(());
        }
        let message = format!("`{}` speaks of a move, and there is none here", self.report.sources.quote(expr.span));
        self.fail("misplaced", expr.span, message, "it belongs in a piece's rule or a `forbid`, and not after `was`")
    }

    /// Fails if the expression asks who attacks what, in a place on which that very question depends.
    pub(super) fn needs_attacks(&mut self, expr: &Expr, cx: Context) -> Resolved<()> {
        let (what, help) = match cx.site {
            Site::Ends { captures: true } | Site::If { captures: true } => {
                ("a rule that captures", "make the rule `quiet`, or move the condition to a `forbid`")
            }
            Site::Royal => ("the condition under which a piece is royal", "move the condition to a `forbid`"),
            Site::Ends { captures: false }
            | Site::If { captures: false }
            | Site::Anywhere
            | Site::Effect
            | Site::Forbid
            | Site::Ending
            | Site::Ahead { .. }
            | Site::Moves
            | Site::Position => return Ok(()),
        };
        let text = self.report.sources.quote(expr.span);
        self.fail("circular", expr.span, format!("`{text}` depends on attacks and check, and so on {what}"), help)
    }

    /// Fails if the expression asks for the legal moves, in a place on which they depend.
    pub(super) fn needs_legal_moves(&mut self, expr: &Expr, cx: Context) -> Resolved<()> {
        if matches!(cx.site, Site::Anywhere | Site::Ending | Site::Forbid | Site::Ahead { .. }) {
            return Ok(());
        }
        let message =
            format!("`{}` depends on the moves, and so on this very rule", self.report.sources.quote(expr.span));
        self.fail("circular", expr.span, message, "it belongs in an ending or a `forbid`, and not after `was`")
    }

    /// Fails unless the expression is part of an ending, which alone may ask about the rest of the game.
    pub(super) fn needs_ending(&mut self, expr: &Expr, cx: Context) -> Resolved<()> {
        if matches!(cx.site, Site::Anywhere | Site::Ending | Site::Ahead { is_ending: true, .. }) {
            return Ok(());
        }
        let message = format!("`{}` is about the rest of the game", self.report.sources.quote(expr.span));
        self.fail("misplaced", expr.span, message, "it belongs in an `end` or a `claim`, and not after `was`")
    }

    /// The context inside a `legal(…)` or a `threatens`, one ply further on.
    pub(super) fn ahead(&mut self, expr: &Expr, cx: Context) -> Resolved<Context> {
        let site = match cx.site {
            Site::Ahead { plies: MAX_PLIES_AHEAD, .. } => {
                let message = format!("`legal` and `threatens` nest at most {MAX_PLIES_AHEAD} deep");
                return self.fail("limit", expr.span, message, "each level multiplies the work by the number of moves");
            }
            Site::Ahead { plies, is_ending } => Site::Ahead { plies: plies + 1, is_ending },
            Site::Forbid => Site::Ahead { plies: 1, is_ending: false },
            // `needs_legal_moves` has refused all of these but an ending, and a definition that may be meant for one.
            Site::Anywhere
            | Site::Ends { .. }
            | Site::If { .. }
            | Site::Royal
            | Site::Effect
            | Site::Ending
            | Site::Moves
            | Site::Position => Site::Ahead { plies: 1, is_ending: true },
        };
        Ok(Context { site, ..cx })
    }
}
