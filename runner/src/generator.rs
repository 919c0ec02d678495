//! The generator: each group's targets, and the loops that judge them and hand them to a sink.

use qigen_plan::{ActionId, Judge, Manner, Part, Scrutiny, Set};
use qigen_runtime::internal::{Counters, Cpu, Pass, Sink, burn};
use qigen_runtime::{Bits, Move, Square};

use crate::Runner;
use crate::expr::Scope;
use crate::program::{Bounds, Shortcut, Step};
use crate::reach::Ground;
use crate::state::{Safety, State};

/// Roughly the fuel for one step's pieces and their moves.
const STEP_FUEL: u64 = 10;

/// One position, while its moves are listed.
struct Listing<'a, const N: usize, const KINDS: usize, C: Counters> {
    runner: &'a Runner<N, KINDS, C>,
    p: &'a State<N, KINDS, C>,
    ground: Ground<N>,
    safety: Safety<N>,
    /// Whether the masks bar any square to a screen, which they seldom do.
    bars_screens: bool,
    /// The other side's masks, if some judge minds check.
    exposure: Option<&'a Safety<N>>,
    wanted: Bits<N>,
}

impl<const N: usize, const KINDS: usize, C: Counters> Runner<N, KINDS, C> {
    /// Hands the sink each first action to a wanted square that is legal, the endings aside.
    #[inline(always)]
    pub fn generate(&self, cpu: impl Cpu, p: &State<N, KINDS, C>, wanted: Bits<N>, sink: &mut impl Sink) {
        let ground = Ground::new(p);
        let (side, program) = (ground.side, self.program(ground.side));
        if !burn(STEP_FUEL * (1 + program.steps.len() + program.drops.len()) as u64) {
            return;
        }
        let exposure = self.plan.generator.minds_check.then(|| self.safety_apart(p, !side, ground.occupied));
        let safety = self.safety(p, side, ground.occupied);
        let bars_screens = safety.landing(u64::MAX) != safety.open;
        let listing = Listing { runner: self, p, ground, safety, bars_screens, exposure: exposure.as_ref(), wanted };

        let (army, mut pass) = (p.army(side), Pass::default());
        for step in &program.steps {
            let pieces = p.kind(step.kind) & army & step.origins;
            if pieces.is_empty() || step.gate.as_ref().is_some_and(|gate| !self.test(gate, p, Scope::of(side))) {
                continue;
            }
            for origin in listing.take_shortcut(cpu, step, pieces, sink) {
                listing.piece(cpu, step, origin, &mut pass, sink);
            }
        }
        for step in &program.drops {
            if p.held(side, step.kind) > 0 || step.manner == (Manner::Drop { is_supplied: true }) {
                listing.drops(step, sink);
            }
        }
        pass.add_to(sink, wanted);
    }

    /// The first rule that gives the move, before check and the prohibitions judge it.
    pub fn rule(&self, p: &State<N, KINDS, C>, mv: Move) -> Option<usize> {
        let mv = self.plan.coding.first(mv);
        let action = self.plan.actions.get(mv.action())?;
        if !p.can_begin(mv, action.effect) {
            return None;
        }
        let ground = Ground::new(p);
        let gives = |parts: &[Part]| self.targets_portably(parts, p, &ground, mv.origin()).contains(mv.target());
        action.givers.iter().find(|giver| gives(&giver.movement)).map(|giver| giver.rule)
    }
}

