//! What a move does to a position. `Scene::play_on_copy` has the steps in their order, which is part of the language.

use qigen_rules_dsl::model::{Action, Condition, Counter, DeferredRule, Destination, Effect, KindSet, Zone};
use qigen_runtime::internal::{
    Coding, Label, Mark, Newcomer, PositionState, SCALE, SecondPiece, Source, Tag, burn, made_key, turn_key,
};
use qigen_runtime::{Move, Piece, Side, Square, SquareSet};

use crate::evaluate::Ends;
use crate::{Cells, Scene, cost};

/// A move under way.
struct Play<'a> {
    before: &'a Scene<'a>,
    /// The position as the move has made it so far.
    cells: Cells,
    action: &'a Action,
    /// Those of the action's deferred rules that hold.
    deferred_rules: Vec<&'a DeferredRule>,
    mv: Move,
    side: Side,
    /// The first enemy that it has taken, and whether that had changed its kind.
    victim: Option<(Piece, bool)>,
    /// Whether a `returns` has put the victim back, which happens at most once.
    is_victim_back: bool,
}

impl Scene<'_> {
    /// The position after a move.
    pub(crate) fn after(&self, mv: Move) -> Cells {
        self.play_on_copy(mv).cells
    }

    /// Whether a move's first action takes an enemy, on its target or elsewhere.
    pub(crate) fn is_capture(&self, mv: Move) -> bool {
        self.play_on_copy(self.coding().first(mv)).victim.is_some()
    }

    /// How this game's moves hold a second action.
    pub(crate) fn coding(&self) -> Coding {
        self.model.coding().expect("the checker has found room in a move")
    }

    /// The first action of a move.
    pub(crate) fn action(&self, mv: Move) -> &Action {
        &self.model.actions[self.coding().first(mv).action()]
    }

    /// The deferred `on` rules of a move whose conditions hold. They are judged before the move.
    pub fn deferred_rules(&self, mv: Move) -> Vec<&DeferredRule> {
        let side = self.cells.status.turn;
        let ends = Some((mv.origin(), mv.target()));
        let rules = self.action(mv).consequences.deferred_rules.iter();
        rules.filter(|rule| self.holds(&rule.condition, side, ends)).collect()
    }

    /// The position in which the piece on `origin` has stopped on `square`, and nothing else has happened.
    pub(crate) fn stopped_on(&self, origin: Square, square: Square) -> Cells {
        let mut cells = self.cells.clone();
        let piece = lift(&mut cells, origin);
        lift(&mut cells, square);
        cells.set(square, piece.map(|(piece, _)| piece));
        cells.status.memory = 0;
        pass_turn(&mut cells);
        cells
    }

    /// The position in which the side to move has done nothing, and so ended its turn.
    pub(crate) fn after_idle_turn(&self) -> Cells {
        let mut cells = self.cells.clone();
        end_turn_idly(&mut cells);
        cells
    }

    /// Plays a move on a copy of the position.
    fn play_on_copy(&self, mv: Move) -> Play<'_> {
        burn(cost::of_play(self.model));
        let action = self.action(mv);
        let side = self.cells.status.turn;
        let deferred_rules = self.deferred_rules(mv);
        let mut play = Play {
            before: self,
            cells: self.cells.clone(),
            action,
            deferred_rules,
            mv,
            side,
            victim: None,
            is_victim_back: false,
        };

        // The piece travels and captures. What it takes at a distance is chosen before it moves.
        let distant = action.consequences.captures.as_ref().map_or(SquareSet::EMPTY, |zone| play.squares(zone));
        play.travel();
        // The move is counted only now, since `pass_turn` tells a turn's first move by a count of 0.
        if self.model.has_long_turns {
            set_made(&mut play.cells, self.cells.status.made.saturating_add(1));
        }
        for square in distant & play.cells.side(!side) {
            play.take(square);
        }

        // Its own effects come first, then those of the deferred rules, and then the second action.
        play.apply(&action.consequences.effects);
        for deferred_rule in play.deferred_rules.clone() {
            play.apply(&deferred_rule.effects);
        }
        if let Some((second_piece, square)) = self.coding().second_action(mv) {
            play.put_second_piece(self.model.second_pieces[second_piece], square);
        }

        // The `after` rules come last, so that they can ask about this move and its clock.
        play.record();
        if self.model.clock.test != Condition::Always(false) && play.scene().holds(&self.model.clock.test, side, None) {
            play.cells.status.clock = 0;
        }
        for after in &self.model.afters {
            if play.scene().holds(&after.condition, side, Some((mv.origin(), mv.target()))) {
                play.apply(&after.effects);
            }
        }
        if play.cells.status.turn != side {
            set_made(&mut play.cells, 0);
        }
        play
    }
}

