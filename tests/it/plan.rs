//! The planner's and the runner's bounds, and what the planner makes of rules that multiply.

use qigen_interpreter::within;
use qigen_loader::Backend;
use qigen_plan::Plan;
use qigen_runtime::internal::Diagram;
use qigen_runtime::{Leaves, Piece, Position, Side};

use crate::support::{BUNDLED, Backends, bundled, load, loader, text};

/// The plan of a whole rule file.
fn plan(rules: &str) -> Plan {
    Plan::new(load(&text(rules)).model())
}

#[test]
fn a_file_runs_from_its_plan() {
    let game = loader().load_text("sample.rules", "variant sample extends xiangqi").unwrap();
    assert_eq!(game.backend(), Backend::Plan);
    assert_eq!(game.variant().start().perft(3, Leaves::List), 79_666);
}

#[test]
fn planning_stops_at_any_bound_without_a_panic() {
    for name in ["janggi", "seirawan", "duck"] {
        let model = bundled(name).interpreter.model();
        for steps in (0..12).map(|power| 3_u64.pow(power)) {
            assert!(within(steps, || Plan::new(model)).is_none(), "{name}");
        }
    }
}

#[test]
fn the_runner_stops_at_any_bound_without_a_panic() {
    for game in BUNDLED.iter() {
        for steps in [0, 30, 300, 3000, 30_000] {
            assert_eq!(within(steps, || game.planned.start().perft(40, Leaves::List)), None, "{}", game.name);
        }
    }
}

#[test]
fn kinds_that_move_alike_share_one_group() {
    let pieces =
        |count: u8| (b'A'..).take(count.into()).map(|letter| format!("piece p{0} {0}' like knight\n", letter as char));
    let groups = |count| {
        plan(&format!("variant sample extends chess\n{}", String::from_iter(pieces(count)))).generator.groups().count()
    };
    assert_eq!(groups(20), groups(0));
}

/// The two `on` rules would split the king's move into four forms, but no target holds both a rook and a knight.
#[test]
fn forms_that_ask_for_two_victims_are_dropped() {
    let rules = "variant sample extends shatranj
        rook-taken on move: to enemy rook
        knight-taken on move: to enemy knight
        compel first: rook-taken
        compel second: knight-taken";
    let plan = plan(rules);
    let king = plan.description.kinds().find(|&kind| plan.description.data().kinds[kind.index()].royal).unwrap();
    let of_king = plan.generator.groups().filter(|group| group.members[0].kind == king);
    let parts: Vec<_> = of_king.flat_map(|group| group.movement.iter()).collect();
    assert_eq!(parts.len(), 3, "one for each victim, and one for the other moves");
    assert!(parts.iter().all(|part| part.filter.is_none() && part.guard.is_none()));
}

#[test]
fn a_diagram_with_too_many_cells_is_refused() {
    for rules in bundled("xiangqi").all() {
        let mut diagram = Diagram::empty(rules.description());
        let kinds: Vec<_> = rules.description().kinds().collect();
        diagram.cells = (0..256 * kinds.len()).map(|cell| Some(Piece::new(Side::First, kinds[cell / 256]))).collect();
        assert!(Position::from_diagram(rules.clone(), &diagram).is_err());
        // Even unchecked, it gives a state with one piece on each square.
        let state = qigen_runtime::Rules::arrange(&rules, &diagram);
        assert!(qigen_runtime::internal::PositionState::pieces(&state, Piece::new(Side::First, kinds[1])).is_empty());
    }
}

#[test]
fn the_runner_s_tables_are_freed_with_its_last_position() {
    let plan = Plan::new(bundled("xiangqi").interpreter.model());
    let table = plan.legality.dangers[0].near[0].clone();
    let position = qigen_runner::variant(plan).start();
    assert_eq!(position.count_moves(), 44);
    assert!(table.copies() > 1);
    drop(position);
    assert_eq!(table.copies(), 1);
}

#[test]
fn a_large_number_in_an_effect_burns_fuel() {
    // Each number is twice the next, so `n-0` counts the pieces 2,048 times.
    let doublings: String = (0..11).map(|n| format!("number n-{n} = n-{0} + n-{0}\n", n + 1)).collect();
    let rules = format!(
        "variant sample extends xiangqi\ncounter tally = 0 per side\n{doublings}number n-11 = count(piece)\n\
         keep after move: sets tally to n-0"
    );
    let game = Backends::new(load(&text(&rules)), None);
    let start = game.planned.start();
    let mv = start.parse_move("h3e3").unwrap();
    let can_play = |steps| within(steps, || start.clone().play_unchecked(mv)).is_some();
    assert!(!can_play(1_000) && can_play(100_000));
}
