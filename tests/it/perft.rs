//! The published perft counts in `perft/published.txt`, on each back end. That file's first line gives its format.
//!
//! Perft counts the leaves of the tree of legal moves to some depth, so one wrong move anywhere in it shows.

use qigen_runtime::{Leaves, Position, Variant};

use crate::support::{Backends, bundled, in_parallel};

/// The most leaves that each back end is asked for.
const GENERATED_LEAVES: u64 = 200_000_000;
const RUNNER_LEAVES: u64 = 5_000_000;
const INTERPRETER_LEAVES: u64 = 100_000;

/// The back ends of a game that are fast enough to count so many leaves.
fn backends_for(game: &Backends, leaves: u64) -> Vec<Variant> {
    let budgets = [
        (game.generated.clone(), GENERATED_LEAVES),
        (Some(game.planned.clone()), RUNNER_LEAVES),
        (Some(Variant::new(game.interpreter.clone())), INTERPRETER_LEAVES),
    ];
    budgets.into_iter().filter(|&(_, budget)| leaves <= budget).filter_map(|(rules, _)| rules).collect()
}

#[test]
fn published_counts() {
    let table = std::fs::read_to_string("perft/published.txt").unwrap();
    let lines: Vec<&str> = table.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    in_parallel(&lines, |line| {
        let [name, fen, counts] = line.split("; ").collect::<Vec<_>>()[..] else { panic!("bad line: {line}") };
        let mut checked = 0;
        for (depth, count) in (1..).zip(counts.split(' ')).filter(|&(_, count)| count != "-") {
            let count: u64 = count.parse().unwrap();
            for rules in backends_for(bundled(name), count) {
                let position = if fen == "start" { rules.start() } else { Position::from_fen(rules, fen).unwrap() };
                assert_eq!(position.perft(depth, Leaves::Count), count, "{line} at depth {depth}, counting");
                assert_eq!(position.perft(depth, Leaves::List), count, "{line} at depth {depth}, listing");
                checked += 1;
            }
        }
        assert!(checked > 0, "every count is over the budget: {line}");
    });
}