impl Play<'_> {
    /// The position as the move has left it so far.
    fn scene(&self) -> Scene<'_> {
        Scene::new(self.before.model, &self.cells)
    }

    /// Moves the piece and any partner, takes what it lands on, and passes the turn.
    fn travel(&mut self) {
        let action = self.action;
        let (origin, target) = (self.mv.origin(), self.mv.target());
        let mut is_changed = self.before.model.leaves_changed(action);
        if !action.drops {
            is_changed |= lift(&mut self.cells, origin).is_some_and(|(_, was_changed)| was_changed);
        } else if !action.consequences.is_supplied {
            self.spend(Piece::new(self.side, action.kind));
        }
        let [landing, partners_landing] = action
            .consequences
            .partner_move
            .map_or([target; 2], |partner_move| partner_move.landings(self.side, origin, target));
        if action.consequences.partner_move.is_none() {
            self.take(target);
        } else if let Some((partner, is_changed)) = lift(&mut self.cells, target) {
            self.put(partner, partners_landing, is_changed);
        }
        self.put(Piece::new(self.side, action.lands()), landing, is_changed);
        pass_turn(&mut self.cells);
    }

    /// Applies some effects in order. Each sees the board as the one before has left it.
    fn apply(&mut self, effects: &[Effect]) {
        effects.iter().for_each(|effect| self.apply_one(effect));
    }

    fn apply_one(&mut self, effect: &Effect) {
        let side = self.side;
        match effect {
            Effect::Removes(zone) => self.squares(zone).into_iter().for_each(|square| self.take(square)),
            Effect::Converts(zone) => self.convert(self.squares(zone) & self.cells.side(!side)),
            Effect::Gives(zone) => {
                // A royal piece is never given away, so that the enemy cannot pass its limit.
                self.convert(self.squares(zone) & self.cells.side(side) & !self.scene().royals(side))
            }
            Effect::Places(newcomer, zone) => {
                let squares = self.squares(zone).filter(|square| self.cells.is_empty(square));
                squares.into_iter().for_each(|square| self.place(*newcomer, square));
            }
            Effect::Sends(pieces, destination) => self.send(self.squares(pieces), destination),
            Effect::Returns(room) => self.bring_back(self.squares(room)),
            Effect::Marks(mark, zone) => {
                // A mark for one ply lies on a square. Any other needs a piece to bear it.
                let bears = |square| mark.sort == Mark::OnePly || self.cells.piece_at(square).is_some();
                let squares = self.squares(zone).filter(bears);
                *self.cells.extras.labelled_mut(*mark) |= squares;
            }
            Effect::Unmarks(mark, zone) => {
                let squares = self.squares(zone);
                *self.cells.extras.labelled_mut(*mark) &= !squares;
            }
            Effect::Sets(counter, number) => {
                let value = (self.scene().number(number, side, self.ends()) / SCALE).clamp(0, u16::MAX.into());
                let stored = match *counter {
                    Counter::PerSide(counter) => &mut self.cells.extras.counters[counter][side.index()],
                    Counter::Shared(counter) => &mut self.cells.extras.shared[counter],
                };
                *stored = value as u16;
            }
            Effect::MovesAgain => {
                let status = &mut self.cells.status;
                // This undoes `pass_turn`. A turn ends by itself when its count of moves is full.
                if status.made < u8::MAX {
                    status.key ^= turn_key(status.turn) ^ turn_key(side);
                    status.move_number -= u32::from(status.turn != side && side == Side::Second);
                    status.turn = side;
                }
            }
            Effect::ByVictim(cases) => {
                let is_for_it = |kinds: &KindSet| self.victim.is_some_and(|(victim, _)| kinds.contains(victim.kind));
                if let Some((_, effect)) = cases.iter().find(|(kinds, _)| is_for_it(kinds)) {
                    self.apply_one(effect);
                }
            }
        }
    }

    fn ends(&self) -> Ends {
        Some((self.mv.origin(), self.mv.target()))
    }

    /// A zone's squares, read for the mover on the board as it now stands.
    fn squares(&self, zone: &Zone) -> SquareSet {
        self.scene().zone(zone, self.side, self.ends())
    }

    /// Gives the pieces on some squares to the other side.
    fn convert(&mut self, squares: SquareSet) {
        for square in squares {
            if let Some((piece, is_changed)) = lift(&mut self.cells, square) {
                self.put(Piece::new(!piece.side, piece.kind), square, is_changed);
            }
        }
    }

    /// Sends each piece on `squares` to the nearest free square of its destination. One that finds none stays.
    ///
    /// A square that another of them has just left is not free, so that the order of the pieces matters less.
    fn send(&mut self, squares: SquareSet, destination: &Destination) {
        let board = &self.before.model.board;
        let before = self.cells.clone();
        let zone = if let Destination::Zone(room) = destination { self.squares(room) } else { SquareSet::EMPTY };
        for from in squares.filter(|square| !before.is_empty(square)) {
            let room = match destination {
                Destination::Zone(_) => zone,
                Destination::Step(map) => map.apply(self.side, SquareSet::single(from)),
            };
            let free = room.filter(|square| before.is_empty(square) && self.cells.is_empty(square));
            let Some(to) = board.grid.nearest(from, free, self.side) else { continue };
            let tag = Tag::neutral_on(&self.cells.extras.tags, from);
            match lift(&mut self.cells, from) {
                Some((piece, is_changed)) => self.put(piece, to, is_changed),
                None => self.place(Newcomer::Neutral(tag), to),
            }
        }
    }

    /// Puts the victim back on the empty square of `room` that is nearest to the target, if there is one.
    fn bring_back(&mut self, room: SquareSet) {
        if self.is_victim_back {
            return;
        }
        let model = self.before.model;
        let free = room.filter(|square| self.cells.is_empty(square));
        let Some((victim, is_changed)) = self.victim else { return };
        let Some(square) = model.board.grid.nearest(self.mv.target(), free, self.side) else { return };
        self.is_victim_back = true;
        self.put(victim, square, is_changed);
        // It cannot be both on the board and in the hand.
        if self.keeps_victims() {
            self.spend(Piece::new(self.side, model.in_hand(victim.kind, is_changed)));
        }
    }

    /// Whether this move's victims go to the mover's hand.
    fn keeps_victims(&self) -> bool {
        self.action.consequences.keeps || self.deferred_rules.iter().any(|deferred_rule| deferred_rule.keeps)
    }

    /// Plays the second action: takes a piece from where it comes from, and puts it on `square`.
    fn put_second_piece(&mut self, second_piece: SecondPiece, square: Square) {
        match (second_piece.source, second_piece.kind) {
            (Source::Hand, Some(kind)) => self.spend(Piece::new(self.side, kind)),
            (Source::Board, _) => {
                let standing = self.cells.extras.labelled(Label::neutral(second_piece.tag));
                standing.into_iter().for_each(|square| self.cells.extras.vacate(square));
            }
            (Source::Hand, None) | (Source::Supply, _) => {}
        }
        self.place(second_piece.newcomer(), square);
    }

    /// Takes one piece out of a hand.
    fn spend(&mut self, piece: Piece) {
        self.cells.set_hand(piece, self.cells.in_hand(piece).saturating_sub(1));
    }

    /// Puts a new piece, of either side or of neither, on a square.
    fn place(&mut self, newcomer: Newcomer, square: Square) {
        match newcomer {
            Newcomer::Own(kind) => self.put(Piece::new(self.side, kind), square, false),
            Newcomer::Enemy(kind) => self.put(Piece::new(!self.side, kind), square, false),
            Newcomer::Neutral(tag) => self.cells.extras.add_neutral(tag, square),
        }
    }

    /// Runs the clock, and sets what the position remembers of this move and of the position before.
    fn record(&mut self) {
        let model = self.before.model;
        let status = &mut self.cells.status;
        let resets_clock = self.action.resets_clock || self.victim.is_some() && model.clock.captures;
        status.clock = if resets_clock { 0 } else { status.clock.saturating_add(1) };
        status.memory = self.action.memory;
        for deferred_rule in &self.deferred_rules {
            status.memory |= model.memory.of_rules(&[deferred_rule.source]);
        }
        for (condition, bit) in &model.memory.entries {
            let bits = match condition {
                Condition::Captured => u32::from(self.victim.is_some()),
                Condition::Was(earlier) => Side::BOTH
                    .iter()
                    .map(|&side| u32::from(self.before.holds(earlier, side, None)) << side.index())
                    .sum(),
                // The action and the deferred rules have brought the bits of `Played`, and nothing else is remembered.
                Condition::Always(_)
                | Condition::Not(_)
                | Condition::And(_)
                | Condition::Or(_)
                | Condition::Any(_)
                | Condition::Compare(..)
                | Condition::ToMove(_)
                | Condition::Moved(_)
                | Condition::Played(_)
                | Condition::Query(_) => 0,
            };
            status.memory |= bits << bit;
        }
    }

    /// Empties a square. An enemy there is captured, and goes to the hand if the move keeps its victims.
    fn take(&mut self, square: Square) {
        let Some((victim, is_changed)) = lift(&mut self.cells, square) else { return };
        if victim.side == self.side {
            return;
        }
        self.victim.get_or_insert((victim, is_changed));
        if self.keeps_victims() {
            let prize = Piece::new(self.side, self.before.model.in_hand(victim.kind, is_changed));
            self.cells.set_hand(prize, self.cells.in_hand(prize).saturating_add(1));
        }
    }

    /// Puts a piece on an empty square. `is_changed` says that it was once of another kind.
    fn put(&mut self, piece: Piece, square: Square, is_changed: bool) {
        self.cells.set(square, Some(piece));
        if is_changed {
            self.cells.extras.marks[Mark::Changed as usize] |= SquareSet::single(square);
        }
    }
}

