//! The syntax tree of each statement, built from its parse. Move rules and expressions have modules of their own.
//!
//! Each function takes a node of the grammar's rule that it is named after. Nothing here can fail, since the parser has
//! accepted the statement, and names and numbers are checked by the resolver.

use super::alternatives::{cannot_begin, no_statement};
use super::expr::expr;
use super::grammar::Rule;
use super::move_rules::move_rule;
use super::node::Node;
use crate::ast::{self, Body, Item, MarkDuration, StepKind};

/// The `variant` line.
pub(super) fn header(node: &Node) -> ast::Header {
    let extends = node.find(Rule::parent);
    ast::Header {
        name: node.word(Rule::variant_name),
        title: node.maybe_word(Rule::text),
        parent: extends.as_ref().map(parent),
        inherits_legacy: extends.is_some_and(|extends| extends.has(Rule::kw_format)),
        span: node.span(),
    }
}

fn parent(node: &Node) -> ast::Parent {
    match node.maybe_word(Rule::text) {
        Some(path) => ast::Parent::Path(path),
        None => ast::Parent::Name(node.word(Rule::variant_name)),
    }
}

/// A top-level statement that takes no block, and is not about the file itself.
pub(super) fn item(node: &Node) -> Item {
    let body = match node.rule() {
        Rule::board => return Item::Board(board(node)),
        Rule::sides => return Item::Sides(sides(node)),
        Rule::start => return Item::Start(node.word(Rule::text)),
        Rule::look => return Item::Look(look(node)),
        Rule::notation => return Item::Notation(notation(node)),
        Rule::remove => return Item::Remove(node.all(Rule::removal).map(|child| removal(&child)).collect()),
        Rule::move_rule => return top_level_rule(node),
        // The rest define a name.
        Rule::formula => formula(node),
        Rule::cases => Body::Number(cases(node)),
        Rule::lines => Body::Lines(node.all(Rule::line).map(|line| line.words(Rule::square)).collect()),
        Rule::boundary => Body::Boundary(node.word(Rule::whole)),
        Rule::setup => setup(node),
        Rule::mark if node.has(Rule::kw_until) => Body::Mark(MarkDuration::UntilMoved),
        Rule::mark => Body::Mark(MarkDuration::OnePly),
        Rule::counter if node.has(Rule::kw_field) => Body::Shared(node.word(Rule::whole)),
        Rule::counter => Body::Counter(node.word(Rule::whole)),
        Rule::neutral => Body::Neutral { letter: node.maybe_word(Rule::letter), glyph: node.maybe_word(Rule::text) },
        Rule::forbid => forbid(node),
        Rule::hopeless => Body::Hopeless(node.expr()),
        Rule::ending => Body::Ending(ending(node)),
        Rule::threat => Body::Threat { attack: node.expr(), condition: node.second_expr() },
        Rule::tiebreak => tiebreak(node),
        // The file's parser does not hand these on.
        Rule::variant | Rule::format | Rule::legacy | Rule::piece | Rule::test | Rule::step => node.mismatch(),
        no_statement!() => node.mismatch(),
    };
    Item::Definition(ast::Definition { span: node.span(), name: node.word(Rule::new_name), body })
}

fn board(node: &Node) -> ast::Board {
    let seam = |axis| node.all(Rule::seam).find(|seam| seam.has(axis)).map(|seam| seam.span());
    let stacks = node.all(Rule::stack).map(|stack| ast::Stack {
        span: stack.span(),
        layers: stack.word(Rule::whole),
        is_overlaid: stack.has(Rule::kw_overlaid),
    });
    ast::Board {
        span: node.span(),
        size: node.word(Rule::size),
        points: node.has(Rule::kw_points),
        is_hexagonal: node.has(Rule::kw_hexagons),
        holes: node.maybe_expr(),
        seams: [seam(Rule::kw_files), seam(Rule::kw_ranks)],
        stacks: stacks.collect(),
    }
}

fn sides(node: &Node) -> ast::Sides {
    ast::Sides { span: node.span(), names: node.ends(Rule::new_name), rotated: node.has(Rule::kw_rotated) }
}

fn look(node: &Node) -> ast::Look {
    let features = node.all(Rule::feature).map(|child| (child.word(Rule::name), feature(&child)));
    ast::Look { span: node.span(), shape: shape(&node.child(Rule::shape)), features: features.collect() }
}

fn shape(node: &Node) -> ast::Shape {
    match node.first_rule() {
        Rule::kw_discs => ast::Shape::Discs,
        Rule::kw_octagons => ast::Shape::Octagons,
        Rule::kw_wedges => ast::Shape::Wedges,
        Rule::kw_figures => ast::Shape::Figures,
        cannot_begin!(shape) => node.mismatch(),
    }
}

fn feature(node: &Node) -> ast::Feature {
    if node.has(Rule::kw_marked) {
        ast::Feature::Marked
    } else if let Some(text) = node.maybe_word(Rule::text) {
        ast::Feature::Text(text)
    } else {
        ast::Feature::Size(node.word(Rule::decimal))
    }
}

