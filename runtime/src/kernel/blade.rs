//! Blades: eight possible moves, from which one vector shuffle picks the legal ones.
//!
//! A blade comes with a byte whose bit `i` says whether entry `i` is legal. That byte looks up a shuffle, which brings
//! the chosen entries to the front. All eight lanes are stored, and the list then grows by the number of bits in the
//! byte. So no branch depends on how many moves there are.
//!
//! ```text
//! the blade    a1b1  a1c1  a1d1  a1e1  a1a2  a1a3  a1a4  a1a5
//! chosen        1     1     0     0     1     0     0     0
//! stored       a1b1  a1c1  a1a2   ?     ?     ?     ?     ?      and the list grows by 3
//! ```

use super::bytes::Word;
use crate::{Move, Square};

/// The moves in a blade: as many as fill one vector of AVX2.
pub const WIDTH: usize = 8;

/// The two ends of each of [`WIDTH`] moves, as the low two bytes of a [`Move`].
pub type Blade = [Word; BLADE_WORDS];

/// The words that a blade takes in a table.
pub(super) const BLADE_WORDS: usize = WIDTH * size_of::<u16>() / size_of::<Word>();

/// The moves from each of the squares 0 to 7 to that same square. With a base added, it is any blade of a crowd.
pub(super) const STANDING: Blade = [[0, 0, 1, 1, 2, 2, 3, 3], [4, 4, 5, 5, 6, 6, 7, 7]];
const _: () = assert!(Move::new(Square::new(1), Square::new(1), 0).to_bits() == 0x0101);
