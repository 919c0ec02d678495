//! Directions: as single steps, and as the ways in which a line runs.

use std::ops::RangeInclusive;

use qigen_runtime::{Side, Square};
use qigen_text::enumeration;

use super::{English, Voice};
use crate::model::{Direction, Half, Stride, Turn, Vector, Way};

impl English<'_> {
    /// A direction as single steps: `one step forward or sideways`, `a leap of 1 by 2`.
    pub fn steps(&self, direction: &[Direction; 2]) -> String {
        self.each_stride(direction, |stride| match self.way(stride) {
            Some(way) => format!("one step {way}"),
            None => self.long_step(stride),
        })
    }

    /// A direction as the ways in which a line runs: `orthogonally`, `in strides of a leap of 1 by 2`.
    pub fn ways(&self, direction: &[Direction; 2]) -> String {
        self.each_stride(direction, |stride| {
            self.way(stride).unwrap_or_else(|| format!("in strides of {}", self.long_step(stride)))
        })
    }

    /// Cuts a direction into its parts, tells each with `tell`, and joins them with `or`.
    fn each_stride(&self, direction: &[Direction; 2], tell: impl Fn(&Part) -> String) -> String {
        let board = &self.model.board;
        let mirror = |direction: &Direction| board.orient_direction(direction, Side::Second);
        self.tell_per_side(direction, mirror, |direction| {
            let mut rest = direction.clone();
            let mut lines = self.take_lines(&mut rest);
            // A referee tells the squares as they are, but the directions as the side in question sees them.
            if self.voice == Voice::Referee(Side::Second) {
                rest.vectors = mirror(&rest).vectors;
                for part in &mut lines {
                    part.turn_round(board.rotated);
                }
            }
            let strides = board.strides(&rest).into_iter().map(Part::Stride).chain(lines);
            let texts: Vec<String> = strides.map(|stride| tell(&stride)).collect();
            if texts.is_empty() { "no step at all".to_owned() } else { texts.join(", or ") }
        })
    }

    /// Takes the tracks of each whole set of declared lines out of a direction, and returns those sets, so that they
    /// are told by name. A set is tried in all directions first, and then towards each half of the board.
    fn take_lines(&self, direction: &mut Direction) -> Vec<Part<'_>> {
        let mut found = Vec::new();
        // A direction of single steps has lost the bends of its lines.
        let is_stepwise = direction.tracks.iter().all(|track| track.len() == 2);
        for (name, lines) in &self.model.lines {
            let both_ways: Vec<Vec<Square>> =
                lines.iter().flat_map(|line| [line.clone(), line.iter().rev().copied().collect()]).collect();
            for half in [None].into_iter().chain(Half::ALL.map(Some)) {
                let allows = |from: &Square, to: &Square| {
                    half.is_none_or(|half| self.model.board.goes(half, self.model.board.vector(*from, *to)))
                };
                // A line is cut wherever its next step does not go towards the half.
                let runs = both_ways.iter().flat_map(|line| line.chunk_by(allows)).filter(|run| run.len() > 1);
                let tracks: Vec<&[Square]> =
                    if is_stepwise { runs.flat_map(|run| run.windows(2)).collect() } else { runs.collect() };
                let has_all = tracks.iter().all(|track| direction.tracks.iter().any(|known| known == track));
                if !tracks.is_empty() && has_all {
                    direction.tracks.retain(|known| !tracks.contains(&&known[..]));
                    found.push(Part::Lines(name, half));
                }
            }
        }
        found
    }

    /// How a part runs: `forward`, `along a1-b2`. `None` means that it does not go from one square to the next.
    fn way(&self, part: &Part) -> Option<String> {
        Some(match part {
            Part::Lines(name, None) => format!("along the {}", self.name(name)),
            Part::Lines(name, Some(half)) => format!("{} along the {}", half_words(*half), self.name(name)),
            Part::Stride(Stride::Straight { ways, distances }) if distances[..] == [1..=1] => adverbs(ways),
            Part::Stride(Stride::Track { squares, both_ways }) => {
                let names: Vec<String> = squares.iter().map(|&square| self.model.board.grid.name(square)).collect();
                format!("along {}{}", names.join("-"), if *both_ways { "" } else { " (that way only)" })
            }
            Part::Stride(Stride::Turn(Turn::Straight)) => "in the same direction".to_owned(),
            Part::Stride(Stride::Turn(Turn::Outward)) => "turning outward".to_owned(),
            Part::Stride(Stride::Turn(Turn::Across)) => "turning by a right angle".to_owned(),
            Part::Stride(_) => return None,
        })
    }

    /// One step of a part that has no [`way`](Self::way).
    fn long_step(&self, part: &Part) -> String {
        if let Part::Stride(stride) = part
            && let Some(words) = self.long_stride(stride)
        {
            return words;
        }
        self.way(part).unwrap_or_default()
    }

    /// A stride with its length: `exactly 2 squares forward`. A track and a turn have no length, and give `None`.
    fn long_stride(&self, stride: &Stride) -> Option<String> {
        let grid = self.model.board.grid;
        let longest = grid.files().max(grid.ranks()) as i32 - 1;
        Some(match stride {
            Stride::Straight { ways, distances } => {
                let distance = distance_words(distances, longest);
                format!("{distance} {} {}", if distances[..] == [1..=1] { "square" } else { "squares" }, adverbs(ways))
            }
            Stride::Leap { short, long, half } => {
                let half = half.map(|half| format!(" that goes {}", half_words(half))).unwrap_or_default();
                format!("a leap of {short} by {long}{half}")
            }
            Stride::Offset { vector: Vector { files, ranks, .. }, both_ways } => {
                let along = if *ranks > 0 { "forward" } else { "backward" };
                let across = match (both_ways, *files > 0) {
                    (true, _) => "sideways",
                    (false, true) => "right",
                    (false, false) => "left",
                };
                format!("a leap of {} {along} and {} {across}", ranks.abs(), files.abs())
            }
            Stride::Sum(parts) => {
                format!(
                    "a leap of {}",
                    enumeration(parts.iter().map(|(count, way)| format!("{count} {}", way.adverb)), "and")
                )
            }
            Stride::Climb { layers, along } => {
                let count = if layers.abs() == 1 { "one layer".to_owned() } else { format!("{} layers", layers.abs()) };
                let along = along.as_ref().and_then(|stride| self.long_stride(stride));
                let along = along.map(|stride| format!(" together with {stride}")).unwrap_or_default();
                format!("{count} {}{along}", if *layers > 0 { "up" } else { "down" })
            }
            Stride::Half(half) => format!("any leap that goes {}", half_words(*half)),
            Stride::Track { .. } | Stride::Turn(_) => return None,
        })
    }
}

