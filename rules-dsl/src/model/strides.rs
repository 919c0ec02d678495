//! A direction, cut into the few parts by which a person would name it.
//!
//! The model keeps a direction as a bare set of steps. To put it into words, or back into a rule file, it is cut into
//! [`Stride`]s: the twelve steps of a wazir-knight become "orthogonal" and "(1,2)".
//!
//! The cut is greedy, and takes the largest parts first, one layer at a time:
//!
//! 1. each [`Half`] of which the direction has every step;
//! 2. the orthogonal and diagonal steps, grouped by the distances that they go, and named by the largest [`Way`]s;
//! 3. the other leaps: with all their reflections if possible, then with half of them, and else alone.
//!
//! A snapshot of format 2 is written from these parts, so the same direction must always give the same ones, in the
//! same order.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::RangeInclusive;

use qigen_runtime::{Square, SquareSet};

use super::{Board, Direction, Map, Turn, Vector};

/// A part of a direction that has a short name, such as "2 or 3 squares diagonally" or "a (1,2) leap forward".
pub enum Stride {
    /// Steps along each of the `ways`, at each of the `distances`.
    Straight { ways: Vec<Way>, distances: Vec<RangeInclusive<i32>> },
    /// The reflections of the leap `(short, long)`: those in one `half`, or with `None` all of them.
    Leap { short: i32, long: i32, half: Option<Half> },
    /// One step, and its mirror image too if it goes `both_ways`.
    Offset { vector: Vector, both_ways: bool },
    /// One leap on hexagons: so many steps each way.
    Sum(Vec<(i32, Way)>),
    /// A step so many `layers` up: straight up, or together with the stride `along`.
    Climb { layers: i32, along: Option<Box<Stride>> },
    /// Every step that goes at all that way.
    Half(Half),
    /// Along some squares, and back too if it goes `both_ways`.
    Track { squares: Vec<Square>, both_ways: bool },
    /// A turn from the last step of the leg before.
    Turn(Turn),
}

/// A set of single steps that has a name, such as `diagonal`.
#[derive(Clone, Copy)]
pub struct Way {
    /// How a rule file writes it.
    pub formula: &'static str,
    /// How English says it.
    pub adverb: &'static str,
    steps: &'static [Step],
}

/// A single step, as files and ranks. On hexagons the second number counts rows.
type Step = (i32, i32);

/// The ways on a board of squares. Larger ones come first, so that they are preferred.
const WAYS: [Way; 14] = [
    Way { formula: "orthogonal", adverb: "orthogonally", steps: &[(0, 1), (0, -1), (-1, 0), (1, 0)] },
    Way { formula: "diagonal", adverb: "diagonally", steps: &[(-1, 1), (1, 1), (-1, -1), (1, -1)] },
    Way { formula: "vertical", adverb: "vertically", steps: &[(0, 1), (0, -1)] },
    Way { formula: "sideways", adverb: "sideways", steps: &[(-1, 0), (1, 0)] },
    Way { formula: "(diagonal & advancing)", adverb: "diagonally forward", steps: &[(-1, 1), (1, 1)] },
    Way { formula: "(diagonal & retreating)", adverb: "diagonally backward", steps: &[(-1, -1), (1, -1)] },
    Way { formula: "forward", adverb: "forward", steps: &[(0, 1)] },
    Way { formula: "backward", adverb: "backward", steps: &[(0, -1)] },
    Way { formula: "left", adverb: "left", steps: &[(-1, 0)] },
    Way { formula: "right", adverb: "right", steps: &[(1, 0)] },
    Way { formula: "(forward + left)", adverb: "diagonally forward-left", steps: &[(-1, 1)] },
    Way { formula: "(forward + right)", adverb: "diagonally forward-right", steps: &[(1, 1)] },
    Way { formula: "(backward + left)", adverb: "diagonally backward-left", steps: &[(-1, -1)] },
    Way { formula: "(backward + right)", adverb: "diagonally backward-right", steps: &[(1, -1)] },
];

