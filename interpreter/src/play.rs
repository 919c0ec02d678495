//! What a move does.

use qigen_rules_dsl::model::{Action, Condition, Counter, DeferredRule, Destination, Effect, KindSet, Zone};
use qigen_runtime::internal::{
    Coding, Label, Mark, Newcomer, PositionState, SCALE, SecondPiece, Source, Tag, burn, made_key, turn_key,
};
use qigen_runtime::{Move, Piece, Side, Square, SquareSet};

use crate::evaluate::Ends;
use crate::{Cells, Scene};

/// A move under way.
struct Play<'a> {
    before: &'a Scene<'a>,
    cells: Cells,
    action: &'a Action,
    /// Those of the action's deferred rules that hold.
    deferred_rules: Vec<&'a DeferredRule>,
    mv: Move,
    side: Side,
    /// The first enemy that it has taken, and whether that had changed its kind.
    victim: Option<(Piece, bool)>,
    is_victim_back: bool,
}

impl Scene<'_> {
    pub(crate) fn after(&self, mv: Move) -> Cells {
        self.played(mv).cells
    }

    pub(crate) fn is_capture(&self, mv: Move) -> bool {
        self.played(self.coding().first(mv)).victim.is_some()
    }

    pub(crate) fn coding(&self) -> Coding {
        self.model.coding().expect("the checker has found room in a move")
    }

    pub(crate) fn action(&self, mv: Move) -> &Action {
        &self.model.actions[self.coding().first(mv).action()]
    }

    /// The `on` rules that ride on a move, and hold for it.
    pub fn deferred_rules(&self, mv: Move) -> Vec<&DeferredRule> {
        let (side, ends) = (self.cells.status.turn, Some((mv.origin(), mv.target())));
        self.action(mv)
            .consequences
            .deferred_rules
            .iter()
            .filter(|deferred_rule| self.holds(&deferred_rule.condition, side, ends))
            .collect()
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
    pub(crate) fn passed(&self) -> Cells {
        let mut cells = self.cells.clone();
        end_turn_idly(&mut cells);
        cells
    }

    fn played(&self, mv: Move) -> Play<'_> {
        burn(100 + self.model.counters.len() as u64);
        let (action, side) = (self.action(mv), self.cells.status.turn);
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
        let distant = action.consequences.captures.as_ref().map_or(SquareSet::EMPTY, |zone| play.squares(zone));
        play.travel();
        if self.model.has_long_turns {
            set_made(&mut play.cells, self.cells.status.made.saturating_add(1));
        }
        (distant & play.cells.side(!side)).into_iter().for_each(|square| play.take(square));
        play.apply(&action.consequences.effects);
        for deferred_rule in play.deferred_rules.clone() {
            play.apply(&deferred_rule.effects);
        }
        if let Some((second_piece, square)) = self.coding().second_action(mv) {
            play.follow(self.model.second_pieces[second_piece], square);
        }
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
    fn scene(&self) -> Scene<'_> {
        Scene::new(self.before.model, &self.cells)
    }

    /// Moves the piece and any partner, takes what it lands on, and passes the turn.
    fn travel(&mut self) {
        let (action, origin, target) = (self.action, self.mv.origin(), self.mv.target());
        let (piece, mut is_changed) = (Piece::new(self.side, action.kind), self.before.model.leaves_changed(action));
        if !action.drops {
            is_changed |= lift(&mut self.cells, origin).is_some_and(|(_, was_changed)| was_changed);
        } else if !action.consequences.is_supplied {
            self.spend(piece);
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

    fn apply(&mut self, effects: &[Effect]) {
        effects.iter().for_each(|effect| self.apply_one(effect));
    }

    fn apply_one(&mut self, effect: &Effect) {
        let side = self.side;
        match effect {
            Effect::Removes(zone) => self.squares(zone).into_iter().for_each(|square| self.take(square)),
            Effect::Converts(zone) => self.convert(self.squares(zone) & self.cells.side(!side)),
            Effect::Gives(zone) => {
                self.convert(self.squares(zone) & self.cells.side(side) & !self.scene().royals(side))
            }
            Effect::Places(newcomer, zone) => {
                let squares = self.squares(zone).filter(|square| self.cells.is_empty(square));
                squares.into_iter().for_each(|square| self.place(*newcomer, square));
            }
            Effect::Sends(pieces, destination) => self.send(self.squares(pieces), destination),
            Effect::Returns(room) => self.bring_back(self.squares(room)),
            Effect::Marks(mark, zone) => {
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
                *match *counter {
                    Counter::PerSide(counter) => &mut self.cells.extras.counters[counter][side.index()],
                    Counter::Shared(counter) => &mut self.cells.extras.shared[counter],
                } = value as u16;
            }
            Effect::MovesAgain => {
                let status = &mut self.cells.status;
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

    fn send(&mut self, squares: SquareSet, destination: &Destination) {
        let (board, before) = (&self.before.model.board, self.cells.clone());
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

    fn bring_back(&mut self, room: SquareSet) {
        let (model, free) = (self.before.model, room.filter(|square| self.cells.is_empty(square)));
        let square = model.board.grid.nearest(self.mv.target(), free, self.side).filter(|_| !self.is_victim_back);
        let Some((square, (victim, is_changed))) = square.zip(self.victim) else { return };
        self.is_victim_back = true;
        self.put(victim, square, is_changed);
        if self.keeps() {
            self.spend(Piece::new(self.side, model.in_hand(victim.kind, is_changed)));
        }
    }

    fn keeps(&self) -> bool {
        self.action.consequences.keeps || self.deferred_rules.iter().any(|deferred_rule| deferred_rule.keeps)
    }

    fn follow(&mut self, second_piece: SecondPiece, square: Square) {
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

    fn spend(&mut self, piece: Piece) {
        self.cells.set_hand(piece, self.cells.in_hand(piece).saturating_sub(1));
    }

    fn place(&mut self, newcomer: Newcomer, square: Square) {
        match newcomer {
            Newcomer::Own(kind) => self.put(Piece::new(self.side, kind), square, false),
            Newcomer::Enemy(kind) => self.put(Piece::new(!self.side, kind), square, false),
            Newcomer::Neutral(tag) => self.cells.extras.add_neutral(tag, square),
        }
    }

    /// Runs the clock, and sets what the position remembers of this move and of the position before.
    fn record(&mut self) {
        let (model, status) = (self.before.model, &mut self.cells.status);
        let resets_clock = self.action.resets_clock || self.victim.is_some() && model.clock.captures;
        status.clock = if resets_clock { 0 } else { status.clock.saturating_add(1) };
        status.memory = self.action.memory;
        for deferred_rule in &self.deferred_rules {
            status.memory |= model.memory.of_rules(&[deferred_rule.source]);
        }
        for (condition, bit) in &model.memory.entries {
            status.memory |= match condition {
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
            } << bit;
        }
    }

    fn take(&mut self, square: Square) {
        let Some((victim, is_changed)) = lift(&mut self.cells, square).filter(|(victim, _)| victim.side != self.side)
        else {
            return;
        };
        self.victim.get_or_insert((victim, is_changed));
        if self.keeps() {
            let prize = Piece::new(self.side, self.before.model.in_hand(victim.kind, is_changed));
            self.cells.set_hand(prize, self.cells.in_hand(prize).saturating_add(1));
        }
    }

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

fn set_made(cells: &mut Cells, made: u8) {
    cells.status.key ^= made_key(cells.status.made) ^ made_key(made);
    cells.status.made = made;
}

pub(crate) fn end_turn_idly(cells: &mut Cells) {
    cells.status.memory = 0;
    set_made(cells, 0);
    pass_turn(cells);
}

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
