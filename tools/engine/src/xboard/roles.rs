//! Which kinds XBoard may take for its king and its pawns.
//!
//! XBoard ties rules of its own to those two types of piece. A kind gets such a role only if none of those rules would
//! forbid or garble one of its moves.

use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::{Action, Condition, KindSet, Path, Route, Rule};
use qigen_runtime::{Grid, Kind, Piece, Side};

/// The kinds to which XBoard applies rules of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Roles {
    pub king: Option<Kind>,
    pub pawns: KindSet,
}

impl Roles {
    pub const NONE: Self = Self { king: None, pawns: KindSet::EMPTY };
}

/// The royal kind, if check is as XBoard knows it: a side has at most one such piece, and always guards it.
pub fn king(model: &Model) -> Option<Kind> {
    let kind = model.royal_kinds().iter().next()?;
    let is_only_royal_kind = model.royal_kinds().len() == 1;
    let is_always_royal = model.pieces[kind.index()].royal.as_ref()?.condition == Condition::Always(true);
    let is_single = Side::BOTH.map(|side| count_at_start(model, Piece::new(side, kind))).into_iter().max() == Some(1);
    let changes = |action: &Action| action.becomes.is_some_and(|new| new == kind || action.kind == kind);
    let keeps_its_kind = !model.actions.iter().any(changes);
    let fits = is_only_royal_kind && is_always_royal && is_single && keeps_its_kind && !seems_to_castle(model, kind);
    fits.then_some(kind)
}

/// Whether XBoard's rules for a pawn do no harm to a kind, and it needs them to promote.
pub fn is_pawn(model: &Model, kind: Kind) -> bool {
    let promotes = model.actions.iter().any(|action| action.kind == kind && action.becomes.is_some());
    let fits = |rule: &Rule, side: Side| {
        rule.routes[side.index()].iter().all(|route| suits_a_pawn(model.board.grid, rule, side, route))
    };
    promotes && model.rules_of(kind).all(|(_, rule)| Side::BOTH.into_iter().all(|side| fits(rule, side)))
}

/// How many of a piece stand on the board when the game begins.
pub fn count_at_start(model: &Model, piece: Piece) -> usize {
    model.diagram.pieces().filter(|&(_, other)| other == piece).count()
}

/// Whether a rule holds wherever it has a route. One such as en passant has routes all over the board, which its
/// condition rules out.
pub fn is_unconditional(rule: &Rule) -> bool {
    rule.guard() == Condition::Always(true)
}

/// Whether a kind has a move without a partner that XBoard would take for castling. It does so with any long move of
/// its king along the rank, unless that begins at an edge.
fn seems_to_castle(model: &Model, kind: Kind) -> bool {
    let grid = model.board.grid;
    let leaps_aside = |route: &Route| {
        grid.rank(route.origin) == grid.rank(route.target)
            && (1..grid.files() - 1).contains(&grid.file(route.origin))
            && grid.file(route.origin).abs_diff(grid.file(route.target)) > 1
    };
    let mut rules = model.strands_of(kind).filter(|rule| rule.consequences.partner_move.is_none());
    rules.any(|rule| rule.routes.iter().any(|routes| routes.iter().any(leaps_aside)))
}

/// Whether XBoard would show this route of a rule rightly for a pawn.
fn suits_a_pawn(grid: Grid, rule: &Rule, side: Side, route: &Route) -> bool {
    let rank = grid.rank(route.target);
    if matches!(rule.path, Path::Drop) {
        // XBoard drops no pawn on an outer rank.
        return (1..grid.ranks() - 1).contains(&rank);
    }
    let last_rank = if side == Side::First { grid.ranks() - 1 } else { 0 };
    let may_stay_a_pawn = rank == last_rank && rule.becomes.contains(&None) && is_unconditional(rule);
    let moves_aside = grid.file(route.origin) != grid.file(route.target);
    let seems_en_passant = moves_aside && rule.is_quiet() && !rule.consequences.removes();
    !may_stay_a_pawn && !seems_en_passant
}