/// The ways on hexagons, larger ones first. The last [`HEXAGON_EDGES`] are the steps through the edges, clockwise.
const HEXAGON_WAYS: [Way; 18] = [
    Way { formula: "orthogonal", adverb: "orthogonally", steps: &[(0, 1), (1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1)] },
    Way { formula: "diagonal", adverb: "diagonally", steps: &[(1, 1), (2, -1), (1, -2), (-1, -1), (-2, 1), (-1, 2)] },
    Way { formula: "vertical", adverb: "vertically", steps: &[(0, 1), (0, -1)] },
    Way { formula: "sideways", adverb: "sideways", steps: &[(2, -1), (-2, 1)] },
    Way { formula: "(diagonal & advancing)", adverb: "diagonally forward", steps: &[(1, 1), (-1, 2)] },
    Way { formula: "(diagonal & retreating)", adverb: "diagonally backward", steps: &[(1, -2), (-1, -1)] },
    Way { formula: "left", adverb: "left", steps: &[(-2, 1)] },
    Way { formula: "right", adverb: "right", steps: &[(2, -1)] },
    Way { formula: "(diagonal & advancing & leftward)", adverb: "diagonally forward-left", steps: &[(-1, 2)] },
    Way { formula: "(diagonal & advancing & rightward)", adverb: "diagonally forward-right", steps: &[(1, 1)] },
    Way { formula: "(diagonal & retreating & leftward)", adverb: "diagonally backward-left", steps: &[(-1, -1)] },
    Way { formula: "(diagonal & retreating & rightward)", adverb: "diagonally backward-right", steps: &[(1, -2)] },
    Way { formula: "forward", adverb: "forward", steps: &[(0, 1)] },
    Way { formula: "(orthogonal & advancing & rightward)", adverb: "forward-right", steps: &[(1, 0)] },
    Way { formula: "(orthogonal & retreating & rightward)", adverb: "backward-right", steps: &[(1, -1)] },
    Way { formula: "backward", adverb: "backward", steps: &[(0, -1)] },
    Way { formula: "(orthogonal & retreating & leftward)", adverb: "backward-left", steps: &[(-1, 0)] },
    Way { formula: "(orthogonal & advancing & leftward)", adverb: "forward-left", steps: &[(-1, 1)] },
];
const HEXAGON_EDGES: usize = 6;

/// All the steps that go at all one way, however far they go another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Half {
    Advancing,
    Retreating,
    Leftward,
    Rightward,
}

/// The fewest steps that are named as a [`Half`]. On a board so small that a half has fewer, they are clearer one by
/// one.
const MIN_STEPS_OF_HALF: usize = 20;

impl Half {
    pub const ALL: [Self; 4] = [Self::Advancing, Self::Retreating, Self::Leftward, Self::Rightward];
}

impl Board {
    /// Whether a vector goes at all that way.
    pub fn goes(&self, half: Half, vector: Vector) -> bool {
        match half {
            Half::Advancing => self.rise(vector) > 0,
            Half::Retreating => self.rise(vector) < 0,
            Half::Leftward => vector.files < 0,
            Half::Rightward => vector.files > 0,
        }
    }

