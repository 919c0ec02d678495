//! A piece's moves in Betza's notation, as XBoard's `piece` command takes them.
//!
//! XBoard forfeits an engine whose move it takes for illegal, and Betza cannot say all that a rule file can. So the text
//! errs in one direction only. It allows every move that the piece may ever have. And a capture that is not always
//! there is marked *tame*, which to XBoard gives no check. The engine itself refuses what is then wrongly allowed.

use std::collections::{BTreeMap, BTreeSet};

use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::{Condition, Path, Route, Rule};
use qigen_runtime::{Grid, Piece, Side, Square, SquareSet};

use super::pictures::Roles;

/// Files to the right and ranks forward, as the mover sees them.
type Vector = (i32, i32);

/// Two slides, of which the first may end on any piece. It stands for the far moves that have no letter.
const ANY_BENT_PATH: &str = "mpatQ";
/// A capture on a neighbouring square, and then a step onwards or back.
const TWO_STEPS: &str = "catKcabK";

/// How a move crosses the board.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Gait {
    /// So many equal steps, over empty squares. One step is a leap.
    Steps(i32),
    /// A leap that a piece on the first square of its way blocks, like that of xiangqi's horse.
    Lame,
    /// Along a line, over one piece.
    Hop,
    Other,
}

/// What a move may do on its target.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mode {
    Quiet,
    /// Quiet, and only from where the piece begins.
    Initial,
    EnPassant,
    /// A capture that gives check.
    Capture,
    Tame,
}

/// The origins from which a piece has one vector with one gait.
#[derive(Clone, Copy, Default)]
struct Origins {
    quiet: SquareSet,
    en_passant: SquareSet,
    captures: SquareSet,
    /// Those from which it could always take the royal piece.
    checks: SquareSet,
}

/// A letter of the notation, with what it needs besides directions and modes.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Atom {
    /// `n` for a lame leap, `p` for a hop, `o` to cross joined edges.
    manner: &'static str,
    /// Such as `N`, `R` or `W2`.
    letter: String,
    directions: usize,
}

/// One piece's moves.
pub struct Betza {
    /// Each atom with the directions in which it has a mode.
    terms: BTreeMap<(Atom, Mode), BTreeSet<&'static str>>,
    /// The terms that have no mode to merge.
    others: BTreeSet<String>,
    /// Whether the first file meets the last.
    wraps: bool,
}

struct Surveyor<'a> {
    model: &'a Model,
    grid: Grid,
    piece: Piece,
    roles: Roles,
}

impl Betza {
    pub fn new(model: &Model, piece: Piece, roles: Roles) -> Self {
        let surveyor = Surveyor { model, grid: model.board.grid, piece, roles };
        let mut betza = Self { terms: BTreeMap::new(), others: surveyor.castlings(), wraps: surveyor.wraps() };
        if model.strands_of(piece.kind).any(|rule| rule.consequences.via.is_some()) {
            betza.others.insert(TWO_STEPS.to_owned());
        }
        let mut moves = surveyor.moves();
        // Single steps come first, so each ray is begun before its farther squares are met.
        while let Some((gait, vector, mode)) = moves.pop_first() {
            match gait {
                Gait::Steps(1) => {
                    let is_next = |steps: &i32| moves.remove(&(Gait::Steps(*steps), times(vector, *steps), mode));
                    let range = (2..).take_while(is_next).last().unwrap_or(1);
                    let is_endless = range > 1 && surveyor.origins_with_room(times(vector, range + 1)).is_empty();
                    betza.add("", vector, if is_endless { 0 } else { range }, mode);
                }
                Gait::Steps(2) if matches!(vector, (-2 | 0 | 2, -2 | 0 | 2)) => betza.add("n", vector, 1, mode),
                Gait::Steps(steps) => betza.add("", (vector.0 / steps, vector.1 / steps), steps, mode.loosened()),
                Gait::Lame => betza.add("n", vector, 1, mode),
                Gait::Hop => betza.add("p", (vector.0.signum(), vector.1.signum()), 0, mode.loosened()),
                Gait::Other => betza.add("", vector, 1, mode.loosened()),
            }
        }
        betza
    }

    /// The letters alone, in order, by which a picture is chosen: `BN` for a bishop that is also a knight.
    pub fn outline(&self) -> String {
        let lasting = self.terms.keys().filter(|(_, mode)| *mode != Mode::Initial);
        let letters: BTreeSet<String> =
            lasting.map(|(atom, _)| atom.manner.replace(['n', 'o'], "") + &atom.letter).collect();
        letters.into_iter().collect()
    }