/// Empties a square. Returns its piece, and whether that had changed its kind.
fn lift(cells: &mut Cells, square: Square) -> Option<(Piece, bool)> {
    let found =
        cells.piece_at(square).map(|piece| (piece, cells.extras.marks[Mark::Changed as usize].contains(square)));
    cells.set(square, None);
    cells.extras.vacate(square);
    found
}

/// Sets how many moves the turn under way has had.
fn set_made(cells: &mut Cells, made: u8) {
    cells.status.key ^= made_key(cells.status.made) ^ made_key(made);
    cells.status.made = made;
}

/// Ends the turn with no move, as if the side to move had passed.
pub(crate) fn end_turn_idly(cells: &mut Cells) {
    cells.status.memory = 0;
    set_made(cells, 0);
    pass_turn(cells);
}

/// Gives the turn to the other side. `moves again` takes it back.
fn pass_turn(cells: &mut Cells) {
    // The marks of a turn's earlier moves are for the opponent to see.
    if cells.status.made == 0 {
        cells.extras.marks[Mark::OnePly as usize] = SquareSet::EMPTY;
        Tag::expire(&mut cells.extras.tags);
    }
    let status = &mut cells.status;
    status.move_number = status.move_number.saturating_add(u32::from(status.turn == Side::Second));
    status.key ^= turn_key(status.turn) ^ turn_key(!status.turn);
    status.mover = status.turn;
    status.turn = !status.turn;
}
