//! The syntax tree of each statement, from its parse.

use super::expr::expr;
use super::grammar::Rule;
use super::node::Node;
use crate::ast::{self, Body, ClauseKind, Effect, Item, Limit, MarkDuration, PieceSource, StepKind};

pub(super) fn header(node: &Node) -> ast::Header {
    let parent = node.find(Rule::parent).map(|parent| match parent.maybe_word(Rule::text) {
        Some(path) => ast::Parent::Path(path),
        None => ast::Parent::Name(parent.word(Rule::variant_name)),
    });
    let inherits_legacy = node.find(Rule::parent).is_some_and(|parent| parent.has(Rule::kw_format));
    let (name, title) = (node.word(Rule::variant_name), node.maybe_word(Rule::text));
    ast::Header { name, title, parent, inherits_legacy, span: node.span() }
}

/// Any statement that has no block, but the header.
pub(super) fn item(node: &Node) -> Item {
    let span = node.span();
    match node.rule() {
        Rule::board => {
            let (size, holes) = (node.word(Rule::size), maybe_expr(node));
            let seam = |axis| node.all(Rule::seam).find(|seam| seam.has(axis)).map(|seam| seam.span());
            let stacks = node.all(Rule::stack).map(|stack| ast::Stack {
                span: stack.span(),
                layers: stack.word(Rule::whole),
                is_overlaid: stack.has(Rule::kw_overlaid),
            });
            let (points, is_hexagonal) = (node.has(Rule::kw_points), node.has(Rule::kw_hexagons));
            let (seams, stacks) = ([Rule::kw_files, Rule::kw_ranks].map(seam), stacks.collect());
            Item::Board(ast::Board { span, size, points, is_hexagonal, holes, seams, stacks })
        }
        Rule::sides => {
            Item::Sides(ast::Sides { span, names: node.ends(Rule::new_name), rotated: node.has(Rule::kw_rotated) })
        }
        Rule::move_rule => match rule(node) {
            ast::Rule { span, name, path: ast::Path::After(moves), clauses, .. } => {
                Item::Definition(ast::Definition { span, name, body: Body::After(moves, clauses) })
            }
            rule => Item::Rule(rule),
        },
        Rule::notation => Item::Notation(ast::Notation {
            span: node.span(),
            name: node.word(Rule::new_name),
            like: node.maybe_word(Rule::name),
            words: node.all(Rule::spelling).map(|n| (n.word(Rule::name), n.words(Rule::text))).collect(),
        }),
        Rule::look => Item::Look(look(node)),
        Rule::start => Item::Start(node.word(Rule::text)),
        Rule::remove => {
            let removal = |n: Node| ast::Removal { owner: n.maybe_word(Rule::possessive), name: n.word(Rule::name) };
            Item::Remove(node.all(Rule::removal).map(removal).collect())
        }
        _ => Item::Definition(ast::Definition { span, name: node.word(Rule::new_name), body: body(node) }),
    }
}

fn look(node: &Node) -> ast::Look {
    let shape = match node.child(Rule::shape).keyword() {
        Rule::kw_discs => ast::Shape::Discs,
        Rule::kw_octagons => ast::Shape::Octagons,
        Rule::kw_wedges => ast::Shape::Wedges,
        _ => ast::Shape::Figures,
    };
    let features = node.all(Rule::feature).map(|feature| {
        let text = feature.maybe_word(Rule::text).map(ast::Feature::Text);
        let size = feature.maybe_word(Rule::decimal).map(ast::Feature::Size);
        (feature.word(Rule::name), text.or(size).unwrap_or(ast::Feature::Marked))
    });
    ast::Look { span: node.span(), shape, features: features.collect() }
}

