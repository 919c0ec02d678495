//! What every game's rules take for granted. A rulebook has those points that its game needs.

use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::{Condition, Effect, Path, Query, Relation, Stride, Turn, Visitor, Zone};

/// The points of "How to read the rules". Each stands in the table below beside the test of whether a game needs it.
pub(super) fn points(model: &Model) -> Vec<String> {
    let mut uses = Uses::default();
    model.visit(&mut uses);
    let effects = || model.rules.iter().flat_map(|rule| rule.consequences.possible_effects());
    let removes = effects().any(Effect::may_capture);
    let legs = || model.bases.iter().flat_map(|rule| if let Path::Legs(legs) = &rule.path { &legs[..] } else { &[] });
    // A leg has a direction for each side, and the rulebook tells that of the first.
    let leaps = legs()
        .flat_map(|leg| model.board.strides(&leg.direction[0]))
        .any(|stride| matches!(stride, Stride::Leap { .. }));
    let has_check = !model.royal_kinds().is_empty();
    let [first, second] = &model.sides;
    let image = match model.board.rotated {
        true => "the board is turned by half a circle, so ranks count from the top and files from the right",
        false => "ranks count from the top, while files, left and right stay as they are",
    };

    let viewpoint = format!(
        "Each rule speaks to \"you\", and holds for both sides. Squares are told for {first}. For {second} {image}. Forward is \
         always towards your opponent's side, even when it is measured from an enemy piece."
    );
    let is_hexagonal = model.board.grid.is_hexagonal();
    let outward = format!(
        "To turn outward is to turn by {} degrees either way, or after a leap to take the diagonal that leads away.",
        if is_hexagonal { 30 } else { 45 }
    );
    let points = [
        (true, &*viewpoint),
        (!model.has_long_turns, "The sides take turns. Each turn, or ply, is one move by one of the rules below."),
        (
            model.has_long_turns,
            "The sides take turns. A turn ends with one move, or ply, unless a rule lets you move again. Each move must be legal.",
        ),
        (
            true,
            "A move goes from its departure square to its arrival square. Unless its rule says otherwise, that square is \
             empty, or holds an enemy piece, which is captured.",
        ),
        (legs().any(|leg| leg.max > 1 && !leg.hops), "A slide keeps to one line, and passes only over empty squares."),
        (legs().any(|leg| leg.hops), "A hop passes one piece of either side, and otherwise only empty squares."),
        (legs().any(|leg| leg.direction[0].turns.contains(&Turn::Outward)), &*outward),
        (
            leaps && !is_hexagonal,
            "A leap of 1 by 2 goes one square along a rank or a file, and two at a right angle to that.",
        ),
        (
            leaps && is_hexagonal,
            "A leap of 1 by 2 goes two squares orthogonally, and one more after a turn by 60 degrees.",
        ),
        (uses.sight, "An open line has no piece between its two ends."),
        (
            effects().next().is_some(),
            "In a piece's rule, what follows \"if\" is judged before the move. What follows \"Then\" is done, in order, once the piece has \
             arrived and captured, and is judged on the board as it then stands.",
        ),
        (removes, "To remove an enemy piece is to capture it."),
        (
            has_check || uses.attacks || !model.threats.is_empty(),
            "A piece attacks a square if it could capture an enemy by arriving there, obeying all conditions of that move. It \
             does not matter whether that would leave its own side in check.",
        ),
        (
            model.bases.iter().any(|rule| rule.consequences.captures.is_some()),
            "A piece also attacks each square on which one of its moves would capture without arriving there.",
        ),
        (has_check && removes, "But a threat to remove a piece is no attack on it, and so gives no check."),
        (
            uses.pins,
            "A piece is pinned by an enemy if it alone stands between that enemy and an attack on its royal piece.",
        ),
        (
            model.rules.iter().any(|rule| rule.consequences.may_keep()),
            "A piece that goes to your hand becomes yours, as the kind that it was before any promotion.",
        ),
    ];
    points.into_iter().filter(|(is_needed, _)| *is_needed).map(|(_, point)| point.to_owned()).collect()
}

/// Which of the notions that need a word of explanation occur in a game's zones and conditions.
#[derive(Default)]
struct Uses {
    sight: bool,
    attacks: bool,
    pins: bool,
}

impl Visitor for Uses {
    fn condition(&mut self, condition: &Condition) {
        self.sight |= matches!(condition, Condition::Query(Query::Sees(..)));
    }

    fn zone(&mut self, zone: &Zone) {
        self.attacks |= matches!(zone, Zone::Relation(Relation::Attacked(..) | Relation::Attacking(..)));
        self.pins |= matches!(zone, Zone::Relation(Relation::Pinned(..)));
    }
}
