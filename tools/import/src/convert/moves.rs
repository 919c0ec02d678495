//! Each piece's header and ordinary moves.
//!
//! Betza's moves are gathered into as few rules as can say them: one for each movement and each of quiet moves,
//! captures and both. A pawn's `fmWfceF` becomes `advance: step forward, quiet` and
//! `strike: step diagonal & advancing, capture`.

use std::collections::{BTreeMap, BTreeSet};

use super::directions::Steps;
use super::expr::text_if;
use super::kinds::Kind;
use super::move_rule::{MoveRule, narrowing, path, unused_name};
use super::shared_names::{EN_PASSANT, HOME, STRIKE};
use super::{Converted, Converter};
use crate::betza::{Mode, Move, Movement};
use crate::rule_file::{Path, Royalty};
use crate::squares::Atom;
use crate::types::PieceType;

/// The name of a piece's first rule that may be quiet, as in the bundled games.
const FIRST_NAME: &str = "walk";

/// What a rule asks of its target.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Landing {
    Any,
    Quiet,
    Capture,
}

/// What the moves of one rule have in common. A piece's rules stand in the order of these.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Group {
    landing: Landing,
    movement: Movement,
    /// Each atom of a lame leap has legs of its own.
    lame_atom: Option<Atom>,
    /// The moves that reset the clock need a rule, and so a name, of their own.
    is_irreversible: bool,
}

/// A kind with the rules for its moves, before any of those is left to `like`.
struct Mover {
    kind: Kind,
    ordinary: Vec<MoveRule>,
    /// Its initial moves, its capture en passant and its opening leap.
    special: Vec<MoveRule>,
    /// Whether it has no other moves than the ordinary ones, and none that the clock must know by name. Only such a
    /// kind lends its moves or borrows them.
    is_plain: bool,
}

impl Converter<'_> {
    pub(super) fn moves(&mut self) -> Converted {
        let mut movers = Vec::new();
        for kind in self.kinds.clone() {
            let ordinary = self.ordinary_moves(&kind)?;
            movers.push(Mover { kind, ordinary, special: Vec::new(), is_plain: false });
        }
        let initial_moves = self.initial_moves();
        for Mover { kind, special, is_plain, .. } in &mut movers {
            *special = self.initial_and_en_passant_rules(kind, &initial_moves)?;
            if let Some(leap) = self.opening_leap(kind) {
                special.push(leap);
            }
            let gets_more_moves = self.may_castle(kind) || kind.piece_type == PieceType::KING && self.has_pass();
            *is_plain = special.is_empty() && !gets_more_moves && !self.is_clocked(kind);
        }
        for (index, mover) in movers.iter().enumerate() {
            self.write_piece(mover, &lenders(mover, &movers[..index]))?;
        }
        Ok(())
    }

    /// Writes a kind's block, which has either its own rules or a `like` for its `lenders`.
    fn write_piece(&mut self, mover: &Mover, lenders: &[&Mover]) -> Converted {
        let kind = &mover.kind;
        let own_rules = if lenders.is_empty() { [&mover.ordinary[..], &mover.special].concat() } else { Vec::new() };

        let block = self.output.block(&kind.name);
        block.letters.push(kind.letter.clone());
        block.letters.extend_from_slice(&kind.aliases);
        block.royalty = kind.royalty.clone().map_or(Royalty::Unsaid, Royalty::Royal);
        block.like = lenders.iter().map(|lender| lender.kind.name.clone()).collect();
        block.rules = own_rules.iter().map(MoveRule::statement).collect();

        let mut move_names = Vec::new();
        for rule in own_rules.iter().chain(lenders.iter().flat_map(|lender| &lender.ordinary)) {
            if rule.name != EN_PASSANT && !move_names.contains(&rule.name) {
                move_names.push(rule.name.clone());
            }
        }
        self.update_kind(kind, |kind| kind.move_names = move_names);
        self.reset_clock_by_moves(kind, &own_rules)
    }

    /// Returns the rules for a kind's moves, but for its initial ones.
    fn ordinary_moves(&mut self, kind: &Kind) -> Converted<Vec<MoveRule>> {
        let Some(confinement) = self.confinement(kind) else { return Ok(Vec::new()) };
        // Each type that takes these lines has just one rule.
        let palace_lines = self.palace_direction(kind)?;
        if kind.piece_type == PieceType::SOLDIER && self.config.number("soldierPromotionRank") > 0 {
            return Ok(self.soldier_moves(&self.landing_clauses(kind, Landing::Any, &confinement)));
        }
        let mut rules = Vec::new();
        for (group, steps) in self.grouped_steps(kind)? {
            rules.push(MoveRule {
                name: unused_name(group.name(&steps, &rules), &rules),
                path: path(group.movement, &steps, palace_lines.as_ref()),
                clauses: narrowing(group.movement, &steps) + &self.landing_clauses(kind, group.landing, &confinement),
                always_captures: group.landing == Landing::Capture,
                is_irreversible: group.is_irreversible,
            });
        }
        Ok(rules)
    }

    /// Returns the moves of a soldier that may step sideways only from `soldierPromotionRank` on.
    fn soldier_moves(&mut self, clauses: &str) -> Vec<MoveRule> {
        let home_ranks = self.config.number("soldierPromotionRank");
        let home = self.board.zone(self.board.ranks(0..=home_ranks.min(self.board.ranks) - 1));
        let home = self.define_zone(HOME, home.as_str());
        // Where a home is half of the board the two mean the same, and the bundled xiangqi says `enemy`.
        let abroad = if 2 * home_ranks == self.board.ranks { "enemy" } else { "not" };
        let advance = MoveRule::irreversible("advance", Path::along("step", "forward"), clauses.to_owned());
        let sidestep = MoveRule {
            name: "sidestep".to_owned(),
            path: Path::along("step", "sideways"),
            clauses: format!(", from {abroad} {home}{clauses}"),
            always_captures: false,
            is_irreversible: false,
        };
        vec![advance, sidestep]
    }

    fn grouped_steps(&self, kind: &Kind) -> Converted<BTreeMap<Group, Steps>> {
        let is_clocked = self.is_clocked(kind);
        let moves: BTreeSet<Move> = kind.moves.of(Mode::Quiet).chain(kind.moves.of(Mode::Capture)).collect();
        let mut groups: BTreeMap<Group, Steps> = BTreeMap::new();
        for mv in moves {
            let landing = match (kind.moves.has(Mode::Quiet, mv), kind.moves.has(Mode::Capture, mv)) {
                (true, true) => Landing::Any,
                (true, false) => Landing::Quiet,
                (false, _) => Landing::Capture,
            };
            let group = Group {
                landing,
                movement: mv.movement,
                lame_atom: (mv.movement == Movement::Lame).then_some(mv.step.atom()),
                is_irreversible: is_clocked && (landing == Landing::Capture || self.is_irreversible(kind, mv)?),
            };
            groups.entry(group).or_default().insert(mv.step);
        }
        Ok(groups)
    }

    /// Returns the clauses that say where a kind may land, and what it may hop over and take.
    fn landing_clauses(&self, kind: &Kind, landing: Landing, confinement: &str) -> String {
        let is_janggi_cannon = kind.piece_type == PieceType::JANGGI_CANNON;
        let spares_own_type = is_janggi_cannon
            || self.config.types("mutuallyImmuneTypes").contains(kind.piece_type)
            || self.is_petrifying_royal(kind);
        let own_type = self.pieces_of_type(kind.piece_type).unwrap_or_default();
        let mode = match landing {
            Landing::Any => "",
            Landing::Quiet => ", quiet",
            Landing::Capture => ", capture",
        };
        let over = format!(", over not {own_type}");
        let takes = format!(", takes not {own_type}");
        let may_capture = landing != Landing::Quiet;
        [mode, confinement, text_if(is_janggi_cannon, &over), text_if(spares_own_type && may_capture, &takes)].concat()
    }
}

