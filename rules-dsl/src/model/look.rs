//! How a game's board and pieces are drawn. No rule depends on it.

use super::KindSet;
pub use crate::ast::Shape;

/// Red, green and blue.
pub type Colour = [u8; 3];

/// What a file's `look` says. Where it says nothing, the painter chooses.
#[derive(Clone, Debug)]
pub struct Look {
    /// The shape in which the pieces are drawn.
    pub shape: Shape,
    /// By side: the colour of its pieces.
    pub colours: [Option<Colour>; 2],
    /// By kind: a colour that outranks its side's.
    pub inks: Vec<Option<Colour>>,
    /// By kind: its size, as a share of the usual one.
    pub sizes: Vec<f64>,
    /// The kinds whose first points are marked on the board.
    pub marked: KindSet,
    /// What is written along a boundary, by its name.
    pub inscriptions: Vec<(String, String)>,
}

impl Look {
    /// The look of a game with so many kinds, whose file chooses nothing but the shape.
    pub(crate) fn plain(shape: Shape, kinds: usize) -> Self {
        Self {
            shape,
            colours: [None; 2],
            inks: vec![None; kinds],
            sizes: vec![1.0; kinds],
            marked: KindSet::EMPTY,
            inscriptions: Vec::new(),
        }
    }
}
