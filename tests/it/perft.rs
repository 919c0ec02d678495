//! The published counts in `perft/`, on each back end.

use qigen_runtime::{Leaves, Position, Variant};

use crate::support::{bundled, in_parallel};

/// The most leaves that each back end is asked for.
const GENERATED_LEAVES: u64 = 200_000_000;
const RUNNER_LEAVES: u64 = 5_000_000;
const INTERPRETER_LEAVES: u64 = 100_000;

#[test]
fn published_counts() {
    let table = std::fs::read_to_string("perft/published.txt").unwrap();
    let lines: Vec<&str> = table.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    in_parallel(&lines, |line| {
        let [name, fen, counts] = line.split("; ").collect::<Vec<_>>()[..] else { panic!("bad line: {line}") };
        let counts = (1..).zip(counts.split(' ')).filter(|&(_, count)| count != "-");
        let game = bundled(name);
        let budgets = [
            (game.generated.clone(), GENERATED_LEAVES),
            (Some(game.planned.clone()), RUNNER_LEAVES),
            (Some(Variant::new(game.interpreter.clone())), INTERPRETER_LEAVES),
        ];
        let mut checked = 0;
        for (depth, count) in counts.map(|(depth, count)| (depth, count.parse::<u64>().unwrap())) {
            for rules in budgets.iter().filter(|&&(_, budget)| count <= budget).filter_map(|(rules, _)| rules.clone()) {
                let position = if fen == "start" { rules.start() } else { Position::from_fen(rules, fen).unwrap() };
                assert_eq!(position.perft(depth, Leaves::Count), count, "{line} at depth {depth}, counting");
                assert_eq!(position.perft(depth, Leaves::List), count, "{line} at depth {depth}, listing");
                checked += 1;
            }
        }
        assert!(checked > 0, "every count is over the budget: {line}");
    });
}