impl Group {
    /// Returns the name that the bundled games have for such a rule, where it follows the `earlier` ones of its piece.
    fn name(self, steps: &Steps, earlier: &[MoveRule]) -> &'static str {
        let is_quiet = self.landing == Landing::Quiet;
        if self.landing == Landing::Capture {
            if self.movement.is_hop() { "fire" } else { STRIKE }
        } else if is_quiet && self.movement == Movement::Leap && steps.iter().all(|step| step.ranks > 0) {
            "advance"
        } else if earlier.iter().all(|rule| rule.name != FIRST_NAME) {
            FIRST_NAME
        } else if self.movement.is_hop() {
            "vault"
        } else if is_quiet {
            "shift"
        } else if matches!(self.movement, Movement::Slide(_)) {
            "run"
        } else {
            "leap"
        }
    }
}

/// Returns the `earlier` kinds whose moves together are exactly those of a kind, or none if there are no such.
///
/// They are one kind of the same type, as the gold is for a promoted pawn, or two kinds of one rule each, as the rook
/// and the knight are for a chancellor.
fn lenders<'a>(mover: &Mover, earlier: &'a [Mover]) -> Vec<&'a Mover> {
    if !mover.is_plain {
        return Vec::new();
    }
    let candidates = || earlier.iter().filter(|other| other.is_plain && !other.ordinary.is_empty());
    let is_twin = |other: &&Mover| {
        other.kind.piece_type == mover.kind.piece_type
            && has_all(&other.ordinary, &mover.ordinary)
            && has_all(&mover.ordinary, &other.ordinary)
    };
    if let Some(twin) = candidates().find(is_twin) {
        return vec![twin];
    }
    let with_only = |rule| candidates().find(|other| matches!(&other.ordinary[..], [only] if only.moves_as(rule)));
    if let [first, second] = &mover.ordinary[..]
        && let Some(first_lender) = with_only(first)
        && let Some(second_lender) = with_only(second)
    {
        return vec![first_lender, second_lender];
    }
    Vec::new()
}

/// Whether some `rules` have all the `wanted` ones, under any names.
fn has_all(rules: &[MoveRule], wanted: &[MoveRule]) -> bool {
    wanted.iter().all(|wanted| rules.iter().any(|rule| rule.moves_as(wanted)))
}
