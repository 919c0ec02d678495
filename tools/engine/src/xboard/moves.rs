//! Moves and positions as XBoard writes them.
//!
//! XBoard plays each move on a board of its own, and knows only how to carry one piece and take what it lands on. A
//! move that takes more is sent in *legs*, one to each victim and a last one to its end: `e4d5,d5e4` takes on d5 and
//! comes back.

use anyhow::Result;
use qigen_records::renumbered;
use qigen_runtime::{Description, Grid, Move, Position, Side, Square, SquareSet, Variant};

use super::roles::Roles;

const PASS: &str = "@@@@";
/// XBoard counts the ranks from 0 on a board of just so many, and from 1 on any other.
const RANKS_FROM_ZERO: usize = 10;
/// The most squares on which a move may capture on its way.
const MAX_STOPS: usize = 2;

/// How the GUI sees one game.
#[derive(Clone, Copy)]
pub struct View {
    /// The number of ranks that the GUI draws.
    pub ranks: usize,
    pub knowledge: Knowledge,
}

/// What the GUI knows of a game's rules.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Knowledge {
    /// XBoard knows the rules by itself.
    BuiltIn,
    /// XBoard knows what `setup` and `piece` have told it.
    Taught(Roles),
    /// The GUI draws no board, or cannot draw this one. Moves are plain coordinates.
    Blind,
}

impl View {
    /// The view of a GUI that knows nothing of this position's game.
    pub fn blind(position: &Position<Variant>) -> Self {
        Self { ranks: position.description().grid().ranks(), knowledge: Knowledge::Blind }
    }
    /// A move's text. One that captures on its way has a leg for each stop, with commas between them.
    pub fn write(self, position: &Position<Variant>, mv: Move) -> String {
        let game = position.description();
        if self.knowledge != Knowledge::Blind && is_pass(position, mv) {
            return PASS.to_owned();
        }
        if self.knowledge == Knowledge::BuiltIn && game.shuffled_pieces().is_some() && is_castling(position, mv) {
            return castling_name(mv).to_owned();
        }
        let text = if let Knowledge::Taught(roles) = self.knowledge
            && is_castling(position, mv)
        {
            taught_castling(position, mv, roles)
        } else if let Some(path) = self.path(position, mv).filter(|path| has_stops(path)) {
            let legs: Vec<String> = path.windows(2).map(|ends| leg(game.grid(), ends[0], ends[1])).collect();
            legs.join(",") + &game.spelling(mv).suffix
        } else {
            game.spell(mv)
        };
        renumbered(&text, -self.rank_offset())
    }

    /// A line of moves from a position.
    pub fn write_line(self, position: &Position<Variant>, line: &[Move]) -> String {
        let mut position = position.clone();
        let mut texts = Vec::new();
        for &mv in line {
            texts.push(self.write(&position, mv));
            position.play_unchecked(mv);
        }
        texts.join(" ")
    }

    /// The legal move that a text names. It is read as plain coordinates, or else as any of XBoard's own forms.
    pub fn read(self, position: &Position<Variant>, text: &str) -> Result<Move> {
        // `=` declines a promotion.
        let text = text.trim_end_matches('=');
        let error = match position.parse_move(&renumbered(text, self.rank_offset())) {
            Ok(mv) => return Ok(mv),
            Err(error) => error,
        };
        let moves = position.sorted_moves();
        let is_meant = |&mv: &Move| {
            text == castling_name(mv) && is_castling(position, mv)
                || text == PASS && is_pass(position, mv)
                || text == self.write(position, mv)
        };
        let meant = moves.iter().copied().find(is_meant);
        Ok(meant.or_else(|| self.read_garbled(position, &moves, text)).ok_or(error)?)
    }

    /// The one of the legal `moves` that XBoard would garble into this text, or `None` if there is not exactly one.
    ///
    /// XBoard passes on a move of two legs as if it were castling, unless the first leg captures. The first leg then
    /// has the piece's whole move, and any letter is lost.
    fn read_garbled(self, position: &Position<Variant>, moves: &[Move], text: &str) -> Option<Move> {
        let (first_leg, _) = text.split_once(',')?;
        let fits = |&mv: &Move| {
            let Some(path) = self.path(position, mv) else { return false };
            let (origin, last) = (path[0], path[path.len() - 1]);
            let whole_move = leg(position.description().grid(), origin, last);
            (has_stops(&path) || is_castling(position, mv)) && first_leg == renumbered(&whole_move, -self.rank_offset())
        };
        let fitting: Vec<Move> = moves.iter().copied().filter(fits).collect();
        if let [only] = fitting[..] { Some(only) } else { None }
    }

    /// The squares that the GUI moves the piece over: its origin, each on which it captures on its way, and its last.
    /// `None` means that the GUI's board would be wrong after any such path.
    pub fn path(self, position: &Position<Variant>, mv: Move) -> Option<Vec<Square>> {
        let game = position.description();
        let origin = mv.origin();
        let target = game.spelling(mv).target;
        let Knowledge::Taught(roles) = self.knowledge else { return Some(vec![origin, target]) };
        if is_castling(position, mv) || is_pass(position, mv) {
            return Some(vec![origin, target]);
        }
        let after = position.after(mv);
        // A piece that captures from afar is shown to go there and come back.
        let last = [target, origin].into_iter().find(|&square| after.side(position.turn()).contains(square))?;
        let changed = game
            .squares()
            .filter(|square| square != origin && square != last && position.piece_at(square) != after.piece_at(square));
        let has_left = origin == last || after.piece_at(origin).is_none();
        // A leg can empty a square, but cannot put anything there.
        let only_removes = (changed & after.occupied()).is_empty();
        if !has_left || !only_removes || changed.len() > MAX_STOPS {
            return None;
        }
        let mut stops: Vec<Square> = changed.into_iter().collect();
        if game.drops(mv).is_some() {
            return stops.is_empty().then(|| vec![origin, last]);
        }
        if is_en_passant(position, mv, changed, roles) {
            stops.clear();
        } else if origin == last && stops.is_empty() {
            // XBoard takes no move that stays put, so a piece that only changes steps aside and back.
            let empty = game.squares().filter(|square| !position.occupied().contains(square));
            stops.push(game.grid().nearest(origin, empty, position.turn())?);
        }
        Some([vec![origin], stops, vec![last]].concat())
    }

