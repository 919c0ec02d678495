//! The syntax tree of a move rule, built from its parse.
//!
//! ```text
//! leap: step orthogonal then outward, within camp, quiet
//!       └──── leg ────┘      └ leg ┘  └ clause ─┘  clause
//!       └────────── path ──────────┘
//!
//! promote on move: becomes queen
//!         trigger  └── clause ─┘
//! ```

use super::alternatives::cannot_begin;
use super::grammar::Rule;
use super::node::Node;
use crate::ast::{self, ClauseKind, Effect, Gait, Limit, Path, PieceSource};

pub(super) fn move_rule(node: &Node) -> ast::Rule {
    // The syntax tree keeps a trigger in the place of the path.
    let (path, path_span) = match node.find(Rule::trigger) {
        Some(child) => (trigger(&child), child.span()),
        None => {
            let child = node.child(Rule::path);
            (path(&child), child.span())
        }
    };
    let clauses = node.all(Rule::clause).map(|child| clause(&child)).collect();
    ast::Rule { span: node.span(), name: node.word(Rule::new_name), path, path_span, clauses }
}

fn trigger(node: &Node) -> Path {
    match node.first_rule() {
        Rule::kw_on => Path::On(node.expr()),
        Rule::kw_after => Path::After(node.expr()),
        Rule::kw_limits => Path::Limits(node.expr()),
        cannot_begin!(trigger) => node.mismatch(),
    }
}

fn path(node: &Node) -> Path {
    match node.first_rule() {
        Rule::leg | Rule::passing => {
            let legs = node.children().filter(|child| child.rule() != Rule::kw_then);
            Path::Legs(legs.map(|child| leg(&child)).collect())
        }
        Rule::kw_jump => Path::Jump(node.expr()),
        Rule::kw_as => Path::As(node.expr()),
        Rule::kw_stay => Path::Stay,
        Rule::kw_from => Path::Drop { is_held: node.has(Rule::kw_hand) },
        cannot_begin!(path) => node.mismatch(),
    }
}

/// Takes a node of any of the grammar's three rules for a leg: `leg`, `passing` or `bare`.
fn leg(node: &Node) -> ast::Leg {
    let range = node.find(Rule::range).map(|child| range(&child));
    ast::Leg { span: node.span(), gait: gait(node), range, direction: node.expr() }
}

fn gait(leg: &Node) -> Gait {
    if leg.rule() == Rule::passing {
        return Gait::Take;
    }
    if leg.rule() == Rule::bare {
        return Gait::Step;
    }
    match leg.first_rule() {
        Rule::kw_step => Gait::Step,
        Rule::kw_slide => Gait::Slide,
        Rule::kw_hop => Gait::Hop,
        cannot_begin!(leg) => leg.mismatch(),
    }
}

fn range(node: &Node) -> ast::Range {
    let [min, max] = node.ends(Rule::whole);
    // A word includes its place, so the ends are equal only if one number is written: `2` or `2..`.
    let is_open = min == max && node.has(Rule::dots);
    ast::Range { min, max: if is_open { None } else { Some(max) } }
}

fn clause(node: &Node) -> ast::Clause {
    let kind = match node.first_rule() {
        Rule::kw_from if node.has(Rule::kw_or) => ClauseKind::Limit(Limit::FromOrTo(node.expr())),
        Rule::kw_from => ClauseKind::Limit(Limit::From(node.expr())),
        Rule::kw_to => ClauseKind::Limit(Limit::To(node.expr())),
        Rule::kw_within => ClauseKind::Limit(Limit::Within(node.expr())),
        Rule::kw_quiet => ClauseKind::Limit(Limit::Quiet),
        Rule::kw_capture => ClauseKind::Limit(Limit::Capture),
        Rule::kw_takes => ClauseKind::Limit(Limit::Takes(node.expr())),
        Rule::kw_over => ClauseKind::Limit(Limit::Over(node.expr())),
        Rule::kw_if => ClauseKind::Limit(Limit::If(node.expr())),
        Rule::kw_becomes => ClauseKind::Becomes(node.expr()),
        Rule::kw_optional => ClauseKind::Optional,
        Rule::kw_meets => ClauseKind::Meets(node.expr()),
        Rule::kw_lands => ClauseKind::Lands { is_partner: false, square: node.word(Rule::square) },
        Rule::kw_partner => ClauseKind::Lands { is_partner: true, square: node.word(Rule::square) },
        Rule::kw_safely => ClauseKind::Safely,
        Rule::kw_removes => ClauseKind::Effect(Effect::Removes(node.expr())),
        Rule::kw_captures => ClauseKind::Captures(node.expr()),
        Rule::kw_converts => ClauseKind::Effect(Effect::Converts(node.expr())),
        Rule::kw_gives => ClauseKind::Effect(Effect::Gives(node.expr())),
        Rule::kw_sends if node.has(Rule::kw_by) => ClauseKind::Effect(Effect::SendsBy(node.both_exprs())),
        Rule::kw_sends => ClauseKind::Effect(Effect::SendsTo(node.both_exprs())),
        Rule::kw_returns => ClauseKind::Effect(Effect::Returns(node.both_exprs())),
        Rule::kw_places => ClauseKind::Effect(Effect::Places {
            is_enemy: node.has(Rule::kw_enemy),
            piece: node.word(Rule::name),
            zone: node.expr(),
        }),
        Rule::kw_marks => {
            ClauseKind::Effect(Effect::Marks { zone: node.expr(), mark: node.word(Rule::name), is_set: true })
        }
        Rule::kw_unmarks => {
            ClauseKind::Effect(Effect::Marks { zone: node.expr(), mark: node.word(Rule::name), is_set: false })
        }
        Rule::kw_sets => ClauseKind::Effect(Effect::Sets(node.word(Rule::name), node.expr())),
        Rule::kw_moves => ClauseKind::Effect(Effect::MovesAgain),
        Rule::kw_victim => ClauseKind::ToHand,
        Rule::kw_then => second_action(node),
        cannot_begin!(clause) => node.mismatch(),
    };
    ast::Clause { span: node.span(), kind }
}

/// The clause `then may drop PIECES at ZONE`, and its like.
fn second_action(node: &Node) -> ClauseKind {
    let source = if node.has(Rule::kw_drop) {
        PieceSource::Hand
    } else if node.has(Rule::kw_place) {
        PieceSource::Supply
    } else if node.has(Rule::kw_move) {
        PieceSource::Board
    } else {
        node.mismatch()
    };
    ClauseKind::Then { source, pieces: node.expr(), zone: node.second_expr(), is_optional: node.has(Rule::kw_may) }
}
