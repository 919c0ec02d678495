//! Cutting a finding down: to a later position, fewer pieces and fewer moves, for as long as it shows as much.
//!
//! The method is greedy. It lists every finding that is one step simpler, takes the first that still holds, and lists
//! again. Each step has fewer moves, or as many and less in its position, so it comes to an end. What it has in hand is
//! always a true finding, so it can stop at a bound at any time.

use qigen_runtime::internal::{Diagram, Label, Mark, is_spent, within};
use qigen_runtime::{Piece, Side, SquareSet};

use super::Shows;
use super::games::{Games, Root};
use super::lockstep::{Finding, Lockstep};

/// The work allowed for one finding, in the units of [`Games::work`].
const MAX_WORK: usize = 1_500_000;
/// The numbers of plies that are cut out of a line: a move of each side, or a step there and back by each.
const CUTS: [usize; 2] = [2, 4];

/// Cuts a finding down to the simplest form that is reached within [`MAX_WORK`] and so much fuel.
pub(super) fn shrink(games: &Games, mut best: Finding, fuel: u64) -> Finding {
    let limit = games.work() + MAX_WORK;
    let refusal = match &best.root {
        Some(root) if best.shows == Shows::Refusal => games.refusal(root),
        Some(_) | None => None,
    };
    let was_forbidden = best.root.as_ref().is_some_and(|root| games.is_forbidden(root));
    let confirm = |finding: Finding| match &finding.root {
        // A position that play could have left must not become one that it could not.
        Some(root) if !was_forbidden && games.is_forbidden(root) => None,
        Some(root) if refusal.is_some() => (games.refusal(root) >= refusal).then_some(finding),
        Some(_) | None => replay(games, finding),
    };
    within(fuel, || {
        // After a success it goes on where it was, and it ends once a whole pass has brought nothing.
        let mut candidates = simplifications(games, &best);
        let mut next = 0;
        let mut failures = 0;
        while failures < candidates.len() && games.work() < limit && !is_spent() {
            next %= candidates.len();
            if let Some(simpler) = confirm(candidates[next].clone()) {
                best = simpler;
                candidates = simplifications(games, &best);
                failures = 0;
            } else {
                next += 1;
                failures += 1;
            }
        }
    });
    best
}

/// Plays a finding up to the first ply at which it shows as much as it claims. `None` means that it never does.
fn replay(games: &Games, finding: Finding) -> Option<Finding> {
    let mut line = Lockstep::new(games, finding.root)?;
    let mut moves = finding.moves.into_iter();
    loop {
        if let Some(shows) = line.difference(finding.shows) {
            return Some(line.finding(shows));
        }
        if !line.play(moves.next()?) {
            return None;
        }
    }
}

/// The findings that are one step simpler, with the greatest gains first. They have yet to be confirmed.
fn simplifications(games: &Games, finding: &Finding) -> Vec<Finding> {
    let Some(root) = &finding.root else { return with_fewer_moves(finding) };
    let mut findings = from_later_positions(games, root, finding);
    for diagram in with_one_thing_less(games, root) {
        findings.push(Finding { root: Some(Root { game: root.game, diagram }), ..finding.clone() });
    }
    findings.extend(with_fewer_moves(finding));
    findings
}

/// A finding begun from each later position of its line, from the last to the first.
fn from_later_positions(games: &Games, root: &Root, finding: &Finding) -> Vec<Finding> {
    let mut findings = Vec::new();
    let Some(mut line) = Lockstep::new(games, Some(root.clone())) else { return findings };
    for (ply, &id) in finding.moves.iter().enumerate() {
        line.play(id);
        let later = games.shared_part(Root { game: root.game, diagram: line.position_in(root.game).diagram() });
        findings.push(Finding { shows: finding.shows, root: Some(later), moves: finding.moves[ply + 1..].to_vec() });
    }
    findings.reverse();
    findings
}

/// A finding with each of the [`CUTS`] made at each place.
fn with_fewer_moves(finding: &Finding) -> Vec<Finding> {
    let mut findings = Vec::new();
    for length in CUTS {
        for end in length..=finding.moves.len() {
            let moves = [&finding.moves[..end - length], &finding.moves[end..]].concat();
            findings.push(Finding { moves, ..finding.clone() });
        }
    }
    findings
}

/// A position with one field reset, one hand halved or one piece gone, in each way. Each side keeps a royal piece.
fn with_one_thing_less(games: &Games, Root { game, diagram }: &Root) -> Vec<Diagram> {
    let model = games.models[*game];
    let mut diagrams = Vec::new();
    let mut add = |change: &dyn Fn(&mut Diagram)| {
        let mut changed = diagram.clone();
        change(&mut changed);
        if changed != *diagram {
            diagrams.push(changed);
        }
    };
    add(&|diagram| diagram.clock = 0);
    add(&|diagram| diagram.move_number = 1);
    add(&|diagram| diagram.made = 0);
    add(&|diagram| diagram.extras.shared = [0; 2]);
    for label in model.named_marks().map(|(_, label)| label).chain([Label::of(Mark::Changed)]) {
        add(&|diagram| *diagram.extras.labelled_mut(label) = SquareSet::EMPTY);
    }
    // A root may leave its counters out.
    for (index, &(_, first)) in model.counters.iter().enumerate().take(diagram.extras.counters.len()) {
        for side in Side::BOTH {
            add(&|diagram| diagram.extras.counters[index][side.index()] = first);
        }
    }
    for (piece, count) in diagram.in_hand() {
        add(&|diagram| diagram.extras.hands[piece.kind.index()][piece.side.index()] = count / 2);
    }
    let is_royal = |piece: Piece| model.pieces[piece.kind.index()].royal.is_some();
    let royals = |side: Side| diagram.pieces().filter(|&(_, piece)| piece.side == side && is_royal(piece)).count();
    let is_last_royal = |piece: Piece| is_royal(piece) && royals(piece.side) == 1;
    let pieces = diagram.pieces().filter(|&(_, piece)| !is_last_royal(piece)).map(|(square, _)| square);
    for square in pieces.chain(diagram.extras.marks[Mark::Neutral as usize]) {
        add(&|diagram| {
            diagram.cells[square.index()] = None;
            diagram.extras.vacate(square);
        });
    }
    diagrams
}
