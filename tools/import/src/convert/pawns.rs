//! Initial moves, and the captures en passant that answer them.
//!
//! An *initial move* is one that a piece has only from `doubleStepRegion` or `tripleStepRegion`: the predefined pawn's
//! double and triple step, and Betza's moves with `i`. It marks squares as `skipped`, and a capture en passant goes to
//! one of those. How the victim is found from there depends on the game's [`Marking`].

use std::collections::BTreeMap;

use qigen_runtime::Side;

use super::directions::{Direction, Steps, direction};
use super::expr::Expr;
use super::kinds::Kind;
use super::move_rule::{MoveRule, narrowing, one_leg, path, unused_name};
use super::shared_names::{EN_PASSANT, INITIAL_MOVE, SKIPPED};
use super::{Converted, Converter};
use crate::betza::{Mode, Move, Movement, UNLIMITED};
use crate::region::Region;
use crate::rule_file::{Path, Statement};
use crate::sides::{BySide, Sides, both, either};
use crate::squares::{Atom, Step};
use crate::types::PieceType;

/// The predefined pawn's double step.
const DOUBLE_STEP: Move = Move { step: Step::new(2, 0), movement: Movement::Lame };

/// What a game's initial moves have in common.
pub(super) struct InitialMoves {
    /// The zone of `doubleStepRegion`, or `None` if no piece has a use for it.
    home: Option<Expr>,
    /// `None` if nothing captures en passant.
    marking: Option<Marking>,
    /// The sides whose initial moves leave squares for the other to capture on.
    exposed: Sides,
    has_triple_step: bool,
}

/// How an initial move is marked, for a capture en passant to find its victim. Each way serves more games than the
/// one before it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Marking {
    /// Only predefined pawns take part, with double steps. The square passed is marked if a pawn can take there.
    Orthodox,
    /// Each initial move goes straight ahead. The squares passed are marked, and the victim is the nearest enemy
    /// beyond.
    Straight,
    /// The victim's square is marked too.
    WithVictim,
}

/// What the initial moves of one rule have in common. A piece's rules stand in the order of these.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Group {
    movement: Movement,
    atom: Atom,
    /// Whether the piece has the first step of these moves as an ordinary quiet move.
    has_first_step: bool,
}

