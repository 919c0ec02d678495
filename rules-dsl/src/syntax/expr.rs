//! The syntax tree of an expression.
//!
//! The grammar reads an expression as a flat row of operands and operators. The table of precedence here makes a tree
//! of that row, and `prefix_scope` then corrects the reach of `was` and `not`.

use std::sync::LazyLock;

use pest::pratt_parser::{Assoc, Op, PrattParser};

use super::alternatives::cannot_begin;
use super::grammar::Rule;
use super::node::Node;
use super::prefix_scope::widen_prefix;
use crate::ast::{Comparison, Expr, ExprKind, Infix, Prefix};

/// The operators, from those that bind most loosely to those that bind most tightly.
static PRECEDENCE: LazyLock<PrattParser<Rule>> = LazyLock::new(|| {
    let infix = |rule| Op::infix(rule, Assoc::Left);
    let tight_prefixes = Op::prefix(Rule::kw_not)
        | Op::prefix(Rule::kw_enemy)
        | Op::prefix(Rule::kw_any)
        | Op::prefix(Rule::kw_was)
        | Op::prefix(Rule::kw_this)
        | Op::prefix(Rule::file_of)
        | Op::prefix(Rule::rank_of)
        | Op::prefix(Rule::possessive);
    PrattParser::new()
        .op(infix(Rule::kw_or))
        .op(infix(Rule::kw_and))
        .op(Op::prefix(Rule::kw_no) | Op::prefix(Rule::always_chasing) | Op::prefix(Rule::shuttles))
        .op(infix(Rule::comparison) | infix(Rule::kw_attacks) | infix(Rule::pinned_by) | infix(Rule::sees))
        .op(infix(Rule::kw_on) | Op::postfix(Rule::in_hand))
        .op(infix(Rule::either))
        .op(infix(Rule::kw_for))
        .op(infix(Rule::both))
        .op(infix(Rule::plus) | infix(Rule::minus))
        .op(infix(Rule::times))
        .op(tight_prefixes)
        .op(Op::infix(Rule::kw_of, Assoc::Right) | Op::infix(Rule::seen_from, Assoc::Right))
});

/// The tree of a node whose children are operands and operators.
pub(super) fn expr(node: &Node) -> Expr {
    let wrap = |pair| Node::new(pair, node.statement);
    PRECEDENCE
        .map_primary(|pair| primary(&wrap(pair)))
        .map_prefix(|pair, operand| prefix(&wrap(pair), operand))
        .map_postfix(|operand, pair| widen_prefix(postfix(operand, &wrap(pair))))
        .map_infix(|left, pair, right| widen_prefix(infix(left, &wrap(pair), right)))
        .parse(node.pair.clone().into_inner())
}

/// The expressions among a node's children.
impl Node<'_> {
    /// The first expression, where the grammar promises one.
    pub fn expr(&self) -> Expr {
        expr(&self.child(Rule::expr))
    }

    pub fn maybe_expr(&self) -> Option<Expr> {
        self.find(Rule::expr).map(|child| expr(&child))
    }

    pub fn second_expr(&self) -> Option<Expr> {
        self.all(Rule::expr).nth(1).map(|second| expr(&second))
    }

    /// The first two expressions, where the grammar promises two.
    pub fn both_exprs(&self) -> [Expr; 2] {
        let Some(second) = self.second_expr() else { self.mismatch() };
        [self.expr(), second]
    }
}

