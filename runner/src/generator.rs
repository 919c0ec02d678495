//! The generator: it finds each piece's targets, keeps the legal ones, and hands them to a sink.
//!
//! It first finds the *masks* ([`Safety`]), which tell which pieces are pinned and where the others may land. Then it
//! runs the sweeps for the pieces that are not pinned, the movers for all that is left on the board, and the drops.
//! `side_generator.rs` tells what sweeps and movers are. A move that the masks cannot decide is *tried*: played on a
//! copy of the state.

use qigen_plan::{ActionId, CheckSquares, Fans, Manner, Method, Part, Test, Validation};
use qigen_runtime::internal::{self as rt, Counters, Cpu, Pass, Sink, burn};
use qigen_runtime::{Bits, Move, Square};

use crate::Runner;
use crate::expr::Scope;
use crate::reach::{LANDINGS, Occupancy};
use crate::side_generator::{Drops, MaskedReach, Mover, SideGenerator, Sweep};
use crate::state::{Safety, State, of_kind};

/// Roughly the fuel for the moves of one action.
const ACTION_FUEL: u64 = 10;

/// The screen classes of a piece that every hopper may hop over, which has the fewest squares to land on.
const ALL_CLASSES: u64 = u64::MAX;

/// One position, while its moves are listed.
struct Listing<'a, const N: usize, const KINDS: usize, C: Counters> {
    runner: &'a Runner<N, KINDS, C>,
    p: &'a State<N, KINDS, C>,
    occupancy: Occupancy<N>,
    safety: Safety<N>,
    /// Whether the masks bar any square to a screen, which they seldom do.
    bars_screens: bool,
    /// The side's pieces whose moves the sweeps give.
    free: Bits<N>,
    /// By [`Landing`](qigen_plan::Landing): the wanted squares that the masks leave open to a piece that is no screen.
    open: [Bits<N>; LANDINGS],
    /// The other side's masks, if some group has check squares.
    enemy_safety: Option<&'a Safety<N>>,
    wanted: Bits<N>,
}

impl<const N: usize, const KINDS: usize, C: Counters> Runner<N, KINDS, C> {
    /// Hands the sink each first action to a wanted square that is legal, the endings aside.
    #[inline(always)]
    pub fn generate(&self, cpu: impl Cpu, p: &State<N, KINDS, C>, wanted: Bits<N>, sink: &mut impl Sink<N>) {
        let occupancy = Occupancy::new(p, p.turn());
        let side = occupancy.side;
        let generator = self.generator(side);
        if !burn(ACTION_FUEL * (1 + self.plan.actions.len()) as u64) {
            return;
        }
        let enemy_safety = self.plan.generator.minds_check.then(|| self.safety_apart(p, !side, occupancy.occupied));
        let safety = self.safety(p, side, occupancy.occupied);
        let bars_screens = safety.landing(ALL_CLASSES) != safety.open;
        // A validation with `retry_when` tries what the masks refuse, which a sweep cannot.
        let needs_trials = !safety.is_calm() && self.decide(&self.conditions(side).retry_when, p, Scope::of(side));
        let army = p.army(side);
        // The sweeps leave these pieces to their movers.
        let held_back = if needs_trials { army } else { army & safety.pinned };
        let free = army ^ held_back;
        let open = occupancy.landings_within(wanted & safety.open);
        let enemy_safety = enemy_safety.as_ref();
        let listing = Listing { runner: self, p, occupancy, safety, bars_screens, free, open, enemy_safety, wanted };

        listing.sweep(cpu, generator, sink);
        let mut pass = Pass::default();
        let movers = if held_back.is_empty() { &generator.movers[..generator.unswept] } else { &generator.movers };
        for mover in movers {
            let unlisted = if mover.is_swept { held_back } else { army };
            let pieces = of_kind(mover.kind, p) & mover.origins & unlisted;
            if pieces.is_empty() || !self.decide(&mover.gate, p, Scope::of(side)) {
                continue;
            }
            for origin in pieces {
                // Of the passes of one kind of piece, the lowest square's stands for all.
                let has_passed = listing.piece(cpu, mover, origin, &mut pass, sink);
                if has_passed {
                    break;
                }
            }
        }
        for group in &generator.drops {
            listing.drops(cpu, group, sink);
        }
        pass.add_to(sink, wanted);
    }