    /// The square that XBoard names so, or `None` if the board has none.
    pub fn read_square(self, position: &Position<Variant>, text: &str) -> Option<Square> {
        position.description().grid().parse(&renumbered(text, self.rank_offset()))
    }

    /// What to add to one of XBoard's ranks to get qigen's.
    fn rank_offset(self) -> i32 {
        i32::from(self.ranks == RANKS_FROM_ZERO)
    }
}

/// Reads a FEN of XBoard's, which leaves out the fields that it thinks a game has no use for, and may invent rights.
pub fn read_fen(variant: &Variant, fen: &str) -> Result<Position<Variant>> {
    let mut fields: Vec<&str> = fen.split_whitespace().collect();
    let is_number = |field: &&str| field.parse::<u32>().is_ok();
    // A FEN that ends in its two counters but has under six fields lacks the rights, the en passant square or both.
    while matches!(fields.len(), 4 | 5) && fields[fields.len() - 2..].iter().all(is_number) {
        fields.insert(fields.len() - 2, "-");
    }
    let error = match Position::from_fen(variant.clone(), &fields.join(" ")) {
        Ok(position) => return Ok(position),
        Err(error) => error,
    };
    // In a game without castling, a second try does without the rights and the en passant square.
    if !has_castling(variant.description()) && fields.len() >= 4 {
        fields[2..4].fill("-");
    }
    Ok(Position::from_fen(variant.clone(), &fields.join(" ")).map_err(|_| error)?)
}

/// Whether two positions look alike to a GUI, which knows nothing of marks and counters.
pub fn look_alike(a: &Position<Variant>, b: &Position<Variant>) -> bool {
    let [a, b] = [a, b].map(Position::diagram);
    a.cells == b.cells && a.extras.hands == b.extras.hands && a.turn == b.turn
}

/// Whether a legal move leaves the board as it is.
pub fn is_pass(position: &Position<Variant>, mv: Move) -> bool {
    if mv.origin() != mv.target() || position.description().drops(mv).is_some() {
        return false;
    }
    let after = position.after(mv);
    after.diagram().cells == position.diagram().cells && after.neutrals() == position.neutrals()
}

/// Whether a path of [`View::path`] has squares between its ends.
fn has_stops(path: &[Square]) -> bool {
    path.len() > 2
}

/// One leg of a move as text, such as `e4d5`.
fn leg(grid: Grid, from: Square, to: Square) -> String {
    grid.name(from) + &grid.name(to)
}

/// Whether XBoard by itself removes the one piece that a move takes off its target.
fn is_en_passant(position: &Position<Variant>, mv: Move, victims: SquareSet, roles: Roles) -> bool {
    let grid = position.description().grid();
    let is_pawn = |square| position.piece_at(square).is_some_and(|piece| roles.pawns.contains(piece.kind));
    let beside = grid.square(grid.file(mv.target()), grid.rank(mv.origin()));
    let is_in_upper_half = grid.rank(mv.origin()) >= grid.ranks() / 2;
    is_pawn(mv.origin())
        && is_in_upper_half == (position.turn() == Side::First)
        && position.piece_at(mv.target()).is_none()
        && beside.is_some_and(|victim| victims == SquareSet::single(victim) && is_pawn(victim))
}

/// Castling in a game that XBoard was taught. It moves the partner by itself if its king goes two files or more, or
/// onto the partner. Otherwise the partner's move is a second leg.
fn taught_castling(position: &Position<Variant>, mv: Move, roles: Roles) -> String {
    let game = position.description();
    let grid = game.grid();
    let after = position.after(mv);
    // Where the piece on a square ends up: on the one square that has such a piece now and had none before.
    let landing = |square| {
        let piece = position.piece_at(square)?;
        after.pieces(piece).filter(|landing| !position.pieces(piece).contains(landing)).first()
    };
    let is_king = position.piece_at(mv.origin()).map(|piece| piece.kind) == roles.king;
    let Some((own, partner)) = landing(mv.origin()).zip(landing(mv.target())) else { return game.spell(mv) };
    let own_leg = leg(grid, mv.origin(), own);
    if is_king && game.shuffled_pieces().is_some() {
        leg(grid, mv.origin(), mv.target())
    } else if is_king && grid.file(mv.origin()).abs_diff(grid.file(own)) > 1 {
        own_leg
    } else {
        format!("{own_leg},{}", leg(grid, mv.target(), partner))
    }
}

fn is_castling(position: &Position<Variant>, mv: Move) -> bool {
    position.description().action(mv).is_some_and(|action| action.castles)
}

/// `O-O` for castling towards the last file, and else `O-O-O`. A castling move's target is its partner's square.
fn castling_name(mv: Move) -> &'static str {
    if mv.target().index() > mv.origin().index() { "O-O" } else { "O-O-O" }
}

/// Whether a game has rights to castle, which its FENs then hold.
pub fn has_castling(game: &Description) -> bool {
    !game.data().stores.pairings.is_empty()
}
