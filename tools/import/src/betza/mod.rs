//! Betza's notation for a piece's moves, as far as Fairy-Stockfish plays it as written.
//!
//! A text is a row of *words*. Each is a capital that names an atom, perhaps with small letters before it that modify
//! it, and a range after it. So `fmWfceF` is a pawn: forward (`f`) it moves (`m`) as a wazir (`W`), and forward it
//! captures (`c`), also en passant (`e`), as a fers (`F`).
//!
//! This module has what a text means, and `parse` reads it.

mod parse;

use std::collections::BTreeSet;

pub(crate) use self::parse::{is_atom, word_with_paired_directions};
use crate::squares::{Atom, Step};

/// The limit of a slide or a hop that may go on to the edge of the board. Betza writes it so too, as in `W0`.
pub(crate) const UNLIMITED: i32 = 0;

/// How a piece goes along a step. A limit counts the steps from the piece's own square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Movement {
    /// The step is repeated over empty squares, up to a limit.
    Slide(i32),
    /// The step is made once, whatever stands in its way.
    Leap,
    /// The step is made once, but a piece in its way blocks it, as it does xiangqi's horse.
    Lame,
    /// The step is repeated over exactly one piece, the screen, up to a limit.
    Hop(i32),
    /// A hop that ends just behind the screen.
    Grasshop,
}

/// What a move may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mode {
    Quiet,
    Capture,
    /// Quiet, and only from the squares of the double step.
    Initial,
}

/// One direction in which a piece moves, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Move {
    pub step: Step,
    pub movement: Movement,
}

/// All the moves of a piece. For each mode and step there is at most one leap, one slide and one hop.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Moves(BTreeSet<(Mode, Move)>);

impl Movement {
    /// Whether the step is made just once, lame or not.
    pub fn is_single_step(self) -> bool {
        matches!(self, Self::Leap | Self::Lame)
    }

    /// Whether the move needs a screen.
    pub fn is_hop(self) -> bool {
        matches!(self, Self::Hop(_) | Self::Grasshop)
    }
}

impl Move {
    pub fn leap(step: Step) -> Self {
        Self { step, movement: Movement::Leap }
    }
}

impl Moves {
    /// Returns the moves of one mode, in the order of their steps.
    pub fn of(&self, wanted: Mode) -> impl Iterator<Item = Move> + Clone {
        self.0.iter().filter(move |(mode, _)| *mode == wanted).map(|&(_, mv)| mv)
    }

    /// Returns the moves of every mode.
    pub fn all(&self) -> impl Iterator<Item = Move> {
        self.0.iter().map(|&(_, mv)| mv)
    }

    pub fn has(&self, mode: Mode, mv: Move) -> bool {
        self.0.contains(&(mode, mv))
    }

    /// Whether some quiet move goes along this step, with any movement.
    pub fn has_quiet_step(&self, step: Step) -> bool {
        self.of(Mode::Quiet).any(|mv| mv.step == step)
    }

    /// Returns the moves in one spelling for each meaning, so that `K` and `Q1` are equal, and so are `R` and `WR`.
    pub fn canonical(&self) -> Self {
        let mut moves = BTreeSet::new();
        for &(mode, mv) in &self.0 {
            let is_slide_of_one = mv.movement == Movement::Slide(1);
            moves.insert((mode, if is_slide_of_one { Move::leap(mv.step) } else { mv }));
        }
        for &(mode, mv) in &self.0 {
            if matches!(mv.movement, Movement::Slide(limit) if limit != 1) {
                moves.remove(&(mode, Move::leap(mv.step)));
            }
        }
        Self(moves)
    }

    /// Whether the moves are the same with left and right changed over.
    pub fn is_symmetric(&self) -> bool {
        self.0.iter().all(|&(mode, mv)| self.has(mode, Move { step: mv.step.mirrored(), ..mv }))
    }

    /// Returns a sort of line along which Fairy-Stockfish would not play these moves as they are written, if there is
    /// any.
    ///
    /// Fairy-Stockfish keeps one range for all that a piece does in one mode along a sort of line. So different riders
    /// there take on each other's directions and limits: `fRbpR` would slide and hop both forward and backward. That is
    /// harmless only if they have the same directions and limits already.
    fn mixed_up_line(&self) -> Option<Line> {
        let riders: Vec<Rider> = self.0.iter().filter_map(|&(mode, mv)| Rider::of(mode, mv)).collect();
        let has_match_in = |rider: &Rider, sort: RiderSort| riders.contains(&Rider { sort, ..*rider });
        let is_mixed_up = |rider: &&Rider| {
            let mut neighbours = riders.iter().filter(|other| other.mode == rider.mode && other.line == rider.line);
            neighbours.any(|other| other.sort != rider.sort && !has_match_in(rider, other.sort))
        };
        let first = riders.iter().filter(is_mixed_up).map(|rider| (rider.mode, rider.line)).min();
        first.map(|(_, line)| line)
    }
}

/// A move that other pieces can block, as Fairy-Stockfish keeps it.
#[derive(Clone, Copy, PartialEq)]
struct Rider {
    mode: Mode,
    line: Line,
    sort: RiderSort,
    step: Step,
    limit: i32,
}

#[derive(Clone, Copy, PartialEq)]
enum RiderSort {
    Slider,
    Hopper,
    Grasshopper,
    LameKnight,
}

/// A sort of line along which riders share their range.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Line {
    File,
    Rank,
    Knight,
    Diagonal,
}

impl Rider {
    /// Returns `None` for a plain leap, and for a move along a line that it can share with no other sort of rider.
    fn of(mode: Mode, Move { step, movement }: Move) -> Option<Self> {
        let line = Line::of(step)?;
        let (sort, limit) = match movement {
            Movement::Leap => return None,
            Movement::Slide(limit) => (RiderSort::Slider, limit),
            Movement::Lame if line == Line::Knight => (RiderSort::LameKnight, 1),
            // A lame leap along a line is a slide of two, and harmless beside a slide.
            Movement::Lame => (RiderSort::Slider, UNLIMITED),
            Movement::Hop(limit) => (RiderSort::Hopper, limit),
            Movement::Grasshop => (RiderSort::Grasshopper, UNLIMITED),
        };
        Some(Self { mode, line, sort, step, limit })
    }
}

impl Line {
    fn of(step: Step) -> Option<Self> {
        let atom = step.atom();
        if step.files == 0 {
            Some(Self::File)
        } else if step.ranks == 0 {
            Some(Self::Rank)
        } else if atom == Atom::KNIGHT {
            Some(Self::Knight)
        } else if atom.short == atom.long {
            Some(Self::Diagonal)
        } else {
            None
        }
    }

    /// Returns how a message says that a piece moves along such a line.
    fn adverb(self) -> &'static str {
        match self {
            Self::File => "along files",
            Self::Rank => "along ranks",
            Self::Knight => "as a knight",
            Self::Diagonal => "diagonally",
        }
    }
}