/// An operand without its prefixes.
fn primary(node: &Node) -> Expr {
    let inner = || Box::new(node.expr());
    let from_ends = |rule, build: fn(_, _) -> ExprKind| {
        let [first, last] = node.ends(rule);
        build(first, last)
    };
    let kind = match node.rule() {
        Rule::name => ExprKind::Name(node.to_word().text),
        Rule::decimal => ExprKind::Number(node.to_word()),
        Rule::group => node.expr().kind,
        Rule::vector => from_ends(Rule::whole, ExprKind::Vector),
        Rule::squares => from_ends(Rule::square, ExprKind::Squares),
        Rule::ranks => from_ends(Rule::whole, ExprKind::Ranks),
        Rule::layers => from_ends(Rule::whole, ExprKind::Layers),
        Rule::files => from_ends(Rule::file_letter, ExprKind::Files),
        Rule::count => ExprKind::Count(inner()),
        Rule::legal => ExprKind::Legal(inner()),
        Rule::threatens if node.has(Rule::kw_mate) => ExprKind::Threatens(None),
        Rule::threatens => ExprKind::Threatens(Some(inner())),
        Rule::throughout => ExprKind::Throughout(inner()),
        Rule::in_check => ExprKind::InCheck,
        Rule::no_moves => ExprKind::NoMoves,
        Rule::moves_made => ExprKind::MovesMade,
        Rule::to_move => ExprKind::ToMove,
        Rule::always_checking => ExprKind::AlwaysChecking,
        Rule::repeated => ExprKind::Repeated(node.word(Rule::whole)),
        Rule::plies => ExprKind::Plies {
            plies: node.word(Rule::whole),
            resets: Box::new(expr(&node.child(Rule::resets))),
            checks: node.words(Rule::whole).into_iter().nth(1),
        },
        cannot_begin!(primary) => node.mismatch(),
    };
    Expr { span: node.span(), kind, is_bracketed: node.rule() == Rule::group }
}

fn prefix(node: &Node, operand: Expr) -> Expr {
    let span = node.span().to(operand.span);
    let operand = Box::new(operand);
    let operator = match node.rule() {
        Rule::possessive => return Expr::new(span, ExprKind::Possessive(node.to_word(), operand)),
        Rule::shuttles => {
            // `3 shuttles by` is one token, without a node for its number.
            let mut count = node.to_word();
            count.text.retain(|c| c.is_ascii_digit());
            return Expr::new(span, ExprKind::Shuttles(count, operand));
        }
        Rule::kw_no => Prefix::No,
        Rule::kw_not => Prefix::Not,
        Rule::kw_enemy => Prefix::Enemy,
        Rule::kw_any => Prefix::Any,
        Rule::kw_was => Prefix::Was,
        Rule::kw_this => Prefix::This,
        Rule::file_of => Prefix::FileOf,
        Rule::rank_of => Prefix::RankOf,
        // This phrase is one token too.
        Rule::always_chasing => Prefix::AlwaysChasing { actively: node.text().contains("actively") },
        cannot_begin!(prefix) => node.mismatch(),
    };
    Expr::new(span, ExprKind::Prefix(operator, operand))
}

/// `in hand` is the only operator that follows its operand.
fn postfix(operand: Expr, node: &Node) -> Expr {
    if node.rule() != Rule::in_hand {
        node.mismatch();
    }
    Expr::new(operand.span.to(node.span()), ExprKind::InHand(Box::new(operand)))
}

fn infix(left: Expr, node: &Node, right: Expr) -> Expr {
    let span = left.span.to(right.span);
    let left = Box::new(left);
    let right = Box::new(right);
    let operator = match node.rule() {
        // In `WATCHER sees PIECES DIRECTION`, the grammar makes the middle operand a part of the operator.
        Rule::sees => {
            let seen = Box::new(expr(&node.child(Rule::seen)));
            return Expr::new(span, ExprKind::Sees { watcher: left, seen, direction: right });
        }
        Rule::kw_of => Infix::Of,
        Rule::seen_from => Infix::SeenFrom,
        Rule::times => Infix::Times,
        Rule::plus => Infix::Plus,
        Rule::minus => Infix::Minus,
        Rule::both => Infix::Both,
        Rule::either => Infix::Either,
        Rule::kw_for => Infix::For,
        Rule::kw_on => Infix::On,
        Rule::kw_attacks => Infix::Attacks,
        Rule::pinned_by => Infix::PinnedBy,
        Rule::kw_and => Infix::And,
        Rule::kw_or => Infix::Or,
        Rule::comparison => Infix::Compare(comparison(node)),
        cannot_begin!(infix) => node.mismatch(),
    };
    Expr::new(span, ExprKind::Infix(left, operator, right))
}

fn comparison(node: &Node) -> Comparison {
    match node.text() {
        "<" => Comparison::Less,
        "<=" => Comparison::AtMost,
        "=" => Comparison::Equal,
        "!=" => Comparison::Unequal,
        ">=" => Comparison::AtLeast,
        ">" => Comparison::Greater,
        _ => node.mismatch(),
    }
}
