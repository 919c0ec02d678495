//! What each piece of the resolver's work costs, in steps of the game's [`Budget`](crate::analysis::Budget).
//!
//! A step is a few nanoseconds, or a byte that is kept. The prices are rough, and charge in advance for what the later
//! stages will do with the result. **They decide which rule files are valid**: a game that spends the whole budget is
//! refused, so to raise a price may refuse a file that an earlier release accepted. For the same reason all arithmetic
//! is in `u64`, and nothing depends on the machine.
//!
//! Many prices grow with a *weight*, which is the work of evaluating some expressions once. A plain part of an
//! expression weighs 1. A written rule weighs as much as the parts that were read for it, and a little for its text.
//!
//! The prices go by the sort of work, and not by the word that causes it. So a new relation or query needs nothing
//! here.

use crate::Span;
use crate::model::{Condition, Direction, Limit, Rule};

/// The weight of a zone that is derived square by square from another, such as `forward of pawn`.
pub(super) const IMAGE_WEIGHT: u64 = 100;
/// The weight of a stretch of the move's line, such as `between`.
pub(super) const STRETCH_WEIGHT: u64 = 20;
/// So many bytes of a rule's text weigh as much as one part, since each copy of a rule has its syntax.
const TEXT_BYTES_PER_WEIGHT: u64 = 16;

/// Most tables are built once for each side.
const SIDES: u64 = 2;
/// Putting one question to one square, for both sides.
const SQUARE_TEST: u64 = 4;
/// Keeping a square's two sets in a map.
const MAP_ENTRY: u64 = 64;
/// Copying or comparing expressions, for each unit of their weight.
const COPY_PER_WEIGHT: u64 = 100;
/// Comparing two operands of an `and` or an `or`, as joining them does for each pair.
const OPERAND_PAIR: u64 = 8;

/// The weight that the text at `span` adds to its rule.
pub(super) fn weight_of_text(span: Span) -> u64 {
    span.range().len() as u64 / TEXT_BYTES_PER_WEIGHT
}

// Names and errors.

/// A search among the game's names for one that is spelt alike, whatever their number.
pub(super) const NAME_SEARCH: u64 = 20_000;

/// Explaining an unknown name: comparing it with the `names` and with the first words of each unread statement, and
/// counting its mentions in all the files.
pub(super) fn of_unknown_name(names: usize, unread_statements: usize, source_bytes: u64) -> u64 {
    const PER_CANDIDATE: u64 = 200;
    const CANDIDATES_PER_STATEMENT: u64 = 8;
    const PER_BYTE: u64 = 2;
    let candidates = names as u64 + CANDIDATES_PER_STATEMENT * unread_statements as u64;
    NAME_SEARCH + PER_CANDIDATE * candidates + PER_BYTE * source_bytes
}

/// Quoting the text at `span` in an error.
pub(super) fn of_quoting(span: Span) -> u64 {
    const PER_BYTE: u64 = 500;
    PER_BYTE * span.range().len() as u64
}

// Zones. Each `area` is the number of the board's squares.

/// Reading a zone that asks one thing of each square.
pub(super) fn of_plain_zone(area: u64) -> u64 {
    area * SQUARE_TEST
}

/// Building the map of a derived zone, which asks one thing of each pair of squares.
pub(super) fn of_image(area: u64) -> u64 {
    area * (SQUARE_TEST * area + MAP_ENTRY)
}

/// Building the map from each square to those of a zone's `parts` that hold it.
pub(super) fn of_part_map(area: u64, parts: usize) -> u64 {
    area * (MAP_ENTRY + SQUARE_TEST * parts as u64)
}

/// Building the map of one step in a direction.
pub(super) fn of_step_map(area: u64, direction: &Direction) -> u64 {
    SQUARE_TEST * area * direction.size()
}

/// Following a direction's rays from each square, to find what is seen along them.
pub(super) fn of_rays(area: u64, direction: &Direction) -> u64 {
    const PER_RAY: u64 = 100;
    SIDES * area * direction.size() * PER_RAY
}

/// Reading the squares of a line, and comparing each with the others.
pub(super) fn of_line(squares: usize) -> u64 {
    const PER_SQUARE: u64 = 50;
    squares as u64 * (PER_SQUARE + squares as u64)
}

// Directions. Some are found by trying each step that fits on the largest board with so many `layers`.

/// Building a direction, and sorting its steps.
pub(super) fn of_direction(direction: &Direction) -> u64 {
    const FIXED: u64 = 2000;
    const PER_STEP: u64 = 50;
    FIXED + PER_STEP * direction.size()
}

/// `not DIRECTION`: comparing every possible step with each of the `excluded` ones.
pub(super) fn of_direction_complement(excluded: usize, layers: usize) -> u64 {
    const PER_SCAN: u64 = 200;
    PER_SCAN * excluded as u64 * climbs(layers)
}

/// `a & b`: comparing each step of one with each step of the other.
pub(super) fn of_direction_intersection(a: &Direction, b: &Direction) -> u64 {
    const PAIRS_PER_STEP: u64 = 2;
    a.size() * b.size() / PAIRS_PER_STEP
}