    /// The steps of a direction that fit on this board, cut into strides.
    pub fn strides(&self, direction: &Direction) -> Vec<Stride> {
        let steps_across = |layers: i32| {
            let vectors = direction.vectors.iter().filter(|vector| vector.layers == layers);
            vectors.map(|vector| Vector::new(vector.files, vector.ranks)).collect::<BTreeSet<Vector>>()
        };
        let mut strides = self.flat_strides(steps_across(0));
        let top = self.grid.layers() as i32 - 1;
        for layers in (-top..=top).rev().filter(|&layers| layers != 0) {
            let mut steps = steps_across(layers);
            let goes_plumb = steps.remove(&Vector::new(0, 0));
            if goes_plumb {
                strides.push(Stride::Climb { layers, along: None });
            }
            for stride in self.flat_strides(steps) {
                strides.push(Stride::Climb { layers, along: Some(Box::new(stride)) });
            }
        }
        for track in &direction.tracks {
            let back: Vec<Square> = track.iter().rev().copied().collect();
            let both_ways = direction.tracks.binary_search(&back).is_ok();
            // A track and its reverse are one stride, which the lesser of them gives.
            if !both_ways || *track < back {
                strides.push(Stride::Track { squares: track.clone(), both_ways });
            }
        }
        strides.extend(direction.turns.iter().copied().map(Stride::Turn));
        strides
    }

    /// The strides of some steps that stay in their layer.
    fn flat_strides(&self, mut all: BTreeSet<Vector>) -> Vec<Stride> {
        let [files_joined, ranks_joined] = self.joined;
        // Drop the steps that are longer than the board. But a step may go all the way round a joined board, and on.
        all.retain(|vector| {
            (files_joined || vector.files.abs() < self.grid.files() as i32)
                && (ranks_joined || vector.ranks.abs() < self.grid.ranks() as i32)
        });
        let mut strides = Vec::new();
        let mut unnamed = all.clone();
        for half in Half::ALL {
            // Halves overlap, so one may include steps that an earlier one has named, as long as it names some more.
            let steps = self.steps_of_half(half);
            if steps.len() >= MIN_STEPS_OF_HALF
                && steps.iter().all(|step| all.contains(step))
                && steps.iter().any(|step| unnamed.contains(step))
            {
                unnamed.retain(|&vector| !self.goes(half, vector));
                strides.push(Stride::Half(half));
            }
        }
        let is_straight = |vector: &Vector| {
            let (step, _) = vector.shortest_step();
            self.ways().iter().any(|way| way.steps.contains(&(step.files, step.ranks)))
        };
        let (straight, oblique): (BTreeSet<Vector>, BTreeSet<Vector>) = unnamed.into_iter().partition(is_straight);
        strides.extend(self.straight_strides(&straight));
        strides.extend(self.oblique_strides(oblique));
        strides
    }

    /// Every step within one layer that fits on the board, and goes at all that way.
    fn steps_of_half(&self, half: Half) -> Vec<Vector> {
        let files = self.grid.files() as i32;
        let ranks = self.grid.ranks() as i32;
        let every = (1 - files..files).flat_map(|x| (1 - ranks..ranks).map(move |y| Vector::new(x, y)));
        every.filter(|&vector| self.goes(half, vector)).collect()
    }