impl Converter<'_> {
    /// Decides how the game's initial moves are marked, and declares the mark and the zone that they need.
    pub(super) fn initial_moves(&mut self) -> InitialMoves {
        let exposed = BySide::new(|side| {
            !self.regions_or_all("enPassantRegion", Sides::only(!side)).is_empty()
                && self.kinds.iter().any(|kind| self.has_initial_move_for(kind, side))
        });
        let movers: Vec<&Kind> = self.kinds.iter().filter(|kind| self.has_initial_move(kind)).collect();
        let takers: Vec<&Kind> = self.kinds.iter().filter(|kind| self.takes_en_passant(kind, exposed)).collect();
        let are_pawns = |kinds: &[&Kind]| kinds.iter().all(|kind| kind.piece_type == PieceType::PAWN);
        let has_triple_step = self.kinds.iter().any(|kind| either(|side| self.has_triple_step_for(kind, side)));
        let marking = if takers.is_empty() {
            None
        } else if !has_triple_step && are_pawns(&takers) && are_pawns(&movers) {
            Some(Marking::Orthodox)
        } else if movers.iter().all(|kind| moves_from_home(kind) == [DOUBLE_STEP]) {
            Some(Marking::Straight)
        } else {
            Some(Marking::WithVictim)
        };
        // Fairy-Stockfish's FENs name the squares that a custom piece has passed, even where nothing can take there.
        let needs_mark = marking.is_some() || exposed.any() && !are_pawns(&movers);
        let need_home = BySide::new(|side| movers.iter().any(|kind| kind.on_board[side]));

        if needs_mark {
            self.output.add(Statement::mark_for_one_ply(SKIPPED));
        }
        let home = self.zone(&self.regions("doubleStepRegion", need_home));
        let home = home.map(|zone| self.define_zone("pawn-rank", zone.as_str()));
        InitialMoves { home, marking, exposed, has_triple_step }
    }

    /// Returns the rules for a kind's initial moves, and then for its capture en passant.
    pub(super) fn initial_and_en_passant_rules(&self, kind: &Kind, game: &InitialMoves) -> Converted<Vec<MoveRule>> {
        let mut rules = if self.has_initial_move(kind) { self.initial_rules(kind, game)? } else { Vec::new() };
        if self.takes_en_passant(kind, game.exposed)
            && let Some(capture) = self.en_passant_rule(kind, game)?
        {
            rules.push(capture);
        }
        Ok(rules)
    }

    fn has_initial_move(&self, kind: &Kind) -> bool {
        either(|side| self.has_initial_move_for(kind, side))
    }

    fn has_initial_move_for(&self, kind: &Kind, side: Side) -> bool {
        let has_home = || !self.regions("doubleStepRegion", kind.on_board).of(side).is_empty();
        self.has_triple_step_for(kind, side) || !moves_from_home(kind).is_empty() && has_home()
    }

    fn has_triple_step_for(&self, kind: &Kind, side: Side) -> bool {
        kind.piece_type == PieceType::PAWN && !self.regions("tripleStepRegion", kind.on_board).of(side).is_empty()
    }

    /// Whether some side's pieces of a kind can capture en passant, given the sides that are `exposed` to that.
    fn takes_en_passant(&self, kind: &Kind, exposed: Sides) -> bool {
        either(|side| kind.on_board[side] && exposed[!side] && self.is_en_passant_type(kind, side))
            && !capture_only_moves(kind).is_empty()
    }

    fn is_en_passant_type(&self, kind: &Kind, side: Side) -> bool {
        self.config.types_for("enPassantTypes", side).with(PieceType::PAWN).contains(kind.piece_type)
    }

    fn initial_rules(&self, kind: &Kind, game: &InitialMoves) -> Converted<Vec<MoveRule>> {
        let Some(confinement) = self.target_clause(&self.mobility(kind, kind.on_board)) else { return Ok(Vec::new()) };
        let is_pawn = kind.piece_type == PieceType::PAWN;
        self.refuse_if(
            is_pawn && !confinement.is_empty(),
            &kind.piece_type.mobility_option(Side::First),
            "a confined pawn's double step is not converted",
        )?;
        if game.marking == Some(Marking::WithVictim) {
            self.check_marked_victim(kind)?;
        }
        let mut rules = Vec::new();
        if let Some(home) = &game.home {
            let marks = self.marking_clause(kind, game, "backward");
            for (group, steps) in grouped_steps(kind) {
                let narrowing = narrowing(group.movement, &steps);
                let leads_back = steps.iter().any(|&step| kind.moves.has_quiet_step(-step));
                rules.push(MoveRule {
                    name: unused_name(INITIAL_MOVE, &rules),
                    path: group.path(&steps),
                    clauses: format!("{narrowing}, from {home}, quiet{confinement}{marks}"),
                    always_captures: false,
                    is_irreversible: group.has_first_step || !leads_back,
                });
            }
        }
        if is_pawn && let Some(home) = self.zone(&self.regions("tripleStepRegion", kind.on_board)) {
            let marks = self.marking_clause(kind, game, "(backward | 2 * backward)");
            let path = Path::Other("slide 3 forward".to_owned());
            rules.push(MoveRule::irreversible("rush", path, format!(", from {home}, quiet{marks}")));
        }
        Ok(rules)
    }

    /// Refuses what [`Marking::WithVictim`] would play otherwise than Fairy-Stockfish, which takes the first piece that
    /// it finds on the marked squares, or else looks along the file.
    fn check_marked_victim(&self, kind: &Kind) -> Converted {
        let may_pass_two_pieces = |mv: &Move| match mv.movement {
            Movement::Leap => matches!(mv.step.atom(), Atom::THREELEAPER | Atom::TRIPPER),
            Movement::Hop(_) | Movement::Grasshop => true,
            Movement::Slide(_) => !mv.step.atom().is_adjacent(),
            Movement::Lame => false,
        };
        self.refuse_if(
            moves_from_home(kind).iter().any(may_pass_two_pieces) || kind.is_royal(),
            &kind.piece_type.option(),
            "en passant is not converted after an initial move over several pieces, or of a royal piece",
        )?;
        let regions = self.regions_or_all("enPassantRegion", Sides::BOTH);
        let is_all_or_nothing = both(|side| regions.of(side).is_empty() || regions.of(side) == self.board.all());
        self.refuse_if(!is_all_or_nothing, "enPassantRegion", "it is converted only beside straight double steps")
    }

    /// Returns the clause with which an initial move marks squares. `behind` leads from its target to the squares
    /// passed.
    fn marking_clause(&self, kind: &Kind, game: &InitialMoves, behind: &str) -> String {
        let Some(marking) = game.marking else { return String::new() };
        let name = &kind.name;
        // A pawn that promotes by its initial move cannot be taken en passant, and is then no longer on its target.
        let promotion_zone = self.regions("promotionRegion", kind.on_board);
        let may_promote = self.regions("doubleStepRegion", kind.on_board).leads_into(&promotion_zone, 2)
            || self.regions("tripleStepRegion", kind.on_board).leads_into(&promotion_zone, 3);
        let mover = if may_promote { Expr::phrase(format!("{name} & target")) } else { Expr::word("target") };
        let marked = match marking {
            Marking::Orthodox => format!("{behind} of ({mover} & sideways of enemy {name})"),
            Marking::Straight if kind.piece_type == PieceType::PAWN => format!("{behind} of {}", mover.operand()),
            // Fairy-Stockfish's FENs name a custom piece's own square too.
            Marking::Straight => format!("{behind} of {0} | {0}", mover.operand()),
            Marking::WithVictim => format!("between | {name} & target"),
        };
        format!(", marks {marked} as {SKIPPED}")
    }

    /// Returns a kind's capture en passant, or `None` if there is no square on which it may make one.
    fn en_passant_rule(&self, kind: &Kind, game: &InitialMoves) -> Converted<Option<MoveRule>> {
        let captures = capture_only_moves(kind);
        let only_leaps = captures.iter().all(|mv| mv.movement == Movement::Leap);
        self.refuse_if(!only_leaps, "enPassantTypes", "only a leap can capture en passant here")?;
        let mobility = self.mobility(kind, kind.on_board);
        let targets = self.regions_or_all("enPassantRegion", kind.on_board).map(|region, side| {
            if self.is_en_passant_type(kind, side) { region & mobility.of(side) } else { Region::EMPTY }
        });
        let Some(confinement) = self.target_clause(&targets) else { return Ok(None) };

        let to_marked = format!(", to enemy {SKIPPED}, quiet{confinement}");
        let clauses = if let (Some(Marking::Orthodox), Some(home)) = (game.marking, &game.home) {
            let target = format!("enemy {SKIPPED} & forward of enemy {}{confinement}", kind.name);
            format!(", to backward of enemy {home}, quiet, to {target}, removes backward of target")
        } else if game.marking == Some(Marking::WithVictim) {
            let victim = format!("enemy piece & enemy {SKIPPED}");
            format!("{to_marked}, if {victim}, captures {victim}")
        } else if game.has_triple_step {
            let victim = "enemy piece & (backward of target | backward of (empty & backward of target))";
            format!("{to_marked}, removes {victim}")
        } else {
            format!("{to_marked}, removes backward of target")
        };
        let path = one_leg("step", &Direction::of(&captures.iter().map(|mv| mv.step).collect()));
        Ok(Some(MoveRule { always_captures: true, ..MoveRule::irreversible(EN_PASSANT, path, clauses) }))
    }
}

