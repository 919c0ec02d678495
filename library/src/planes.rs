//! A position as a stack of boards of numbers, for a network's input.

use qigen_runtime::internal::{Label, Mark};
use qigen_runtime::{Description, Piece, Position, Rules, Side, SquareSet};

/// The layout of a game's positions as planes, each with a number for every square.
///
/// The planes are always seen from the first side, with the squares in the order of their indices. They come in this
/// order, and a game has only those that it needs:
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
    /// Each plane with its name.
    planes: Vec<(String, Plane)>,
    /// The ranks of all layers.
    rows: usize,
    files: usize,
}

/// What a plane shows.
#[derive(Clone, Copy, Debug)]
enum Plane {
    Pieces(Piece),
    /// The squares of a neutral piece or of a mark.
    Labelled(Label),
    InHand(Piece),
    Counter {
        index: usize,
        side: Side,
    },
    SharedCounter {
        index: usize,
    },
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
        let grid = game.grid();
        let mut layout = Self { planes: Vec::new(), rows: grid.layers() * grid.ranks(), files: grid.files() };
        layout.add_board(game);
        layout.add_hands(game);
        layout.add_counters(game);
        if game.data().stores.long_turns {
            layout.add("moves made", Plane::MovesMade);
        }
        layout.add("second side to move", Plane::Turn);
        layout.add("halfmove clock", Plane::Clock);
        layout
    }

    /// Each plane's name.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.planes.iter().map(|(name, _)| &**name)
    }

    /// The numbers of planes, of ranks in all layers, and of files.
    pub fn shape(&self) -> [usize; 3] {
        [self.planes.len(), self.rows, self.files]
    }

    /// The numbers of a position, plane after plane.
    ///
    /// # Panics
    ///
    /// This may panic if the position is of another game.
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
                Content::OnesOn(squares) => {
                    for square in squares {
                        numbers[square.index()] = 1.0;
                    }
                }
                Content::Everywhere(number) => numbers.fill(number),
            }
        }
        numbers
    }

    fn add(&mut self, name: &str, plane: Plane) {
        self.planes.push((name.to_owned(), plane));
    }

    /// Adds the planes of all that stands on squares: the sides' pieces, the neutral ones, and the marks.
    fn add_board(&mut self, game: &Description) {
        let data = game.data();
        for piece in pieces(game) {
            self.add(&name_of(piece, game), Plane::Pieces(piece));
        }
        for neutral in &data.neutrals {
            self.add(&neutral.name, Plane::Labelled(Label::neutral(neutral.tag)));
        }
        for mark in &data.stores.named_marks {
            self.add(&mark.name, Plane::Labelled(mark.label));
        }
        if data.stores.marks[Mark::Changed as usize] {
            self.add("changed", Plane::Labelled(Label::CHANGED));
        }
    }

    fn add_hands(&mut self, game: &Description) {
        if !game.has_hands() {
            return;
        }
        // A piece whose letter has a `+` is turned over, and goes to a hand as its first face.
        for piece in pieces(game).filter(|&piece| !game.letter(piece).starts_with('+')) {
            self.add(&format!("{} in hand", name_of(piece, game)), Plane::InHand(piece));
        }
    }

    fn add_counters(&mut self, game: &Description) {
        // The names of the counters that each side has come before those of the shared ones.
        let sided_counters = game.data().stores.counters.len();
        for (index, name) in game.counter_names().enumerate() {
            if index >= sided_counters {
                self.add(name, Plane::SharedCounter { index: index - sided_counters });
                continue;
            }
            for side in Side::BOTH {
                self.add(&format!("{} {name}", game.side_name(side)), Plane::Counter { index, side });
            }
        }
    }
}

/// Returns each kind of the first side, and then each of the second.
fn pieces(game: &Description) -> impl Iterator<Item = Piece> {
    Side::BOTH.into_iter().flat_map(|side| game.kinds().map(move |kind| Piece::new(side, kind)))
}

/// Returns a name such as `red cannon`.
fn name_of(piece: Piece, game: &Description) -> String {
    format!("{} {}", game.side_name(piece.side), game.kind_name(piece.kind))
}