    pub fn text(&self) -> String {
        let mut terms = self.terms.clone();
        let mut text = String::new();
        while let Some(((atom, mode), mut directions)) = terms.pop_first() {
            // Where it both moves and captures, one term says so.
            for (other, prefix) in [(Mode::Capture, ""), (Mode::Tame, "t")].into_iter().filter(|_| mode == Mode::Quiet)
            {
                if let Some(captures) = terms.get_mut(&(atom.clone(), other)) {
                    let both = &directions & captures;
                    directions.retain(|direction| !both.contains(direction));
                    captures.retain(|direction| !both.contains(direction));
                    text += &atom.write("", &both, prefix);
                }
            }
            text += &match mode {
                Mode::Quiet => atom.write("", &directions, "m"),
                Mode::Initial => atom.write("i", &directions, "m"),
                Mode::EnPassant => atom.write("", &directions, "e"),
                Mode::Capture => atom.write("", &directions, "c"),
                Mode::Tame => atom.write("", &directions, "ct"),
            };
        }
        text.extend(self.others.iter().map(String::as_str));
        // The notation has no word for a piece that never moves.
        if text.is_empty() { "mW".to_owned() } else { text }
    }

    /// Adds so many steps by a vector, or with 0 any number.
    fn add(&mut self, manner: &'static str, step: Vector, range: i32, mode: Mode) {
        let Some(letter) = letter(step) else {
            // A move across joined edges is covered by the same move within them.
            self.others.extend((!self.wraps).then(|| ANY_BENT_PATH.to_owned()));
            return;
        };
        let letter = match (letter, range) {
            ('W', 0) => "R".to_owned(),
            ('F', 0) => "B".to_owned(),
            (letter, 1) => letter.to_string(),
            (letter, range) => format!("{letter}{range}"),
        };
        let is_oblique = step.0 != 0 && step.1 != 0 && step.0.abs() != step.1.abs();
        let manner = match (manner, self.wraps) {
            (_, false) => manner,
            ("p", true) => "po",
            (_, true) => "o",
        };
        let atom = Atom { manner, letter, directions: if is_oblique { 8 } else { 4 } };
        self.terms.entry((atom, mode)).or_default().insert(direction(step));
    }
}

impl Mode {
    /// The mode of a move that is described more widely than it is.
    fn loosened(self) -> Self {
        if self == Self::Capture { Self::Tame } else { self }
    }
}

impl Atom {
    /// XBoard reads the prefixes in this order only.
    fn write(&self, initial: &str, directions: &BTreeSet<&str>, mode: &str) -> String {
        let term = |direction: &str| format!("{initial}{direction}{mode}{}{}", self.manner, self.letter);
        if directions.len() == self.directions { term("") } else { directions.iter().map(|&one| term(one)).collect() }
    }
}

