//! The planner's and the kernel's shortcuts: that each is taken where it may be, and only there. That they give the right
//! moves is for `differential.rs` to show.

use qigen_plan::{Group, Lookup, Method, Plan, Reach, Test, Writing};
use qigen_runtime::internal::{Bmi2, Portable};
use qigen_runtime::{Bits, Square};

use crate::support::{every_game, load, text};

/// The plan of chess with these statements added.
fn plan(statements: &str) -> Plan {
    Plan::new(load(&text(&format!("variant sample extends chess\nformat 2\n{statements}"))).model())
}

/// The groups of a plan's generator that list moves of this kind.
fn groups<'a>(plan: &'a Plan, kind: &str) -> Vec<&'a Group> {
    let kind = plan.description.kind(kind).unwrap();
    plan.generator.groups().filter(|group| group.members.iter().any(|member| member.kind == kind)).collect()
}

/// Asserts that multiplication, and PEXT if the processor has it, find the row of a lookup table that its masks
/// prescribe: the origin's first row, plus one bit for each square that its routes pass, set if that is occupied.
fn assert_packs<const N: usize>(lookup: &Lookup, rng: &mut fastrand::Rng) {
    let numbers: Vec<u64> =
        lookup.rows.masks.bytes().as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)).collect();
    // An origin has two numbers for each word of the board, of which the first is the mask.
    for (index, row) in numbers.chunks(2 * N).enumerate() {
        let origin = Square::new(index as u8);
        let passed = Bits::<N>::from_words(std::array::from_fn(|word| row[2 * word]));
        let first_row = row[1] as usize;
        // A full board makes the most stray bits.
        for occupied in [Bits::ALL, Bits::from_words(std::array::from_fn(|_| rng.u64(..)))] {
            let bits =
                passed.into_iter().enumerate().map(|(bit, square)| usize::from(occupied.contains(square)) << bit);
            let expected = first_row + bits.sum::<usize>();
            let rows = lookup.reader::<N>().rows;
            assert_eq!(rows.of(Portable, origin, occupied), expected, "{passed:?}");
            assert!(Bmi2::detect().is_none_or(|cpu| rows.of(cpu, origin, occupied) == expected), "{passed:?}");
        }
    }
}

#[test]
fn multiplication_packs_an_index_as_pext_does() {
    let mut rng = fastrand::Rng::with_seed(1);
    // How many lookups were tested on boards of one to four words. Between them, the chosen games have each width.
    let mut widths = [0; 4];
    let is_chosen =
        |name: &str| ["chess", "janggi", "glinski", "grant-acedrex", "menagerie", "lame-riders"].contains(&name);
    for game in every_game().into_iter().filter(|game| is_chosen(&game.name)) {
        let plan = Plan::new(game.interpreter.model());
        for part in plan.generator.groups().flat_map(|group| group.movement.iter()) {
            let Reach::Lookups(lookups) = &part.reach else { continue };
            let assert =
                [assert_packs::<1>, assert_packs::<2>, assert_packs::<3>, assert_packs::<4>][plan.sizes.words - 1];
            for lookup in lookups.iter().flat_map(|sided| sided.iter()) {
                assert(lookup, &mut rng);
            }
            widths[plan.sizes.words - 1] += 1;
        }
    }
    assert!(!widths.contains(&0), "{widths:?}");
}

#[test]
fn a_quiet_move_is_tried_only_if_a_deferred_rule_may_act_on_it() {
    // With so many `on` rules they are deferred, and do not split the moves into forms.
    let deferred_rules = "mark stained until moved
        first on capture: if count(enemy pawn) = 1, gives target
        second on capture: if count(enemy pawn) = 2, removes target
        third on capture: if count(enemy pawn) = 3, marks target as stained";
    // For each group of the knight's moves: whether they are played on a copy to be judged.
    let tried = |plan: &Plan| {
        assert!(plan.actions.iter().any(|action| !action.deferred_rules.is_empty()));
        groups(plan, "knight").iter().map(|group| group.validation.method == Method::Trial).collect::<Vec<bool>>()
    };
    // The quiet moves, and then the captures. Only captures are tried, until some rule acts on any move.
    assert_eq!(tried(&plan(deferred_rules)), [false, true]);
    let on_any_move = plan(&format!("{deferred_rules}\nfourth on move: if count(enemy pawn) = 4, removes target"));
    assert_eq!(tried(&on_any_move), [true]);
}

#[test]
fn a_removal_is_judged_by_masks_only_if_geometry_bounds_it_and_no_prohibition_may_hold() {
    let is_masked = |statements: &str| {
        let plan = plan(statements);
        groups(&plan, "knight").iter().any(|group| matches!(group.validation.method, Method::Removal { .. }))
    };
    let blast = "blast on capture: removes orthogonal of target";
    assert!(is_masked(blast));
    // The masks judge only moves that spare the king, so `no king` cannot hold after one. `no queen` can.
    assert!(is_masked(&format!("{blast}\nforbid suicide: capture and no king")));
    assert!(!is_masked(&format!("{blast}\nforbid waste: capture and no queen")));
    // Geometry does not bound the first, and the second does more than empty squares.
    assert!(!is_masked("blast on capture: removes enemy pawn"));
    assert!(!is_masked("blast on capture: removes orthogonal of target, gives diagonal of target"));
    // To work this out for every route would take longer than a plan may.
    let wide = (1..=5).map(|files| format!("({files},1) of (not target)")).collect::<Vec<_>>().join(" & ");
    assert!(!is_masked(&format!("blast on capture: removes {wide}")));
}

/// While a group's `retry_when` passes, an attack may be no check, so the moves that the masks refuse are tried. It is
/// always true if the move itself may change whether the king is royal.
#[test]
fn a_condition_on_royalty_is_asked_beforehand_only_if_the_move_cannot_change_it() {
    let always_retries = |condition: &str, kind: &str| {
        let plan = plan(&format!("piece king royal if {condition}"));
        groups(&plan, kind)[0].validation.retry_when.clone().unwrap() == Test::Always(true)
    };
    assert!(!always_retries("queen on rank 1", "knight"));
    assert!(always_retries("queen on rank 1", "queen"));
    assert!(always_retries("enemy queen", "knight"));
    assert!(always_retries("queen sees enemy queen orthogonal", "knight"));
}

#[test]
fn moves_that_are_mostly_few_are_written_one_by_one() {
    let are_one_by_one = |statements: &str| {
        let plan = plan(statements);
        groups(&plan, "rook").iter().map(|group| matches!(group.writing, Writing::OneByOne)).collect::<Vec<bool>>()
    };
    // The rook's ordinary moves, and then its promotions.
    assert_eq!(are_one_by_one("piece rook { rise on move: to rank 8, becomes queen, optional }"), [false, true]);
    // Its ordinary moves, and then its drops. Those go one by one once a prohibition has them tried.
    let drop = "piece rook { drop: from supply }";
    assert_eq!(are_one_by_one(drop), [false, false]);
    assert_eq!(are_one_by_one(&format!("{drop}\nforbid crowding: drop and rook on a1")), [false, true]);
}
