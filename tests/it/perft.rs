//! The published counts in `perft/`, on both back ends.

use qigen_runtime::{Leaves, Position};

use crate::support::{bundled, in_parallel};

/// The most leaves that each back end is asked for.
const BUDGETS: [u64; 2] = [200_000_000, 100_000];

#[test]
fn published_counts() {
    let table = std::fs::read_to_string("perft/published.txt").unwrap();
    let lines: Vec<&str> = table.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    in_parallel(&lines, |line| {
        let [name, fen, counts] = line.split("; ").collect::<Vec<_>>()[..] else { panic!("bad line: {line}") };
        let counts = (1..).zip(counts.split(' ')).filter(|&(_, count)| count != "-");
        let mut checked = 0;
        for (depth, count) in counts.map(|(depth, count)| (depth, count.parse::<u64>().unwrap())) {
            for (rules, _) in bundled(name).both().into_iter().zip(BUDGETS).filter(|&(_, budget)| count <= budget) {
                let position = if fen == "start" { rules.start() } else { Position::from_fen(rules, fen).unwrap() };
                assert_eq!(position.perft(depth, Leaves::Count), count, "{line} at depth {depth}, counting");
                assert_eq!(position.perft(depth, Leaves::List), count, "{line} at depth {depth}, listing");
                checked += 1;
            }
        }
        assert!(checked > 0, "every count is over the budget: {line}");
    });
}
