//! Where a generator puts its moves, so that one body of code both lists and counts them.
//!
//! A generator finds moves as sets of targets, and hands each set to a [`Sink`]. A [`Counter`] adds up the sizes of the
//! sets, and never builds a move. A [`Writer`] turns each set into moves, in the memory of a [`Buffer`].
//!
//! To write a set takes a loop over its squares, and the processor can seldom predict when that loop ends. So where the
//! planner expects many targets, the generator calls a method that writes a *blade* of eight moves at a time, with no
//! such branch (see `blade.rs`). On a processor without the instructions for that, those methods go one by one too.
//!
//! | The moves have in common | One by one | Eight at a time |
//! |---|---|---|
//! | Their origin, as a rook's do | [`PlainSink::add`] | [`Sink::add_fanned`] |
//! | Their step, as the pushes of all pawns do | [`Sink::add_shifted`] | [`Sink::add_crowd`] |
//!
//! A piece's *fan* is the list of all the moves that it could have from its square (see `fan.rs`). A *crowd* is a large
//! set of targets, each reached by the same step. The drops of one kind are a crowd whose step is 0, since a drop's
//! origin is its target. Each byte of a crowd's set gives one blade.
//!
//! A sink keeps whatever it is given, so a generator must not hand it a move twice. A pass needs care for that reason:
//! many pieces may be able to pass, and all those are one move. `pass.rs` picks the one that goes to the sink.

mod buffer;
mod counter;
mod pass;
mod writer;

use std::ops::Range;

pub use self::buffer::{Buffer, compel, continue_moves};
pub use self::counter::Counter;
pub use self::pass::Pass;
pub use self::writer::{Writer, room_for};
use super::cpu::Cpu;
use super::fan::Fans;
use crate::{Bits, Move, Square};

/// The part of a [`Sink`] that can be called through `dyn`, so that code which seldom runs is compiled once for all
/// sinks.
pub trait PlainSink<const N: usize> {
    /// Takes a move from `origin` to each target. `action` is the index that each of those moves holds.
    fn add(&mut self, origin: Square, targets: Bits<N>, action: u16);
}

/// A taker of moves, set by set, on a board of `N` words.
pub trait Sink<const N: usize>: PlainSink<N> {
    /// Takes a single move.
    fn add_move(&mut self, mv: Move);

    /// Takes a move from `origin` to each target. All the targets must be in the origin's fan.
    fn add_fanned(&mut self, cpu: impl Cpu, fans: Fans<N>, origin: Square, targets: Bits<N>, action: u16);

    /// Takes a move to each target, from the square whose index is `delta` lower.
    fn add_shifted(&mut self, delta: i32, targets: Bits<N>, action: u16);

    /// Takes the same moves as [`Sink::add_shifted`], and is quicker if they are many.
    ///
    /// All the targets must lie in the given `bytes` of the set, where byte `i` holds the squares from `8 * i` up.
    fn add_crowd(&mut self, cpu: impl Cpu, bytes: Range<usize>, delta: i32, targets: Bits<N>, action: u16);

    /// Lets a function that is not inlined add moves.
    ///
    /// That function gets a copy of this sink. If it got this one's address, the generator's other loops could no
    /// longer keep the sink in registers.
    fn lend(&mut self, work: impl FnOnce(&mut dyn PlainSink<N>));
}