fn body(node: &Node) -> Body {
    match node.keyword() {
        Rule::kw_zone => Body::Zone(the_expr(node)),
        Rule::kw_direction => Body::Direction(the_expr(node)),
        Rule::kw_condition => Body::Condition(the_expr(node)),
        Rule::kw_number => Body::Number(choice(&node.all(Rule::expr).map(|child| expr(&child)).collect::<Vec<_>>())),
        Rule::kw_neutral => Body::Neutral { letter: node.maybe_word(Rule::letter), glyph: node.maybe_word(Rule::text) },
        Rule::kw_forbid => Body::Forbid(the_expr(node)),
        Rule::kw_lines => Body::Lines(node.all(Rule::line).map(|line| line.words(Rule::square)).collect()),
        Rule::kw_boundary => Body::Boundary(node.word(Rule::whole)),
        Rule::kw_compel => Body::Compel(the_expr(node)),
        Rule::kw_hopeless => Body::Hopeless(the_expr(node)),
        Rule::kw_mark => {
            Body::Mark(if node.has(Rule::kw_until) { MarkDuration::UntilMoved } else { MarkDuration::OnePly })
        }
        Rule::kw_counter if node.has(Rule::kw_field) => Body::Shared(node.word(Rule::whole)),
        Rule::kw_counter => Body::Counter(node.word(Rule::whole)),
        Rule::kw_setup if node.has(Rule::shuffle) => {
            let shuffle = node.child(Rule::shuffle);
            Body::Shuffle { zone: the_expr(&shuffle), condition: second_expr(&shuffle) }
        }
        Rule::kw_setup => Body::Setup {
            sides: node.child(Rule::names).words(Rule::name),
            swaps: node.all(Rule::swap).map(|swap| swap.ends(Rule::square)).collect(),
        },
        Rule::kw_threat => Body::Threat { attack: the_expr(node), condition: second_expr(node) },
        Rule::kw_tiebreak => {
            Body::Tiebreak(node.all(Rule::worth).map(|n| (n.word(Rule::name), n.word(Rule::decimal))).collect())
        }
        _ => Body::Ending(ast::Ending {
            is_final: node.has(Rule::kw_end),
            automatic: node.find(Rule::kw_automatic).map(|word| word.span()),
            before: node.maybe_word(Rule::name),
            condition: the_expr(node),
            award: award(&node.child(Rule::award)),
        }),
    }
}

/// Joins each value with its condition, and a last value.
fn choice(parts: &[ast::Expr]) -> ast::Expr {
    let [value, condition, rest @ ..] = parts else { return parts[0].clone() };
    let otherwise = choice(rest);
    let span = value.span.to(otherwise.span);
    ast::Expr::new(span, ast::ExprKind::Choice(Box::new([value.clone(), condition.clone(), otherwise])))
}

fn award(node: &Node) -> ast::Award {
    match node.keyword() {
        Rule::kw_win => ast::Award::Win,
        Rule::kw_loss => ast::Award::Loss,
        Rule::kw_draw => ast::Award::Draw,
        Rule::kw_arbiter => ast::Award::Arbiter,
        Rule::kw_scores => ast::Award::Scores(node.ends(Rule::whole)),
        _ => ast::Award::Wins(node.child(Rule::winner).word(Rule::name)),
    }
}

pub(super) fn piece(node: &Node, rules: Vec<ast::Rule>) -> ast::Piece {
    let royalty = node.find(Rule::royalty).map(|royalty| match royalty.keyword() {
        Rule::kw_not => ast::Royalty::Common,
        _ => ast::Royalty::Royal {
            limit: royalty.maybe_word(Rule::whole),
            is_each: royalty.has(Rule::kw_each),
            condition: maybe_expr(&royalty),
        },
    });
    ast::Piece {
        span: node.span(),
        names: node.words(Rule::new_name),
        letters: node.find(Rule::letters).map(|letters| letters.words(Rule::letter)).unwrap_or_default(),
        glyphs: node.words(Rule::text),
        worth: node.maybe_word(Rule::decimal),
        royalty,
        like: node.find(Rule::like).map(|like| like.child(Rule::names).words(Rule::name)).unwrap_or_default(),
        rules,
    }
}

pub(super) fn rule(node: &Node) -> ast::Rule {
    let path_node = node.find(Rule::trigger).unwrap_or_else(|| node.child(Rule::path));
    let path = match path_node.keyword() {
        Rule::kw_on => ast::Path::On(the_expr(&path_node)),
        Rule::kw_after => ast::Path::After(the_expr(&path_node)),
        Rule::kw_limits => ast::Path::Limits(the_expr(&path_node)),
        Rule::kw_from => ast::Path::Drop { is_held: path_node.has(Rule::kw_hand) },
        Rule::kw_stay => ast::Path::Stay,
        Rule::kw_jump => ast::Path::Jump(the_expr(&path_node)),
        Rule::kw_as => ast::Path::As(the_expr(&path_node)),
        _ => ast::Path::Legs(path_node.children().filter(|n| n.rule() != Rule::kw_then).map(|n| leg(&n)).collect()),
    };
    let clauses = node.all(Rule::clause).map(|child| clause(&child)).collect();
    ast::Rule { span: node.span(), name: node.word(Rule::new_name), path, path_span: path_node.span(), clauses }
}

fn leg(node: &Node) -> ast::Leg {
    let gait = match node.keyword() {
        Rule::kw_slide => ast::Gait::Slide,
        Rule::kw_hop => ast::Gait::Hop,
        Rule::kw_take => ast::Gait::Take,
        _ => ast::Gait::Step,
    };
    let range = node.find(Rule::range).map(|range| {
        let [min, max] = range.ends(Rule::whole);
        ast::Range { max: (min != max || !range.has(Rule::dots)).then_some(max), min }
    });
    ast::Leg { span: node.span(), gait, range, direction: the_expr(node) }
}

