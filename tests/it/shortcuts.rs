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

/// The [`groups`] of a kind, of which there must be `N`.
#[track_caller]
fn exact_groups<'a, const N: usize>(plan: &'a Plan, kind: &str) -> [&'a Group; N] {
    let groups = groups(plan, kind);
    assert_eq!(groups.len(), N, "the groups of the {kind}");
    std::array::from_fn(|index| groups[index])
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
    let has_deferred_rule = |plan: &Plan| plan.actions.iter().any(|action| !action.deferred_rules.is_empty());

    let on_captures = plan(deferred_rules);
    assert!(has_deferred_rule(&on_captures));
    let [quiet_moves, captures] = exact_groups(&on_captures, "knight");
    assert_ne!(quiet_moves.validation.method, Method::Trial);
    assert_eq!(captures.validation.method, Method::Trial);

    let on_any_move = plan(&format!("{deferred_rules}\nfourth on move: if count(enemy pawn) = 4, removes target"));
    assert!(has_deferred_rule(&on_any_move));
    let [all_moves] = exact_groups(&on_any_move, "knight");
    assert_eq!(all_moves.validation.method, Method::Trial);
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
    let promoting = plan("piece rook { rise on move: to rank 8, becomes queen, optional }");
    let [ordinary_moves, promotions] = exact_groups(&promoting, "rook");
    assert_ne!(ordinary_moves.writing, Writing::OneByOne);
    assert_eq!(promotions.writing, Writing::OneByOne);

    let drop = "piece rook { drop: from supply }";
    let dropping = plan(drop);
    let [ordinary_moves, drops] = exact_groups(&dropping, "rook");
    assert_ne!(ordinary_moves.writing, Writing::OneByOne);
    assert_ne!(drops.writing, Writing::OneByOne);

    // Drops go one by one once a prohibition has them tried.
    let forbidding = plan(&format!("{drop}\nforbid crowding: drop and rook on a1"));
    let [ordinary_moves, drops] = exact_groups(&forbidding, "rook");
    assert_ne!(ordinary_moves.writing, Writing::OneByOne);
    assert_eq!(drops.writing, Writing::OneByOne);
}