/// A part of a direction: steps, or declared lines that are followed one way or all.
enum Part<'a> {
    Stride(Stride),
    Lines(&'a str, Option<Half>),
}

impl Part<'_> {
    /// Makes declared lines read as the second side sees them. Left and right change places only on a rotated board.
    fn turn_round(&mut self, is_rotated: bool) {
        if let Self::Lines(_, Some(half)) = self {
            *half = match (*half, is_rotated) {
                (Half::Advancing, _) => Half::Retreating,
                (Half::Retreating, _) => Half::Advancing,
                (Half::Leftward, true) => Half::Rightward,
                (Half::Rightward, true) => Half::Leftward,
                (sideways, false) => sideways,
            };
        }
    }
}

/// `exactly 2`, `1 to 3 or 5`. A run that reaches the `longest` distance on the board is told as having no end.
fn distance_words(distances: &[RangeInclusive<i32>], longest: i32) -> String {
    match distances {
        [run] if *run == (1..=longest) => "one or more".to_owned(),
        [run] if *run.end() == longest && run.start() < run.end() => format!("{} or more", run.start()),
        [run] if run.start() == run.end() => format!("exactly {}", run.start()),
        runs => {
            let words = |run: &RangeInclusive<i32>| match run.start() == run.end() {
                true => run.start().to_string(),
                false => format!("{} to {}", run.start(), run.end()),
            };
            enumeration(runs.iter().map(words), "or")
        }
    }
}

fn adverbs(ways: &[Way]) -> String {
    enumeration(ways.iter().map(|way| way.adverb.to_owned()), "or")
}

fn half_words(half: Half) -> &'static str {
    match half {
        Half::Advancing => "towards the far side",
        Half::Retreating => "towards the near side",
        Half::Leftward => "leftward",
        Half::Rightward => "rightward",
    }
}