fn clause(node: &Node) -> ast::Clause {
    let kind = match node.keyword() {
        Rule::kw_from if node.has(Rule::kw_or) => ClauseKind::Limit(Limit::FromOrTo(the_expr(node))),
        Rule::kw_from => ClauseKind::Limit(Limit::From(the_expr(node))),
        Rule::kw_to => ClauseKind::Limit(Limit::To(the_expr(node))),
        Rule::kw_within => ClauseKind::Limit(Limit::Within(the_expr(node))),
        Rule::kw_takes => ClauseKind::Limit(Limit::Takes(the_expr(node))),
        Rule::kw_over => ClauseKind::Limit(Limit::Over(the_expr(node))),
        Rule::kw_if => ClauseKind::Limit(Limit::If(the_expr(node))),
        Rule::kw_becomes => ClauseKind::Becomes(the_expr(node)),
        Rule::kw_meets => ClauseKind::Meets(the_expr(node)),
        Rule::kw_lands | Rule::kw_partner => {
            ClauseKind::Lands { is_partner: node.has(Rule::kw_partner), square: node.word(Rule::square) }
        }
        Rule::kw_safely => ClauseKind::Safely,
        Rule::kw_removes => ClauseKind::Effect(Effect::Removes(the_expr(node))),
        Rule::kw_captures => ClauseKind::Captures(the_expr(node)),
        Rule::kw_converts => ClauseKind::Effect(Effect::Converts(the_expr(node))),
        Rule::kw_gives => ClauseKind::Effect(Effect::Gives(the_expr(node))),
        Rule::kw_places => ClauseKind::Effect(Effect::Places {
            is_enemy: node.has(Rule::kw_enemy),
            piece: node.word(Rule::name),
            zone: the_expr(node),
        }),
        Rule::kw_sends if node.has(Rule::kw_by) => ClauseKind::Effect(Effect::SendsBy(both_exprs(node))),
        Rule::kw_sends => ClauseKind::Effect(Effect::SendsTo(both_exprs(node))),
        Rule::kw_returns => ClauseKind::Effect(Effect::Returns(both_exprs(node))),
        Rule::kw_then => ClauseKind::Then {
            source: if node.has(Rule::kw_drop) {
                PieceSource::Hand
            } else if node.has(Rule::kw_place) {
                PieceSource::Supply
            } else {
                PieceSource::Board
            },
            pieces: the_expr(node),
            zone: second_expr(node),
            is_optional: node.has(Rule::kw_may),
        },
        Rule::kw_marks | Rule::kw_unmarks => ClauseKind::Effect(Effect::Marks {
            zone: the_expr(node),
            mark: node.word(Rule::name),
            is_set: node.has(Rule::kw_marks),
        }),
        Rule::kw_sets => ClauseKind::Effect(Effect::Sets(node.word(Rule::name), the_expr(node))),
        Rule::kw_victim => ClauseKind::ToHand,
        Rule::kw_moves => ClauseKind::Effect(Effect::MovesAgain),
        Rule::kw_quiet => ClauseKind::Limit(Limit::Quiet),
        Rule::kw_capture => ClauseKind::Limit(Limit::Capture),
        _ => ClauseKind::Optional,
    };
    ast::Clause { span: node.span(), kind }
}

pub(super) fn step(node: &Node) -> ast::Step {
    let text = || node.word(Rule::text);
    let kind = match node.keyword() {
        Rule::kw_start => StepKind::Start(text()),
        Rule::kw_play => StepKind::Play(text()),
        Rule::kw_allows => StepKind::Allows(text()),
        Rule::kw_refuses => StepKind::Refuses(text()),
        Rule::kw_only => StepKind::Only(text()),
        Rule::kw_reaches => StepKind::Reaches(text()),
        Rule::kw_perft => {
            let [depth, nodes] = node.ends(Rule::whole);
            StepKind::Perft { depth, nodes }
        }
        Rule::kw_result => StepKind::Result { result: node.maybe_word(Rule::text), by: node.maybe_word(Rule::name) },
        _ => StepKind::Check(!node.has(Rule::kw_not)),
    };
    ast::Step { span: node.span(), kind }
}

fn the_expr(node: &Node) -> ast::Expr {
    expr(&node.child(Rule::expr))
}

fn second_expr(node: &Node) -> Option<ast::Expr> {
    node.all(Rule::expr).nth(1).map(|second| expr(&second))
}

/// For a node that always has two.
fn both_exprs(node: &Node) -> [ast::Expr; 2] {
    let first = the_expr(node);
    [first.clone(), second_expr(node).unwrap_or(first)]
}

fn maybe_expr(node: &Node) -> Option<ast::Expr> {
    node.find(Rule::expr).map(|child| expr(&child))
}