    /// The index of the first rule that gives the move, or `None` if none does. Check and the prohibitions are ignored.
    pub fn rule(&self, p: &State<N, KINDS, C>, mv: Move) -> Option<usize> {
        let mv = self.plan.coding.first(mv);
        let action = self.plan.actions.get(mv.action())?;
        if !p.can_begin(mv, action.effect) {
            return None;
        }
        let occupancy = Occupancy::new(p, p.turn());
        let gives = |parts: &[Part]| self.planned_targets(parts, p, &occupancy, mv.origin()).contains(mv.target());
        action.rule_moves.iter().find(|moves| gives(&moves.movement)).map(|moves| moves.rule)
    }
}

#[inline(always)]
fn fans_of<const N: usize>(fans: &Option<Fans>) -> Option<rt::Fans<'_, N>> {
    fans.as_ref().map(Fans::reader)
}

/// Hands the sink the moves from an origin to its targets, by the piece's fans if it has any.
#[inline(always)]
fn add<const N: usize>(
    cpu: impl Cpu,
    fans: Option<rt::Fans<'_, N>>,
    (origin, targets): (Square, Bits<N>),
    action: ActionId,
    sink: &mut impl Sink<N>,
) {
    match fans {
        Some(fans) => sink.add_fanned(cpu, fans, origin, targets, action.0),
        None => sink.add(origin, targets, action.0),
    }
}