fn notation(node: &Node) -> ast::Notation {
    let spellings = node.all(Rule::spelling).map(|spelling| (spelling.word(Rule::name), spelling.words(Rule::text)));
    ast::Notation {
        span: node.span(),
        name: node.word(Rule::new_name),
        like: node.maybe_word(Rule::name),
        words: spellings.collect(),
    }
}

fn removal(node: &Node) -> ast::Removal {
    ast::Removal { owner: node.maybe_word(Rule::possessive), name: node.word(Rule::name) }
}

/// A move rule outside any piece. Each piece gets such a rule, but `NAME after MOVES: …` belongs to the game as a
/// whole.
fn top_level_rule(node: &Node) -> Item {
    let rule = move_rule(node);
    if let ast::Path::After(moves) = rule.path {
        let body = Body::After(moves, rule.clauses);
        return Item::Definition(ast::Definition { span: rule.span, name: rule.name, body });
    }
    Item::Rule(rule)
}

fn formula(node: &Node) -> Body {
    match node.first_rule() {
        Rule::kw_zone => Body::Zone(node.expr()),
        Rule::kw_direction => Body::Direction(node.expr()),
        Rule::kw_condition => Body::Condition(node.expr()),
        cannot_begin!(formula) => node.mismatch(),
    }
}

/// The value of a `number`.
fn cases(node: &Node) -> ast::Expr {
    let parts: Vec<ast::Expr> = node.all(Rule::expr).map(|child| expr(&child)).collect();
    nested_choices(&parts)
}

/// Nests the parts of `a if p, b if q, c`, which are `[a, p, b, q, c]`, as `a if p, (b if q, c)`.
fn nested_choices(parts: &[ast::Expr]) -> ast::Expr {
    let [value, condition, rest @ ..] = parts else { return parts[0].clone() };
    let otherwise = nested_choices(rest);
    let span = value.span.to(otherwise.span);
    ast::Expr::new(span, ast::ExprKind::Choice(Box::new([value.clone(), condition.clone(), otherwise])))
}

fn setup(node: &Node) -> Body {
    match node.find(Rule::shuffle) {
        Some(shuffle) => Body::Shuffle { zone: shuffle.expr(), condition: shuffle.second_expr() },
        None => Body::Setup {
            sides: node.child(Rule::names).words(Rule::name),
            swaps: node.all(Rule::swap).map(|swap| swap.ends(Rule::square)).collect(),
        },
    }
}

fn forbid(node: &Node) -> Body {
    match node.first_rule() {
        Rule::kw_forbid => Body::Forbid(node.expr()),
        Rule::kw_compel => Body::Compel(node.expr()),
        cannot_begin!(forbid) => node.mismatch(),
    }
}

fn ending(node: &Node) -> ast::Ending {
    let is_final = match node.first_rule() {
        Rule::kw_end => true,
        Rule::kw_claim => false,
        cannot_begin!(ending) => node.mismatch(),
    };
    ast::Ending {
        is_final,
        automatic: node.find(Rule::kw_automatic).map(|word| word.span()),
        before: node.maybe_word(Rule::name),
        condition: node.expr(),
        award: award(&node.child(Rule::award)),
    }
}

fn award(node: &Node) -> ast::Award {
    match node.first_rule() {
        Rule::kw_win => ast::Award::Win,
        Rule::kw_loss => ast::Award::Loss,
        Rule::kw_draw => ast::Award::Draw,
        Rule::kw_arbiter => ast::Award::Arbiter,
        Rule::kw_scores => ast::Award::Scores(node.ends(Rule::whole)),
        Rule::winner => ast::Award::Wins(node.child(Rule::winner).word(Rule::name)),
        cannot_begin!(award) => node.mismatch(),
    }
}

fn tiebreak(node: &Node) -> Body {
    let worths = node.all(Rule::worth).map(|worth| (worth.word(Rule::name), worth.word(Rule::decimal)));
    Body::Tiebreak(worths.collect())
}

/// A piece, from the line before its braces and the rules between them.
pub(super) fn piece(node: &Node, rules: Vec<ast::Rule>) -> ast::Piece {
    ast::Piece {
        span: node.span(),
        names: node.words(Rule::new_name),
        letters: node.find(Rule::letters).map(|letters| letters.words(Rule::letter)).unwrap_or_default(),
        glyphs: node.words(Rule::text),
        worth: node.maybe_word(Rule::decimal),
        royalty: node.find(Rule::royalty).map(|child| royalty(&child)),
        like: node.find(Rule::like).map(|like| like.child(Rule::names).words(Rule::name)).unwrap_or_default(),
        rules,
    }
}

fn royalty(node: &Node) -> ast::Royalty {
    match node.first_rule() {
        Rule::kw_not => ast::Royalty::Common,
        Rule::kw_royal => ast::Royalty::Royal {
            limit: node.maybe_word(Rule::whole),
            is_each: node.has(Rule::kw_each),
            condition: node.maybe_expr(),
        },
        cannot_begin!(royalty) => node.mismatch(),
    }
}

/// One line of a test.
pub(super) fn step(node: &Node) -> ast::Step {
    let text = || node.word(Rule::text);
    let kind = match node.first_rule() {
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
        Rule::kw_in => StepKind::Check(true),
        Rule::kw_not => StepKind::Check(false),
        cannot_begin!(step) => node.mismatch(),
    };
    ast::Step { span: node.span(), kind }
}