    fn ways(&self) -> &'static [Way] {
        if self.grid.is_hexagonal() { &HEXAGON_WAYS } else { &WAYS }
    }

    /// The strides of steps along orthogonals and diagonals. The ways that go the same distances are one stride.
    fn straight_strides(&self, vectors: &BTreeSet<Vector>) -> Vec<Stride> {
        let mut distances_by_step: BTreeMap<Step, BTreeSet<i32>> = BTreeMap::new();
        for (step, distance) in vectors.iter().map(|vector| vector.shortest_step()) {
            distances_by_step.entry((step.files, step.ranks)).or_default().insert(distance);
        }
        let mut steps_by_distances: BTreeMap<Vec<i32>, Vec<Step>> = BTreeMap::new();
        for (step, distances) in distances_by_step {
            steps_by_distances.entry(Vec::from_iter(distances)).or_default().push(step);
        }
        let mut strides = Vec::new();
        for (distances, steps) in steps_by_distances {
            let runs = distances.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..=run[run.len() - 1]);
            strides.push(Stride::Straight { ways: self.ways_of(steps), distances: runs.collect() });
        }
        strides
    }

    /// The ways that make up some single steps, the largest first.
    fn ways_of(&self, mut unnamed: Vec<Step>) -> Vec<Way> {
        let mut ways = Vec::new();
        for way in self.ways() {
            if way.steps.iter().all(|step| unnamed.contains(step)) {
                unnamed.retain(|step| !way.steps.contains(step));
                ways.push(*way);
            }
        }
        ways
    }

    /// The strides of leaps that are along no orthogonal or diagonal, such as a knight's.
    fn oblique_strides(&self, mut unnamed: BTreeSet<Vector>) -> Vec<Stride> {
        let mut strides = Vec::new();
        while let Some(&vector) = unnamed.last() {
            let reflections = self.reflections(vector);
            let reflections_in = |half: Option<Half>| {
                reflections.iter().filter(move |&&step| half.is_none_or(|half| self.goes(half, step)))
            };
            // Try all the reflections, which `None` stands for, and then those in each half that has this leap.
            let halves = Half::ALL.into_iter().filter(|&half| self.goes(half, vector)).map(Some);
            let is_complete = |&half: &Option<Half>| reflections_in(half).all(|step| unnamed.contains(step));
            if let Some(half) = [None].into_iter().chain(halves).find(is_complete) {
                for step in reflections_in(half) {
                    unnamed.remove(step);
                }
                let plainest =
                    reflections.iter().find(|step| 0 < step.files && step.files < step.ranks).unwrap_or(&vector);
                strides.push(Stride::Leap { short: plainest.files, long: plainest.ranks, half });
                continue;
            }
            unnamed.remove(&vector);
            if self.grid.is_hexagonal() {
                strides.push(Stride::Sum(edge_steps(vector)));
            } else {
                let both_ways = unnamed.remove(&Vector::new(-vector.files, vector.ranks));
                strides.push(Stride::Offset { vector, both_ways });
            }
        }
        strides
    }
}

/// A leap on hexagons, as so many steps through one edge and so many through the next.
fn edge_steps(leap: Vector) -> Vec<(i32, Way)> {
    let edges = &HEXAGON_WAYS[HEXAGON_WAYS.len() - HEXAGON_EDGES..];
    let counts = |index: usize| {
        let first = edges[index];
        let next = edges[(index + 1) % HEXAGON_EDGES];
        // The two steps span one hexagon, so each count is a cross product.
        let cross = |(files, rows): Step| leap.ranks * files - leap.files * rows;
        vec![(cross(next.steps[0]), first), (-cross(first.steps[0]), next)]
    };
    // The leap lies between the two edges for which both counts are positive.
    (0..HEXAGON_EDGES).map(counts).find(|parts| parts.iter().all(|&(count, _)| count > 0)).unwrap_or_default()
}

impl Map {
    /// By side: the direction in which the map takes one step. A step that only some squares have is a track of two
    /// squares.
    pub fn direction(&self, board: &Board) -> &[Direction; 2] {
        self.direction.get_or_init(|| self.images.each_ref().map(|images| direction_of(board, images)))
    }
}

/// The direction in which one step leads from each square to just its `images`.
fn direction_of(board: &Board, images: &[SquareSet]) -> Direction {
    let has_step = |from: Square, vector| board.step(from, vector).is_none_or(|to| images[from.index()].contains(to));
    // For each vector met so far: whether every square from which it stays on the board has that step.
    let mut known: HashMap<Vector, bool> = HashMap::new();
    let mut direction = Direction::default();
    for from in board.squares {
        for to in images[from.index()] {
            let vector = board.vector(from, to);
            let is_everywhere = *known.entry(vector).or_insert_with(|| {
                let is_everywhere = board.squares.into_iter().all(|square| has_step(square, vector));
                if is_everywhere {
                    direction.vectors.push(vector);
                }
                is_everywhere
            });
            if !is_everywhere {
                direction.tracks.push(vec![from, to]);
            }
        }
    }
    direction.normalised()
}