impl Surveyor<'_> {
    fn wraps(&self) -> bool {
        self.model.board.joined[0]
    }

    /// Whether a route needs a term. One across joined edges is covered by the term of a route within them.
    fn is_described(&self, route: &Route) -> bool {
        let squares = route.passed() | SquareSet::single(route.origin) | SquareSet::single(route.target);
        let touches = |file| squares.into_iter().any(|square| self.grid.file(square) == file);
        let crosses = self.wraps() && touches(0) && touches(self.grid.files() - 1) && self.gait(route) == Gait::Other;
        route.origin != route.target && !crosses
    }

    fn moves(&self) -> BTreeSet<(Gait, Vector, Mode)> {
        let is_pawn = self.roles.pawns.contains(self.piece.kind);
        let mut found: BTreeMap<(Gait, Vector), Origins> = BTreeMap::new();
        let travels =
            |rule: &&Rule| !matches!(rule.path, Path::Drop | Path::Stay) && rule.consequences.partner_move.is_none();
        for rule in self.model.strands_of(self.piece.kind).filter(travels) {
            let victims = rule.takes(self.model.all_kinds());
            let checks =
                self.roles.king.is_none_or(|king| victims.contains(king)) && rule.guard() == Condition::Always(true);
            for route in rule.routes[self.piece.side.index()].iter().filter(|route| self.is_described(route)) {
                let origins = found.entry((self.gait(route), self.vector(route.origin, route.target))).or_default();
                let origin = SquareSet::single(route.origin);
                if rule.is_quiet() && is_pawn && rule.consequences.removes() && victims.is_empty() {
                    origins.en_passant |= origin;
                } else if rule.is_quiet() {
                    origins.quiet |= origin;
                }
                if !victims.is_empty() {
                    origins.captures |= origin;
                    origins.checks |= if checks { origin } else { SquareSet::EMPTY };
                }
            }
        }
        let modes =
            |((gait, vector), origins)| self.modes(vector, origins).into_iter().map(move |mode| (gait, vector, mode));
        found.into_iter().flat_map(modes).collect()
    }

    fn modes(&self, vector: Vector, origins: Origins) -> Vec<Mode> {
        let mut modes = Vec::new();
        if !origins.quiet.is_empty() {
            let is_initial = origins.quiet.into_iter().all(|origin| self.is_home(origin));
            modes.push(if is_initial { Mode::Initial } else { Mode::Quiet });
        }
        if !origins.en_passant.is_empty() {
            modes.push(Mode::EnPassant);
        }
        if !origins.captures.is_empty() {
            let is_everywhere = !self.wraps() && origins.checks == self.origins_with_room(vector);
            modes.push(if is_everywhere { Mode::Capture } else { Mode::Tame });
        }
        modes
    }

    /// Whether XBoard will always take the piece on this square for one that has not moved. On the outer ranks it
    /// remembers that a piece has come back.
    fn is_home(&self, square: Square) -> bool {
        let is_inner = (1..self.grid.ranks() - 1).contains(&self.grid.rank(square));
        is_inner && !self.model.has_hands && self.model.diagram.cells[square.index()] == Some(self.piece)
    }

    /// `O2` moves the piece two files towards the corner, and the corner's piece to its other side.
    fn castlings(&self) -> BTreeSet<String> {
        let side = self.piece.side;
        let mut castlings = BTreeSet::new();
        for rule in self.model.strands_of(self.piece.kind) {
            let Some(partner_move) = rule.consequences.partner_move.filter(|partner_move| partner_move.castles())
            else {
                continue;
            };
            for route in rule.routes[side.index()].iter() {
                let [landing, _] = partner_move.landings(side, route.origin, route.target);
                let (files, _) = self.vector(route.origin, landing);
                if files != 0 && self.model.diagram.cells[route.origin.index()] == Some(self.piece) {
                    castlings.insert(format!("i{}O{}", direction((files, 0)), files.abs()));
                }
            }
        }
        castlings
    }

    fn gait(&self, route: &Route) -> Gait {
        let (x, y) = self.vector(route.origin, route.target);
        let is_line = x == 0 || y == 0 || x.abs() == y.abs();
        if !route.screens.is_empty() {
            let is_on_line = |square| {
                let (dx, dy) = self.vector(route.origin, square);
                dx * y == dy * x
            };
            let is_hop = is_line && !route.is_multi_hop && route.screens.into_iter().all(is_on_line);
            return if is_hop { Gait::Hop } else { Gait::Other };
        }
        let passed: BTreeSet<Vector> =
            route.clear.into_iter().map(|square| self.vector(route.origin, square)).collect();
        let steps = passed.len() as i32 + 1;
        let step = (x / steps, y / steps);
        if times(step, steps) == (x, y) && (1..steps).all(|count| passed.contains(&times(step, count))) {
            Gait::Steps(steps)
        } else if letter((x, y)) == Some('N') && passed == BTreeSet::from([(x / 2, y / 2)]) {
            Gait::Lame
        } else {
            Gait::Other
        }
    }

    /// XBoard turns the board round for the second side.
    fn vector(&self, from: Square, to: Square) -> Vector {
        let files = self.grid.file(to) as i32 - self.grid.file(from) as i32;
        let ranks = self.grid.rank(to) as i32 - self.grid.rank(from) as i32;
        times((files, ranks), self.forward())
    }

    fn forward(&self) -> i32 {
        if self.piece.side == Side::First { 1 } else { -1 }
    }

    /// The squares from which a vector ends on the board.
    fn origins_with_room(&self, vector: Vector) -> SquareSet {
        let (files, ranks) = times(vector, self.forward());
        let squares = self.model.board.squares;
        squares.filter(|origin| {
            let file = self.grid.file(origin).checked_add_signed(files as isize);
            let rank = self.grid.rank(origin).checked_add_signed(ranks as isize);
            let target = file.zip(rank).and_then(|(file, rank)| self.grid.square(file, rank));
            target.is_some_and(|target| squares.contains(target))
        })
    }
}

fn times((x, y): Vector, factor: i32) -> Vector {
    (x * factor, y * factor)
}

/// The letter of a leap, if it has one.
fn letter((x, y): Vector) -> Option<char> {
    Some(match (x.abs().min(y.abs()), x.abs().max(y.abs())) {
        (0, 1) => 'W',
        (1, 1) => 'F',
        (0, 2) => 'D',
        (1, 2) => 'N',
        (2, 2) => 'A',
        (0, 3) => 'H',
        (1, 3) => 'C',
        (2, 3) => 'Z',
        (3, 3) => 'G',
        _ => return None,
    })
}

/// The prefix for just this direction. For an oblique leap, its longer part is named last.
fn direction((x, y): Vector) -> &'static str {
    let is_steep = y.abs() > x.abs();
    match (x.signum(), y.signum(), is_steep) {
        (0, 1, _) => "f",
        (0, _, _) => "b",
        (1, 0, _) => "r",
        (_, 0, _) => "l",
        (1, 1, false) => "fr",
        (1, 1, true) => "rf",
        (1, _, false) => "br",
        (1, _, true) => "rb",
        (_, 1, false) => "fl",
        (_, 1, true) => "lf",
        (_, _, false) => "bl",
        (_, _, true) => "lb",
    }
}
