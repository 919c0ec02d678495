//! Moves and positions as XBoard writes them.

use anyhow::Result;
use qigen_records::renumbered;
use qigen_runtime::{Move, Position, Side, Square, SquareSet, Variant};

use super::pictures::Roles;

const PASS: &str = "@@@@";
/// On a board of just so many ranks, they count from 0.
const RANKS_FROM_ZERO: usize = 10;
/// The most squares on which a move may capture on its way.
const MAX_STOPS: usize = 2;

/// How the GUI sees one game.
#[derive(Clone, Copy)]
pub struct View {
    /// The ranks that it draws.
    pub ranks: usize,
    pub knowledge: Knowledge,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Knowledge {
    /// XBoard knows the rules by itself.
    BuiltIn,
    /// It knows what `setup` told it.
    Taught(Roles),
    /// The GUI draws no board, or cannot draw this one. Moves are plain coordinates.
    Blind,
}

impl View {
    /// A move's text. One that captures on its way has a leg for each stop, with commas between them.
    pub fn write(self, position: &Position<Variant>, mv: Move) -> String {
        let game = position.description();
        if self.knowledge != Knowledge::Blind && is_pass(position, mv) {
            return PASS.to_owned();
        }
        if self.knowledge == Knowledge::BuiltIn && game.shuffled_pieces().is_some() && is_castling(position, mv) {
            return castling_name(mv).to_owned();
        }
        let name = |square| game.grid().name(square);
        let text = match (self.knowledge, self.path(position, mv)) {
            (Knowledge::Taught(roles), _) if is_castling(position, mv) => castling(position, mv, roles),
            (_, Some(path)) if path.len() > 2 => {
                let legs: Vec<String> = path.windows(2).map(|leg| name(leg[0]) + &name(leg[1])).collect();
                legs.join(",") + &game.spelling(mv).suffix
            }
            _ => game.spell(mv),
        };
        renumbered(&text, -self.shift())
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

    pub fn read(self, position: &Position<Variant>, text: &str) -> Result<Move> {
        // `=` declines a promotion.
        let text = text.trim_end_matches('=');
        let parse = |text: &str| position.parse_move(&renumbered(text, self.shift()));
        let error = match parse(text) {
            Ok(mv) => return Ok(mv),
            Err(error) => error,
        };
        let moves = position.sorted_moves();
        let is_meant = |&mv: &Move| {
            text == castling_name(mv) && is_castling(position, mv)
                || text == PASS && is_pass(position, mv)
                || text == self.write(position, mv)
        };
        // XBoard passes on a move of two legs as if it were castling, unless the first leg captures. The first leg then
        // has the piece's whole move, and any letter is lost.
        let first_leg = text.split_once(',').map(|(first, _)| first);
        let is_garbled = |&mv: &Move| {
            let Some(path) = self.path(position, mv).filter(|path| path.len() > 2 || is_castling(position, mv)) else {
                return false;
            };
            let grid = position.description().grid();
            first_leg == Some(&renumbered(&(grid.name(path[0]) + &grid.name(path[path.len() - 1])), -self.shift()))
        };
        let garbled: Vec<Move> = moves.iter().copied().filter(is_garbled).collect();
        let only_garbled = if let [mv] = garbled[..] { Some(mv) } else { None };
        Ok(moves.into_iter().find(is_meant).or(only_garbled).ok_or(error)?)
    }

    /// The squares that the GUI moves the piece over: its origin, each on which it captures on its way, and its last.
    /// None if the GUI's board would be wrong after any such path.
    pub fn path(self, position: &Position<Variant>, mv: Move) -> Option<Vec<Square>> {
        let game = position.description();
        let (origin, target) = (mv.origin(), game.spelling(mv).target);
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
        if !has_left || !(changed & after.occupied()).is_empty() || changed.len() > MAX_STOPS {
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

    pub fn read_square(self, position: &Position<Variant>, text: &str) -> Option<Square> {
        position.description().grid().parse(&renumbered(text, self.shift()))
    }

    fn shift(self) -> i32 {
        i32::from(self.ranks == RANKS_FROM_ZERO)
    }
}

/// Reads a FEN of XBoard's, which leaves out the fields that it thinks a game has no use for, and may invent rights.
pub fn read_fen(variant: &Variant, fen: &str) -> Result<Position<Variant>> {
    let mut fields: Vec<&str> = fen.split_whitespace().collect();
    let is_number = |field: &&str| field.parse::<u32>().is_ok();
    // With only the two counters after the side to move, or with one field before them.
    while matches!(fields.len(), 4 | 5) && fields[fields.len() - 2..].iter().all(is_number) {
        fields.insert(fields.len() - 2, "-");
    }
    let error = match Position::from_fen(variant.clone(), &fields.join(" ")) {
        Ok(position) => return Ok(position),
        Err(error) => error,
    };
    if variant.description().data().stores.pairings.is_empty() && fields.len() >= 4 {
        fields[2..4].fill("-");
    }
    Ok(Position::from_fen(variant.clone(), &fields.join(" ")).map_err(|_| error)?)
}

/// Whether two positions look alike to a GUI, which knows nothing of marks and counters.
pub fn look_alike(a: &Position<Variant>, b: &Position<Variant>) -> bool {
    let (a, b) = (a.diagram(), b.diagram());
    a.cells == b.cells && a.extras.hands == b.extras.hands && a.turn == b.turn
}

pub fn is_pass(position: &Position<Variant>, mv: Move) -> bool {
    let may_be_one = mv.origin() == mv.target() && position.description().drops(mv).is_none();
    may_be_one && {
        let after = position.after(mv);
        after.diagram().cells == position.diagram().cells && after.neutrals() == position.neutrals()
    }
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
fn castling(position: &Position<Variant>, mv: Move, roles: Roles) -> String {
    let game = position.description();
    let grid = game.grid();
    let after = position.after(mv);
    let landing = |square| {
        let piece = position.piece_at(square)?;
        after.pieces(piece).filter(|landing| !position.pieces(piece).contains(landing)).first()
    };
    let is_king = position.piece_at(mv.origin()).map(|piece| piece.kind) == roles.king;
    let Some((own, partner)) = landing(mv.origin()).zip(landing(mv.target())) else { return game.spell(mv) };
    let own_leg = grid.name(mv.origin()) + &grid.name(own);
    if is_king && game.shuffled_pieces().is_some() {
        grid.name(mv.origin()) + &grid.name(mv.target())
    } else if is_king && grid.file(mv.origin()).abs_diff(grid.file(own)) > 1 {
        own_leg
    } else {
        format!("{own_leg},{}{}", grid.name(mv.target()), grid.name(partner))
    }
}

fn is_castling(position: &Position<Variant>, mv: Move) -> bool {
    position.description().action(mv).is_some_and(|action| action.castles)
}

/// A castling move's target is its partner's square.
fn castling_name(mv: Move) -> &'static str {
    if mv.target().index() > mv.origin().index() { "O-O" } else { "O-O-O" }
}
