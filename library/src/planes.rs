//! A position as a stack of boards of numbers, for a network's input.

use qigen_runtime::internal::{Label, Mark};
use qigen_runtime::{Description, Piece, Position, Rules, Side, SquareSet};

/// The layout of a game's positions as planes, each with a number for every square.
///
/// The planes are always seen from the first side, with the squares in the order of their indices. They come in this order,
/// and a game has only those that it needs:
///
/// | Name | Holds |
/// |---|---|
/// | `red cannon` | 1 where such a piece stands: each kind of the first side, and then each of the second |
/// | `duck`, `unmoved`, `changed` | 1 on each square of a neutral piece, a mark, or a piece that has `~` in a FEN |
/// | `red cannon in hand` | Everywhere, how many the side holds |
/// | `red checks-left`, `limit` | Everywhere, a side's counter or a shared one |
/// | `moves made` | Everywhere, the moves of the turn so far |
/// | `second side to move`, `halfmove clock` | Everywhere, 1 or 0; and the clock |
///
/// ```
/// let start = qigen_library::Ruleset::named("xiangqi")?.variant().start();
/// let planes = qigen_library::Planes::new(start.description());
/// assert_eq!(planes.shape(), [16, 10, 9]);
///
/// let soldiers = planes.names().position(|name| name == "red soldier").ok_or("no such plane")?;
/// assert_eq!(planes.of(&start).chunks(90).nth(soldiers).map(|plane| plane.iter().sum()), Some(5.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Planes {
    planes: Vec<(String, Plane)>,
    rows: usize,
    files: usize,
}

#[derive(Clone, Copy, Debug)]
enum Plane {
    Pieces(Piece),
    Labelled(Label),
    InHand(Piece),
    Counter { index: usize, side: Side },
    SharedCounter { index: usize },
    MovesMade,
    Turn,
    Clock,
}

/// What one plane holds in a position.
enum Content {
    OnesOn(SquareSet),
    Everywhere(f32),
}

impl Planes {
    /// The layout for a game.
    pub fn new(game: &Description) -> Self {
        let (data, grid) = (game.data(), game.grid());
        let stores = &data.stores;
        let pieces = || Side::BOTH.into_iter().flat_map(|side| game.kinds().map(move |kind| Piece::new(side, kind)));
        let name = |piece: Piece| format!("{} {}", game.side_name(piece.side), game.kind_name(piece.kind));

        let mut planes: Vec<(String, Plane)> = pieces().map(|piece| (name(piece), Plane::Pieces(piece))).collect();
        planes.extend(data.neutrals.iter().map(|it| (it.name.clone(), Plane::Labelled(Label::neutral(it.tag)))));
        planes.extend(stores.named_marks.iter().map(|mark| (mark.name.clone(), Plane::Labelled(mark.label))));
        if stores.marks[Mark::Changed as usize] {
            planes.push(("changed".to_owned(), Plane::Labelled(Label::CHANGED)));
        }
        if game.has_hands() {
            let first_faces = pieces().filter(|&piece| !game.letter(piece).starts_with('+'));
            planes.extend(first_faces.map(|piece| (format!("{} in hand", name(piece)), Plane::InHand(piece))));
        }
        for (index, counter) in game.counter_names().enumerate() {
            let own = |side| (format!("{} {counter}", game.side_name(side)), Plane::Counter { index, side });
            match index.checked_sub(stores.counters.len()) {
                None => planes.extend(Side::BOTH.map(own)),
                Some(index) => planes.push((counter.to_owned(), Plane::SharedCounter { index })),
            }
        }
        if stores.long_turns {
            planes.push(("moves made".to_owned(), Plane::MovesMade));
        }
        planes.push(("second side to move".to_owned(), Plane::Turn));
        planes.push(("halfmove clock".to_owned(), Plane::Clock));
        Self { planes, rows: grid.layers() * grid.ranks(), files: grid.files() }
    }

    /// Each plane's name.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.planes.iter().map(|(name, _)| &**name)
    }

    /// The planes, the ranks of all layers, and the files.
    pub fn shape(&self) -> [usize; 3] {
        [self.planes.len(), self.rows, self.files]
    }

    /// The numbers of a position, plane after plane.
    ///
    /// # Panics
    ///
    /// It may if the position is of another game.
    pub fn of<R: Rules>(&self, position: &Position<R>) -> Vec<f32> {
        let area = self.rows * self.files;
        let extras = position.diagram().extras;
        let mut numbers = vec![0.0; self.planes.len() * area];
        for (&(_, plane), numbers) in self.planes.iter().zip(numbers.chunks_mut(area)) {
            let content = match plane {
                Plane::Pieces(piece) => Content::OnesOn(position.pieces(piece)),
                Plane::Labelled(label) => Content::OnesOn(extras.labelled(label)),
                Plane::InHand(piece) => Content::Everywhere(position.in_hand(piece) as f32),
                Plane::Counter { index, side } => Content::Everywhere(extras.counters[index][side.index()].into()),
                Plane::SharedCounter { index } => Content::Everywhere(extras.shared[index].into()),
                Plane::MovesMade => Content::Everywhere(position.moves_made() as f32),
                Plane::Turn => Content::Everywhere(position.turn().index() as f32),
                Plane::Clock => Content::Everywhere(position.halfmove_clock() as f32),
            };
            match content {
                Content::OnesOn(squares) => squares.into_iter().for_each(|square| numbers[square.index()] = 1.0),
                Content::Everywhere(number) => numbers.fill(number),
            }
        }
        numbers
    }
}