impl Group {
    fn path(self, steps: &Steps) -> Path {
        // The first step of a slide is no initial move if the piece has it anyway.
        if let Movement::Slide(limit) = self.movement
            && self.has_first_step
        {
            let limit = if limit == UNLIMITED { String::new() } else { limit.to_string() };
            return Path::Other(format!("slide 2..{limit} ({})", direction(steps)));
        }
        path(self.movement, steps, None)
    }
}

fn grouped_steps(kind: &Kind) -> BTreeMap<Group, Steps> {
    let mut groups: BTreeMap<Group, Steps> = BTreeMap::new();
    for Move { step, movement } in moves_from_home(kind) {
        let has_first_step = kind.moves.has(Mode::Quiet, Move::leap(step));
        groups.entry(Group { movement, atom: step.atom(), has_first_step }).or_default().insert(step);
    }
    groups
}

/// Returns the moves that a kind has from `doubleStepRegion`, and that its ordinary ones do not give it anyway.
fn moves_from_home(kind: &Kind) -> Vec<Move> {
    if kind.piece_type == PieceType::PAWN {
        return vec![DOUBLE_STEP];
    }
    let has_leap = |step| kind.moves.has(Mode::Quiet, Move::leap(step));
    let mut moves = Vec::new();
    for mut mv in kind.moves.of(Mode::Initial) {
        // A slide of two, by a piece that has its first step, is a double step.
        if mv.step == Step::FORWARD && mv.movement == Movement::Slide(2) && has_leap(mv.step) {
            mv = DOUBLE_STEP;
        }
        let is_within_leap = matches!(mv.movement, Movement::Lame | Movement::Slide(1)) && has_leap(mv.step);
        if !kind.moves.has(Mode::Quiet, mv) && !is_within_leap {
            moves.push(mv);
        }
    }
    moves
}

/// Returns the captures of a kind along whose steps it has no quiet move. Only those can be made en passant.
fn capture_only_moves(kind: &Kind) -> Vec<Move> {
    kind.moves.of(Mode::Capture).filter(|mv| !kind.moves.has_quiet_step(mv.step)).collect()
}
