//! Initial moves, and the captures en passant that answer them.

use std::collections::BTreeMap;

use super::directions::{Steps, atom, direction};
use super::kinds::Kind;
use super::move_rule::{EN_PASSANT, Rule, path, unique};
use super::zones::{each, is_void, of};
use super::{Converted, Converter, SIDES, operand};
use crate::betza::{Mode, Movement, Vector};
use crate::types::PieceType;

/// The predefined pawn's double step.
const STRAIGHT: (Vector, Movement) = ((2, 0), Movement::Lame);

/// How an initial move is marked, for a capture en passant to find its victim.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Trail {
    /// Nothing captures en passant.
    None,
    /// Only predefined pawns take part, with double steps. The square passed is marked if one can take there.
    Orthodox,
    /// Each goes straight ahead. The squares passed are marked, and the victim is the nearest enemy beyond.
    Straight,
    /// The victim's square is marked too.
    WithVictim,
}

impl Converter<'_> {
    /// By kind: its initial moves, and its capture en passant.
    pub(super) fn first_moves(&mut self) -> Converted<Vec<Vec<Rule>>> {
        let kinds = self.kinds.clone();
        let chargers: Vec<&Kind> = kinds.iter().filter(|kind| self.charges(kind, 0) || self.charges(kind, 1)).collect();
        // Whether a side's first moves leave squares for the other to capture on.
        let is_open = SIDES.map(|side| {
            let has_region = !is_void(&self.regions_or_all("enPassantRegion", [side == 1, side == 0]));
            has_region && kinds.iter().any(|kind| self.charges(kind, side))
        });
        let types = self.config.sided_types("enPassantTypes");
        let answers = |kind: &Kind, side: usize| {
            let can_take =
                kind.slot == PieceType::PAWN || types[side].contains(&kind.slot) && !strikes(kind).is_empty();
            kind.sides[side] && is_open[1 - side] && can_take
        };
        let takers: Vec<&Kind> = kinds.iter().filter(|kind| answers(kind, 0) || answers(kind, 1)).collect();
        let has_rush = kinds.iter().any(|kind| self.rushes(kind, 0) || self.rushes(kind, 1));
        let trail = if takers.is_empty() {
            Trail::None
        } else if !has_rush && takers.iter().chain(&chargers).all(|kind| kind.slot == PieceType::PAWN) {
            Trail::Orthodox
        } else if chargers.iter().all(|kind| initial(kind) == [STRAIGHT]) {
            Trail::Straight
        } else {
            Trail::WithVictim
        };

        // Fairy-Stockfish's FENs name the squares that a custom piece has passed, even where nothing can take there.
        if trail != Trail::None || is_open.contains(&true) && chargers.iter().any(|kind| kind.slot != PieceType::PAWN) {
            self.output.add("mark skipped for one ply");
        }
        let need = SIDES.map(|side| chargers.iter().any(|kind| kind.sides[side]));
        let home = self.zone(&self.regions("doubleStepRegion", need)).map(|zone| self.named("pawn-rank", zone));
        let mut all = Vec::new();
        for kind in &kinds {
            let mut rules = Vec::new();
            if chargers.iter().any(|charger| charger.name == kind.name) {
                rules = self.charge_rules(kind, home.as_deref(), trail)?;
            }
            if takers.iter().any(|taker| taker.name == kind.name) {
                rules.extend(self.en_passant(kind, home.as_deref(), trail)?);
            }
            rules.extend(self.opening_leap(kind));
            all.push(rules);
        }
        Ok(all)
    }

    /// Whether a side's pieces of a kind have a triple step.
    fn rushes(&self, kind: &Kind, side: usize) -> bool {
        kind.slot == PieceType::PAWN && !of(&self.regions("tripleStepRegion", kind.sides), side).is_empty()
    }

    /// Whether they have any initial move.
    fn charges(&self, kind: &Kind, side: usize) -> bool {
        let has_home = || !of(&self.regions("doubleStepRegion", kind.sides), side).is_empty();
        self.rushes(kind, side) || !initial(kind).is_empty() && has_home()
    }

    fn charge_rules(&self, kind: &Kind, home: Option<&str>, trail: Trail) -> Converted<Vec<Rule>> {
        let Some(confined) = self.clause("to", &self.mobility(kind, kind.sides)) else { return Ok(Vec::new()) };
        self.refuse_if(
            kind.slot == PieceType::PAWN && !confined.is_empty(),
            &kind.slot.mobility_option("White"),
            "a confined pawn's double step is not converted",
        )?;
        if trail == Trail::WithVictim {
            self.check_trail(kind)?;
        }
        let mut groups: BTreeMap<(Movement, Vector, bool), Steps> = BTreeMap::new();
        for (step, movement) in initial(kind) {
            let has_first_step = kind.moves.of(Mode::Quiet).any(|other| other == (step, Movement::Leap));
            groups.entry((movement, atom(step), has_first_step)).or_default().insert(step);
        }
        let mut rules = Vec::new();
        if let Some(home) = home {
            for ((movement, _, has_first_step), steps) in groups {
                // The first step of a slide is no initial move if the piece has it anyway.
                let path = match movement {
                    Movement::Slide(0) if has_first_step => format!("slide 2.. ({})", direction(&steps)),
                    Movement::Slide(limit) if has_first_step => format!("slide 2..{limit} ({})", direction(&steps)),
                    _ => path(movement, &steps),
                };
                let text = format!("{path}, from {home}, quiet{confined}{}", self.mark(kind, trail, "backward"));
                let leads_back =
                    |&(ranks, files): &Vector| kind.moves.of(Mode::Quiet).any(|(step, _)| step == (-ranks, -files));
                let is_final = has_first_step || !steps.iter().any(leads_back);
                rules.push(Rule { name: unique("charge", &rules), text, is_final });
            }
        }
        if let Some(home) =
            self.zone(&self.regions("tripleStepRegion", kind.sides)).filter(|_| kind.slot == PieceType::PAWN)
        {
            let text =
                format!("slide 3 forward, from {home}, quiet{}", self.mark(kind, trail, "(backward | 2 * backward)"));
            rules.push(Rule { name: "rush".to_owned(), text, is_final: true });
        }
        Ok(rules)
    }

    /// Fairy-Stockfish takes the first piece that it finds on the marked squares, or else looks along the file.
    fn check_trail(&self, kind: &Kind) -> Converted {
        let may_pass_two_pieces = |&(step, movement): &(Vector, Movement)| match movement {
            Movement::Leap => matches!(atom(step), (0 | 3, 3)),
            Movement::Hop(_) | Movement::Grasshop => true,
            Movement::Slide(_) => atom(step).1 > 1,
            Movement::Lame => false,
        };
        let regions = self.regions_or_all("enPassantRegion", [true; 2]);
        let is_all_or_nothing = regions.iter().flatten().all(|&region| region.is_empty() || region == self.board.all());
        self.refuse_if(
            initial(kind).iter().any(may_pass_two_pieces) || !kind.royalty.is_empty(),
            &kind.slot.option(),
            "en passant is not converted after an initial move over several pieces, or of a royal piece",
        )?;
        self.refuse_if(!is_all_or_nothing, "enPassantRegion", "it is converted only beside straight double steps")
    }

    /// The clause with which an initial move leaves its trail. `behind` leads from its target to the squares passed.
    fn mark(&self, kind: &Kind, trail: Trail, behind: &str) -> String {
        let name = &kind.name;
        // A pawn that promotes by its first move cannot be taken en passant.
        let zones = self.regions("promotionRegion", kind.sides);
        let may_promote = |option: &str, ranks: i32| {
            let homes = self.regions(option, kind.sides);
            let lands =
                |side| of(&homes, side).squares().any(|(rank, file)| of(&zones, side).contains((rank + ranks, file)));
            SIDES.into_iter().any(lands)
        };
        let mover = match may_promote("doubleStepRegion", 2) || may_promote("tripleStepRegion", 3) {
            true => format!("{name} & target"),
            false => "target".to_owned(),
        };
        match trail {
            Trail::None => String::new(),
            Trail::Orthodox => format!(", marks {behind} of ({mover} & sideways of enemy {name}) as skipped"),
            Trail::Straight if kind.slot == PieceType::PAWN => {
                format!(", marks {behind} of {} as skipped", operand(&mover))
            }
            // Fairy-Stockfish's FENs name a custom piece's own square too.
            Trail::Straight => format!(", marks {behind} of {0} | {0} as skipped", operand(&mover)),
            Trail::WithVictim => format!(", marks between | {name} & target as skipped"),
        }
    }

    fn en_passant(&self, kind: &Kind, home: Option<&str>, trail: Trail) -> Converted<Option<Rule>> {
        let steps = strikes(kind);
        self.refuse_if(
            steps.iter().any(|&(_, movement)| movement != Movement::Leap),
            "enPassantTypes",
            "only a leap can capture en passant here",
        )?;
        let types = self.config.sided_types("enPassantTypes");
        let mobility = self.mobility(kind, kind.sides);
        let regions = each(&self.regions_or_all("enPassantRegion", kind.sides), |region, side| {
            let may_take = kind.slot == PieceType::PAWN || types[side].contains(&kind.slot);
            if may_take { region & of(&mobility, side) } else { Default::default() }
        });
        let Some(confined) = self.clause("to", &regions) else { return Ok(None) };
        let step = direction(&steps.into_iter().map(|(step, _)| step).collect());
        let has_rush = self.kinds.iter().any(|kind| self.rushes(kind, 0) || self.rushes(kind, 1));
        let text = match (trail, home) {
            (Trail::Orthodox, Some(home)) => {
                let target = format!("enemy skipped & forward of enemy {}{confined}", kind.name);
                format!("step {step}, to backward of enemy {home}, quiet, to {target}, removes backward of target")
            }
            (Trail::WithVictim, _) => {
                let victim = "enemy piece & enemy skipped";
                format!("step {step}, to enemy skipped, quiet{confined}, if {victim}, captures {victim}")
            }
            _ if has_rush => {
                let victim = "enemy piece & (backward of target | backward of (empty & backward of target))";
                format!("step {step}, to enemy skipped, quiet{confined}, removes {victim}")
            }
            _ => format!("step {step}, to enemy skipped, quiet{confined}, removes backward of target"),
        };
        Ok(Some(Rule { name: EN_PASSANT.to_owned(), text, is_final: true }))
    }
}

/// The initial moves that its ordinary ones do not give anyway.
fn initial(kind: &Kind) -> Vec<(Vector, Movement)> {
    if kind.slot == PieceType::PAWN {
        return vec![STRAIGHT];
    }
    let has = |each: (Vector, Movement)| kind.moves.of(Mode::Quiet).any(|other| other == each);
    let is_ordinary = |(step, movement): (Vector, Movement)| {
        has((step, movement)) || matches!(movement, Movement::Lame | Movement::Slide(1)) && has((step, Movement::Leap))
    };
    // A slide of two, by a piece that has its first step, is a double step.
    let plain = |(step, movement): (Vector, Movement)| match step {
        (1, 0) if movement == Movement::Slide(2) && has((step, Movement::Leap)) => STRAIGHT,
        _ => (step, movement),
    };
    kind.moves.of(Mode::Initial).map(plain).filter(|&each| !is_ordinary(each)).collect()
}

/// The moves with which it can only capture.
fn strikes(kind: &Kind) -> Vec<(Vector, Movement)> {
    kind.moves
        .of(Mode::Capture)
        .filter(|(step, _)| kind.moves.of(Mode::Quiet).all(|(other, _)| other != *step))
        .collect()
}