impl<const N: usize, const KINDS: usize, C: Counters> Listing<'_, N, KINDS, C> {
    /// Runs all the sweeps. Each form of reach has a loop of its own, so that no loop asks which form it has.
    #[inline(always)]
    fn sweep(&self, cpu: impl Cpu, generator: &SideGenerator<N>, sink: &mut impl Sink<N>) {
        let Self { runner, p, .. } = *self;
        let Occupancy { side, occupied, .. } = self.occupancy;
        for sweep in &generator.shifts {
            let mut pieces = self.pieces(sweep);
            if pieces.is_empty() {
                continue;
            }
            // No step from a shift's origins leaves the board, so the loose shifts are exact.
            if let Some(gate) = sweep.reach.gate {
                pieces &= !occupied.shift_loosely(-gate);
            }
            let targets = pieces.shift_loosely(sweep.reach.delta) & self.open(sweep);
            match &sweep.reach.crowd {
                Some(bytes) => sink.add_crowd(cpu, bytes.clone(), sweep.reach.delta, targets, sweep.action.0),
                None => sink.add_shifted(sweep.reach.delta, targets, sweep.action.0),
            }
        }
        for sweep in &generator.leaps {
            let leaps = sweep.reach.reader();
            self.each_piece(
                cpu,
                sweep,
                sink,
                #[inline(always)]
                |origin| leaps.of(origin),
            );
        }
        for sweep in &generator.lookups {
            let lookup = sweep.reach.reader();
            self.each_piece(
                cpu,
                sweep,
                sink,
                #[inline(always)]
                |origin| lookup.targets(cpu, origin, occupied),
            );
        }
        for sweep in &generator.double_lookups {
            let (first, second) = (sweep.reach[0].reader(), sweep.reach[1].reader());
            self.each_piece(
                cpu,
                sweep,
                sink,
                #[inline(always)]
                |origin| first.targets(cpu, origin, occupied) | second.targets(cpu, origin, occupied),
            );
        }
        for sweep in &generator.other_sweeps {
            let MaskedReach { reach, mask } = &sweep.reach;
            let pieces = self.pieces(sweep);
            if pieces.is_empty() {
                continue;
            }
            let mut open = self.open(sweep);
            if let Some(mask) = mask {
                open &= runner.squares(mask, p, Scope::of(side));
            }
            for origin in pieces {
                let targets = runner.reach(cpu, reach, p, side, origin, occupied) & open;
                add(cpu, fans_of(&sweep.fans), (origin, targets), sweep.action, sink);
            }
        }
        for sweep in &generator.royal_leaps {
            for origin in self.pieces(sweep) {
                let targets = sweep.reach.reader().of(origin) & self.occupancy.landing(sweep.landing) & self.wanted;
                if !targets.is_empty() {
                    let safe = targets & !runner.danger(cpu, p, side, origin);
                    add(cpu, fans_of(&sweep.fans), (origin, safe), sweep.action, sink);
                }
            }
        }
    }

    /// Lists the moves of a sweep's pieces to the squares that they `reach`.
    #[inline(always)]
    fn each_piece<T>(
        &self,
        cpu: impl Cpu,
        sweep: &Sweep<T, N>,
        sink: &mut impl Sink<N>,
        reach: impl Fn(Square) -> Bits<N>,
    ) {
        let mut pieces = self.pieces(sweep);
        if pieces.is_empty() {
            return;
        }
        let open = self.open(sweep);
        // The optimiser would read these again after each write to the list.
        let fans = fans_of(&sweep.fans);
        let action = sweep.action;
        while let Some(origin) = pieces.first() {
            add(cpu, fans, (origin, reach(origin) & open), action, sink);
            pieces = pieces.rest();
        }
    }

    /// The pieces whose moves a sweep lists.
    #[inline(always)]
    fn pieces<T>(&self, sweep: &Sweep<T, N>) -> Bits<N> {
        of_kind(sweep.kind, self.p) & sweep.origins & self.free
    }

    /// The wanted squares on which a sweep's pieces may land.
    #[inline(always)]
    fn open<T>(&self, sweep: &Sweep<T, N>) -> Bits<N> {
        let open = self.open[sweep.landing as usize];
        if self.bars_screens { open & self.screening(sweep.classes) } else { open }
    }

    /// Where a piece of these screen classes may land. It is needed only while an enemy hopper aims at the royal piece.
    #[cold]
    #[inline(never)]
    fn screening(&self, classes: u64) -> Bits<N> {
        self.safety.landing(classes)
    }

    /// Where a piece of these screen classes may land, if it is not pinned.
    #[inline(always)]
    fn safe_landing(&self, classes: u64) -> Bits<N> {
        if self.bars_screens { self.screening(classes) } else { self.safety.open }
    }

    /// Lists one piece's moves, whatever their parts and their validation. Returns whether it offered a pass.
    #[inline(always)]
    fn piece(&self, cpu: impl Cpu, mover: &Mover<N>, origin: Square, pass: &mut Pass, sink: &mut impl Sink<N>) -> bool {
        // Which pass stands for all does not depend on the squares that are wanted.
        let wanted = if mover.manner == Manner::Move { self.wanted } else { Bits::ALL };
        let targets = self.runner.targets(cpu, &mover.parts, self.p, &self.occupancy, origin) & wanted;
        if targets.is_empty() {
            return false;
        }
        let mut has_passed = false;
        for &action in &mover.actions {
            let legal = self.legal(cpu, &mover.validation, origin, targets, action);
            match mover.manner {
                Manner::Pass { .. } if legal.is_empty() => {}
                Manner::Pass { is_royal } => {
                    pass.offer(is_royal, origin, action.0);
                    has_passed = true;
                }
                Manner::Move | Manner::Drop { .. } => add(cpu, fans_of(&mover.fans), (origin, legal), action, sink),
            }
        }
        has_passed
    }

    /// Lists the legal drops of a group.
    #[inline(always)]
    fn drops(&self, cpu: impl Cpu, group: &Drops<N>, sink: &mut impl Sink<N>) {
        let Self { runner, p, .. } = *self;
        // A drop's movement reads no origin, so any square will do.
        let no_origin = Square::new(0);
        // All the members have the same targets, which are found only if one is held.
        let mut found = None;
        for member in &group.members {
            if !group.is_supplied && p.held(self.occupancy.side, member.kind) == 0 {
                continue;
            }
            let targets = match found {
                Some(targets) => targets,
                None => *found.insert(runner.targets(cpu, &group.parts, p, &self.occupancy, no_origin)),
            };
            let targets = targets & self.wanted;
            for &action in &member.actions {
                let mut legal = if let Method::Masks { classes } = group.validation.method
                    && !self.safety.unsure
                {
                    targets & self.safe_landing(classes)
                } else {
                    runner.tried(p, no_origin, targets, action)
                };
                if let Some(test) = &group.validation.retry_when {
                    legal = self.with_retries(test, no_origin, targets, legal, action);
                }
                // A drop is written as a move from its target to its target: a shift by nothing.
                match &group.crowd {
                    Some(bytes) => sink.add_crowd(cpu, bytes.clone(), 0, legal, action.0),
                    None => sink.add_shifted(0, legal, action.0),
                }
            }
        }
    }

    /// Those of one piece's targets that are legal with an action.
    #[inline(always)]
    fn legal(
        &self,
        cpu: impl Cpu,
        validation: &Validation,
        origin: Square,
        targets: Bits<N>,
        action: ActionId,
    ) -> Bits<N> {
        let Self { runner, p, .. } = *self;
        let safety = &self.safety;
        // Masks that are unsure call every piece pinned. A game whose masks can be unsure has no `Castling`.
        let mut legal = match &validation.method {
            Method::Masks { classes } if !safety.pinned.contains(origin) => targets & self.safe_landing(*classes),
            Method::Masks { classes } => runner.despite_pin(p, origin, targets, action, *classes),
            Method::Royal if !safety.unsure => targets & !runner.danger(cpu, p, self.occupancy.side, origin),
            // The masks close the royal piece's own square when it is in check.
            Method::Castling { .. } if !safety.open.contains(origin) => Bits::EMPTY,
            Method::Castling { crossed, landings } => runner.safe_castlings(p, origin, targets, crossed, *landings),
            Method::Removal { removed } if !safety.pinned.contains(origin) => {
                runner.safe_removals(p, origin, targets, action, safety.open, removed)
            }
            Method::Royal | Method::Removal { .. } | Method::Trial => runner.tried(p, origin, targets, action),
        };
        if let Some(test) = &validation.retry_when {
            legal = self.with_retries(test, origin, targets, legal, action);
        }
        if let Some(check_squares) = &validation.check_squares {
            legal = self.without_forbidden_checks(cpu, check_squares, origin, legal, action);
        }
        legal
    }

    /// The `legal` targets, and while `retry_when` passes, those of the other `targets` that a trial allows.
    ///
    /// This serves games in which something may excuse a check, of which the masks know nothing.
    #[inline(always)]
    fn with_retries(
        &self,
        retry_when: &Test,
        origin: Square,
        targets: Bits<N>,
        legal: Bits<N>,
        action: ActionId,
    ) -> Bits<N> {
        let refused = targets & !legal;
        if refused.is_empty() || !self.runner.test(retry_when, self.p, Scope::of(self.occupancy.side)) {
            return legal;
        }
        legal | self.runner.tried(self.p, origin, refused, action)
    }

    /// The `legal` targets, less those on which the move gives a check that the rules forbid.
    ///
    /// Only the moves that might give check are tried: those that may uncover another piece's route, and those to a
    /// square from which the piece itself would reach an enemy royal piece.
    #[inline(always)]
    fn without_forbidden_checks(
        &self,
        cpu: impl Cpu,
        check_squares: &CheckSquares,
        origin: Square,
        legal: Bits<N>,
        action: ActionId,
    ) -> Bits<N> {
        let side = self.occupancy.side;
        let occupied = self.occupancy.occupied ^ Bits::single(origin);
        let mut risky = self.enemy_safety.map_or(Bits::ALL, |enemy_safety| enemy_safety.openings(origin));
        for royal in self.runner.pieces(check_squares.royals, self.p, side) {
            risky |= self.runner.reach_apart(cpu, &check_squares.reach, self.p, side, royal, occupied);
        }
        risky &= legal;
        if risky.is_empty() { legal } else { (legal ^ risky) | self.runner.tried(self.p, origin, risky, action) }
    }
}