impl<const N: usize, const KINDS: usize, C: Counters> Listing<'_, N, KINDS, C> {
    /// Lists the moves of those pieces that the step's shortcut serves, and returns the others.
    #[inline(always)]
    fn take_shortcut(&self, cpu: impl Cpu, step: &Step<N>, pieces: Bits<N>, sink: &mut impl Sink) -> Bits<N> {
        let Ground { side, occupied, .. } = self.ground;
        let free = pieces & !self.safety.pinned;
        match &step.shortcut {
            Shortcut::None => return pieces,
            Shortcut::Shifts(shifts) => {
                for shift in shifts {
                    let blocked = shift.gate.map_or(Bits::EMPTY, |gate| occupied.shift(-gate));
                    let movers = free & shift.origins & !blocked;
                    if !movers.is_empty() {
                        let targets = movers.shift(shift.delta) & self.open(step, &shift.bounds);
                        for action in &step.actions {
                            sink.add_shifted(shift.delta, targets, action.0);
                        }
                    }
                }
            }
            Shortcut::Leap(table, bounds) => {
                let table = table.reader();
                self.each_free(
                    step,
                    free,
                    bounds,
                    sink,
                    #[inline(always)]
                    |origin| table.of(origin),
                );
            }
            Shortcut::Lookup(lookup, bounds) => {
                let lookup = lookup.reader();
                self.each_free(
                    step,
                    free,
                    bounds,
                    sink,
                    #[inline(always)]
                    |origin| lookup.targets(cpu, origin, occupied),
                );
            }
            Shortcut::TwoLookups([first, second], bounds) => {
                let (first, second) = (first.reader(), second.reader());
                self.each_free(
                    step,
                    free,
                    bounds,
                    sink,
                    #[inline(always)]
                    |origin| first.targets(cpu, origin, occupied) | second.targets(cpu, origin, occupied),
                );
            }
            Shortcut::Other(reach, bounds) => {
                self.each_free(
                    step,
                    free,
                    bounds,
                    sink,
                    #[inline(always)]
                    |origin| self.runner.reach(cpu, reach, self.p, side, origin, occupied),
                );
            }
        }
        pieces & self.safety.pinned
    }

    #[inline(always)]
    fn each_free(
        &self,
        step: &Step<N>,
        free: Bits<N>,
        bounds: &Bounds,
        sink: &mut impl Sink,
        reach: impl Fn(Square) -> Bits<N>,
    ) {
        let open = self.open(step, bounds);
        for action in &step.actions {
            for origin in free {
                sink.add(origin, reach(origin) & open, action.0);
            }
        }
    }

    /// The wanted squares on which a piece of the step may land, if it is not pinned.
    #[inline(always)]
    fn open(&self, step: &Step<N>, bounds: &Bounds) -> Bits<N> {
        let open = self.wanted & self.ground.landing(bounds.landing) & self.safe_landing(step.classes);
        match &bounds.mask {
            Some(mask) => open & self.runner.set_apart(mask, self.p, Scope::of(self.ground.side)),
            None => open,
        }
    }

    #[inline(always)]
    fn safe_landing(&self, classes: u64) -> Bits<N> {
        if self.bars_screens { self.safety.landing(classes) } else { self.safety.open }
    }

    /// Lists one piece's moves, whatever their parts and their judge.
    #[inline(always)]
    fn piece(&self, cpu: impl Cpu, step: &Step<N>, origin: Square, pass: &mut Pass, sink: &mut impl Sink) {
        // Which pass stands for all does not depend on the squares that are wanted.
        let wanted = if step.manner == Manner::Move { self.wanted } else { Bits::ALL };
        let targets = self.runner.targets(cpu, &step.parts, self.p, &self.ground, origin) & wanted;
        if targets.is_empty() {
            return;
        }
        for &action in &step.actions {
            let legal = self.legal(cpu, &step.judge, origin, targets, action);
            match step.manner {
                Manner::Pass { .. } if legal.is_empty() => {}
                Manner::Pass { is_royal } => pass.offer(is_royal, origin, action.0),
                Manner::Move | Manner::Drop { .. } => sink.add(origin, legal, action.0),
            }
        }
    }

    /// A drop reads no table by occupancy, so it needs no special instructions.
    #[inline(always)]
    fn drops(&self, step: &Step<N>, sink: &mut impl Sink) {
        let (runner, p, no_origin) = (self.runner, self.p, Square::new(0));
        let targets = runner.targets_portably(&step.parts, p, &self.ground, no_origin) & self.wanted;
        for &action in &step.actions {
            let legal = match step.judge.scrutiny {
                Scrutiny::Masks { classes } if !self.safety.unsure => targets & self.safe_landing(classes),
                _ => runner.tried(p, no_origin, targets, action),
            };
            let legal = if step.judge.is_lenient { self.excused(no_origin, targets, legal, action) } else { legal };
            sink.add_shifted(0, legal, action.0);
        }
    }

    /// Those of one piece's targets that are legal with an action.
    #[inline(always)]
    fn legal(&self, cpu: impl Cpu, judge: &Judge, origin: Square, targets: Bits<N>, action: ActionId) -> Bits<N> {
        let (runner, p, safety) = (self.runner, self.p, &self.safety);
        let mut legal = match &judge.scrutiny {
            Scrutiny::Masks { classes } if !safety.pinned.contains(origin) => targets & self.safe_landing(*classes),
            Scrutiny::Masks { classes } => runner.despite_pin(p, origin, targets, action, *classes),
            Scrutiny::Royal if !safety.unsure => targets & !runner.danger(cpu, p, self.ground.side, origin),
            Scrutiny::Escort { .. } if !safety.open.contains(origin) => Bits::EMPTY,
            Scrutiny::Escort { crossed, landings } => runner.safe_escorts(p, origin, targets, crossed, *landings),
            Scrutiny::Royal | Scrutiny::Trial => runner.tried(p, origin, targets, action),
        };
        if judge.is_lenient {
            legal = self.excused(origin, targets, legal, action);
        }
        if let Some(posts) = &judge.checking_posts {
            legal = self.without_forbidden_checks(posts, origin, legal, action);
        }
        legal
    }

    /// The legal targets, and those of the others that a trial allows.
    #[inline(always)]
    fn excused(&self, origin: Square, targets: Bits<N>, legal: Bits<N>, action: ActionId) -> Bits<N> {
        let refused = targets & !legal;
        if refused.is_empty() { legal } else { legal | self.runner.tried(self.p, origin, refused, action) }
    }

    #[inline(always)]
    fn without_forbidden_checks(&self, posts: &Set, origin: Square, legal: Bits<N>, action: ActionId) -> Bits<N> {
        let openings = self.exposure.map_or(Bits::ALL, |exposure| exposure.openings(origin));
        let risky = legal & (openings | self.runner.set_apart(posts, self.p, Scope::of(self.ground.side)));
        if risky.is_empty() { legal } else { legal ^ risky | self.runner.tried(self.p, origin, risky, action) }
    }
}