/// `a + b` or `a - b`: for every possible step and each of the `right` steps, a binary search among the `left` ones.
pub(super) fn of_direction_sum(left: usize, right: usize, layers: usize) -> u64 {
    const PER_SCAN: u64 = 1000;
    let probes = 1 + u64::from((left + 1).ilog2());
    PER_SCAN * climbs(layers) * right as u64 * probes
}

/// The different numbers of layers by which a step may go up or down.
fn climbs(layers: usize) -> u64 {
    2 * layers as u64 - 1
}

// Conditions and numbers.

/// Joining a condition's own operands, or sorting the rules that it names.
pub(super) fn of_joining(condition: &Condition) -> u64 {
    const PER_RULE: u64 = 16;
    if let Condition::And(operands) | Condition::Or(operands) = condition {
        return of_joining_operands(operands.len());
    }
    if let Condition::Played(rules) = condition { PER_RULE * rules.len() as u64 } else { 0 }
}

fn of_joining_operands(operands: usize) -> u64 {
    OPERAND_PAIR * (operands as u64).pow(2)
}

/// Joining the alternatives of a `within` whose `parts` are not fixed. Each asks about both ends of the move.
pub(super) fn of_within(parts: usize) -> u64 {
    const PART_PAIR: u64 = 2 * OPERAND_PAIR;
    PART_PAIR * (parts as u64).pow(2)
}

/// Reading a tiebreak that gives points to so many kinds and sides, and spelling it out as a sum.
pub(super) fn of_tiebreak(entries: usize) -> u64 {
    const PER_ENTRY: u64 = 1000;
    PER_ENTRY * entries as u64
}

// Rules. A `weight` beside a rule is that of all its sources.

/// Applying a `limits` rule to a base, besides narrowing its strands. The step is there so that a budget which the
/// narrowing has used up is reported at that rule.
pub(super) const LIMITS_RULE: u64 = 1;

/// Copying a rule, and joining its conditions.
fn of_copy(rule: &Rule, weight: u64) -> u64 {
    const FIXED: u64 = 500;
    let operands = |limit: &Limit| if let Limit::If(Condition::And(operands)) = limit { operands.len() } else { 1 };
    FIXED + COPY_PER_WEIGHT * weight + of_joining_operands(rule.limits().map(operands).sum())
}

/// Finding the squares from which a rule may start, for one side.
pub(super) fn of_origins(area: u64, weight: u64) -> u64 {
    SQUARE_TEST * area * weight
}

/// Holding one side's newly found `routes` against their rule's own clauses.
pub(super) fn of_own_clauses(rule: &Rule, weight: u64, routes: usize) -> u64 {
    routes as u64 * weight + of_copy(rule, weight)
}

/// Copying an `on` rule for one strand.
pub(super) fn of_on_rule(weight: u64) -> u64 {
    COPY_PER_WEIGHT * (1 + weight)
}

/// Copying a rule, and adding so many `clauses` from a written rule of `added_weight`.
pub(super) fn of_adding_clauses(rule: &Rule, weight: u64, clauses: usize, added_weight: u64) -> u64 {
    of_copy(rule, weight) + COPY_PER_WEIGHT * added_weight + of_joining_operands(clauses)
}

/// Holding one side's `routes` against clauses from a written rule of `added_weight`.
pub(super) fn of_filtering_routes(routes: usize, added_weight: u64) -> u64 {
    const PER_ROUTE: u64 = 8;
    routes as u64 * (PER_ROUTE + added_weight)
}

/// Keeping a new list of routes.
pub(super) fn of_keeping_routes(routes: usize) -> u64 {
    /// The size of a route on 64 bits. Its size on this machine would make the limit depend on the machine.
    const ROUTE_BYTES: u64 = 72;
    routes as u64 * ROUTE_BYTES
}

/// The work that a form makes for the later stages. They follow each of its routes to each of its outcomes, which are
/// the kinds that it may become or meet, and compare it with its `siblings`, the forms of the same piece.
pub(super) fn of_form(form: &Rule, weight: u64, siblings: usize) -> u64 {
    const PER_ROUTE: u64 = 100;
    const PER_OUTCOME: u64 = 8;
    const ROUTES_COMPARED_PER_STEP: u64 = 4;
    const COMPARISONS_PER_COPY: u64 = 8;
    let partners = form.consequences.partner_move.map_or(0, |partner_move| partner_move.partners.iter().count());
    let routes = (form.routes[0].len() + form.routes[1].len()) as u64;
    let outcomes = (form.becomes.len() + partners) as u64;
    let following = routes * (PER_ROUTE + outcomes * (PER_OUTCOME + outcomes));
    let one_comparison = routes / ROUTES_COMPARED_PER_STEP + of_copy(form, weight) / COMPARISONS_PER_COPY;
    following + siblings as u64 * one_comparison
}

/// Building an action for each kind that a form may become, and looking for it among the `known_actions`. Each of the
/// game's `compulsions` adds a flag to it.
pub(super) fn of_actions(form: &Rule, weight: u64, compulsions: usize, known_actions: usize) -> u64 {
    const PER_KNOWN_ACTION: u64 = 4;
    let weight = weight + compulsions as u64;
    form.becomes.len() as u64 * (PER_KNOWN_ACTION * known_actions as u64 + COPY_PER_WEIGHT * weight)
}
